// Draws calls like those that drivers make. Each argument keeps what all the given ones in its place share.
import fc from "fast-check";
import { groupBy } from "../model/group-by.js";

/** An argument as it is written. A list or a tuple also has its elements. */
export interface Argument {
  text: string;
  elements?: string[];
}

/** A call whose arguments are all literals. */
export interface Call {
  callee: string;
  args: Argument[];
}

const isWhole = (text: string): boolean => /^-?\d{1,9}$/.test(text);
const isAscending = (texts: string[]): boolean =>
  texts.every(
    (text, at) => at === 0 || (isWhole(text) ? Number(texts[at - 1]) <= Number(text) : (texts[at - 1] ?? "") <= text),
  );

export const textOfCall = ({ callee, args }: Call): string => `${callee}(${args.map(({ text }) => text).join(", ")})`;

function listLike({ text }: Argument, elements: string[]): Argument {
  const comma = text.startsWith("(") && elements.length === 1 ? "," : "";
  return { text: `${text.charAt(0)}${elements.join(", ")}${comma}${text.at(-1)}`, elements };
}

/** A part of a list is as sorted, as distinct and as signed as the whole. More is varied only where the given lists vary in it. */
function listsLike(given: Argument[]): fc.Arbitrary<Argument> {
  const lists = given.map(({ elements = [] }) => elements);
  const minLength = Math.min(...lists.map(({ length }) => length));
  const mayShuffle = !lists.every((list) => isAscending(list) || isAscending(list.toReversed()));
  const mayRepeat = mayShuffle && lists.some((list) => new Set(list).size < list.length);
  return fc.constantFrom(...given).chain((list) => {
    const { elements = [] } = list;
    const drawn =
      mayRepeat && elements.length > 0
        ? fc.array(fc.constantFrom(...elements), { minLength, maxLength: elements.length + 1, size: "max" })
        : (mayShuffle ? fc.shuffledSubarray : fc.subarray)(elements, { minLength });
    return drawn.map((some) => listLike(list, some));
  });
}

/** `near` are the numbers in the call's other arguments, since what is asked about them often turns there. */
function numbersLike(given: Argument[], near: number[]): fc.Arbitrary<Argument> {
  const values = given.map(({ text }) => Number(text));
  const [min, max] = [Math.min(...values), Math.max(...values)];
  const around = [...values, ...near]
    .flatMap((value) => [value, value, value - 1, value + 1])
    .filter((value) => min <= value && value <= max);
  return fc
    .oneof({ arbitrary: fc.constantFrom(...around), weight: 3 }, { arbitrary: fc.integer({ min, max }), weight: 1 })
    .map((value) => ({ text: String(value) }));
}

function callsLike(given: Call[]): fc.Arbitrary<Call> {
  const [{ callee, args } = { callee: "", args: [] }] = given;
  const places = args.map((_, at) => given.flatMap((call) => call.args[at] ?? []));
  const isNumber = (place: Argument[]): boolean => place.every(({ text }) => isWhole(text));
  // A number that is always the length of a list must stay that.
  const lengthOf = (at: number): number =>
    args.findIndex((_, list) =>
      given.every((call) => call.args[list]?.elements?.length === Number(call.args[at]?.text)),
    );
  const others = places.map((place) =>
    place.every(({ elements }) => elements) ? listsLike(place) : fc.constantFrom(...place),
  );
  return fc.tuple(...others).chain((drawn) => {
    const near = drawn.flatMap(({ elements = [] }) => elements.filter(isWhole).map(Number));
    const all = drawn.map((argument, at) => {
      const [place = [], list] = [places[at], drawn[lengthOf(at)]];
      return list
        ? fc.constant({ text: String(list.elements?.length) })
        : isNumber(place)
          ? numbersLike(place, near)
          : fc.constant(argument);
    });
    return fc.tuple(...all).map((each) => ({ callee, args: each }));
  });
}

/** Up to `count` new calls, shared among the functions. Each comes with a given call of the same function. */
export function drawCalls<Given extends Call>(
  given: Given[],
  count: number,
  seed: number,
): { like: Given; call: Call }[] {
  const families = [...groupBy(given, ({ callee, args }) => `${callee} ${args.length}`).values()].filter(
    ({ length }) => length > 1,
  );
  const seen = new Set(given.map(textOfCall));
  const share = Math.ceil(count / families.length);
  return families
    .flatMap((family) => {
      const drawn = fc.sample(callsLike(family), { seed, numRuns: 4 * share, unbiased: true });
      const fresh = drawn.filter((call) => !seen.has(textOfCall(call)) && seen.add(textOfCall(call)));
      return fresh.slice(0, share).flatMap((call) => (family[0] ? { like: family[0], call } : []));
    })
    .slice(0, count);
}
