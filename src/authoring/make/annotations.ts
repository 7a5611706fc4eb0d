// Makes a first example of a function from the types of its parameters, in any of the languages.
import { text, tuple, whole } from "../../calls/values.js";
import type { Signature, Value } from "../../model/calls.js";

const wholes = [7, 2, 9, 4, 2, 6];
const reals = [7.5, 2.25, 9, 4.5, 2.25, 6.75];
const words = ["pear", "fig", "apple", "plum", "fig", "lime"];

/** The parts of `a, list[b, c]` between its outermost commas. */
function partsOf(inside: string): string[] {
  let depth = 0;
  const marked = [...inside].map((sign) => {
    depth += Number("[<(".includes(sign)) - Number("]>)".includes(sign));
    return sign === "," && depth === 0 ? "\0" : sign;
  });
  return marked.join("").split("\0");
}

/** `at` varies the value. Nothing for a type that is not known. */
function sampleOf(written: string, name: string, at: number, isInner = false): Value | undefined {
  const type = written
    .replace(
      /\b(const|final|readonly|unsigned(?= \w)|signed)\b|\b(std::|typing\.|java\.util\.)|[&'"]|\| ?(None|null|undefined)/g,
      "",
    )
    .trim();
  const many = (item: string, count: number): Value[] | undefined => {
    const items = Array.from({ length: count }, (_, place) => sampleOf(item, name, at * 2 + place, true));
    return items.every((each) => each !== undefined) ? items : undefined;
  };
  const listOf = (item = "int"): Value | undefined => {
    const items = many(item, /[[<]/.test(item) && !/^(tuple|pair)/i.test(item) ? 2 : isInner ? 3 : 5);
    return items && { kind: "list", items };
  };
  if (/^(str|string|char ?(\*|\[\d*\])|string_view)$/i.test(type))
    return text(
      !isInner && /text|sentence|line|phrase|message|title/i.test(name)
        ? "the cat sat on the mat"
        : (words[at % words.length] ?? ""),
    );
  const [, element] = /^(.+?) ?(\[\d*\]|\*)$/.exec(type) ?? [];
  if (element) return listOf(element);
  if (/^(int|integer|long|long long|long int|short|size_t|unsigned|number|u?int\d+_t)$/i.test(type))
    return whole(wholes[at % wholes.length] ?? 0);
  if (/^(float|double)$/i.test(type)) return { kind: "real", value: reals[at % reals.length] ?? 0 };
  if (/^(bool|boolean)$/i.test(type)) return { kind: "truth", value: at % 2 === 0 };
  if (/^(char|character)$/i.test(type)) return text("aeb".charAt(at % 3));
  const [, outer = "", inside = ""] = /^(\w+) ?[[<](.*)[\]>]$/s.exec(type) ?? [];
  const [first = "", second = "", ...more] = partsOf(inside);
  if (/^optional$/i.test(outer)) return sampleOf(first, name, at, isInner);
  if (/^(\w*list|sequence|iterable|collection|vector|\w*array|deque)$/i.test(outer) || second.trim() === "...")
    return listOf(first);
  if (/^\w*set$/i.test(outer)) return many(first, 3) && { kind: "set", items: many(first, 3) ?? [] };
  if (/^(\w*dict|\w*map|mapping|record)$/i.test(outer)) {
    const [keys, values] = [many(first, 3), many(second, 3)];
    return keys && values && { kind: "map", items: keys.map((key, place) => tuple(key, values[place] as Value)) };
  }
  const fields = /^(tuple|pair)$/i.test(outer)
    ? [first, second, ...more].map((each, place) => sampleOf(each, name, at + place, true))
    : [undefined];
  return fields.every((each) => each !== undefined) ? tuple(...fields) : undefined;
}

/** Some arguments that have a function's types. `variant` gives others. A length that goes with a pointer is left out. */
export function argumentsFor({ parameters }: Signature, variant = 0): Value[] | undefined {
  const isLength = (at: number): boolean => {
    const before = parameters[at - 1]?.type ?? "";
    return (
      "depth" in (parameters[at] ?? {}) &&
      /[*\]]$/.test(before) &&
      !/^(const )?char ?(\*|\[\d*\])$/.test(before) &&
      /int|size_t|long/.test(parameters[at]?.type ?? "")
    );
  };
  const args = parameters.flatMap(({ type, name, isOptional }, at) =>
    isLength(at) || isOptional ? [] : [sampleOf(type, name, at + variant)],
  );
  return args.every((each) => each !== undefined) ? args : undefined;
}

/** The names of the parameters that calls have arguments for. */
export function namesFor({ parameters }: Signature, count: number): string[] {
  const isLength = (at: number): boolean =>
    parameters.length > count && /[*\]]$/.test(parameters[at - 1]?.type ?? "") && "depth" in (parameters[at] ?? {});
  return parameters.flatMap(({ name }, at) => (isLength(at) ? [] : name));
}
