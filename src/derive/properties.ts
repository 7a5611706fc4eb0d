// What may be true of an input. Whatever is true of all the instructor's is kept in the derived ones.
import { isNumber } from "../compare/tokens.js";
import { groupBy } from "../model/group-by.js";
import { type Input, isAlike, kindOf } from "./input.js";
import type { Place } from "./roles.js";

export interface Placed {
  input: Input;
  byRole: Map<string, Place[]>;
}

export type Property = (placed: Placed) => boolean;

const maxRolesInOrder = 12;
const brackets = ["()", "[]", "{}"];

const textsOf = ({ byRole }: Placed, role: string): string[] => byRole.get(role)?.map(({ text }) => text) ?? [];
const timesIn = ({ input }: Placed, text: string): number => input.flat().filter((token) => token.text === text).length;

/** Two numbers stay in order: those of one line with each other, and any others all with all. */
function orders(all: Placed[], countRoles: Set<string>): Property[] {
  const roles = [...new Set(all.flatMap(({ byRole }) => [...byRole.keys()]))].filter((role) => role.endsWith("9"));
  const inOrder =
    (low: string, high: string, margin: number): Property =>
    ({ byRole }) => {
      const isPerLine = low.split(",")[0] === high.split(",")[0];
      return (byRole.get(low) ?? []).every((a) =>
        (byRole.get(high) ?? []).every(
          (b) => (isPerLine && a.row !== b.row) || Number(a.text) + margin <= Number(b.text),
        ),
      );
    };
  const some = roles.slice(0, maxRolesInOrder);
  // Two values may become equal, but an index that is always below its count stays there.
  return some.flatMap((low) =>
    some.flatMap((high) =>
      low === high || countRoles.has(low)
        ? []
        : (countRoles.has(high) ? [0, 1] : [0]).map((margin) => inOrder(low, high, margin)),
    ),
  );
}

function sortings(all: Placed[]): Property[] {
  const roles = new Set(
    all.flatMap(({ byRole }) => [...byRole].flatMap(([role, { length }]) => (length > 2 ? role : []))),
  );
  return [...roles].flatMap((role) =>
    [1, -1].map(
      (direction): Property =>
        (placed) =>
          textsOf(placed, role).every(
            (text, at, texts) => at === 0 || direction * compare(texts[at - 1] ?? "", text) <= 0,
          ),
    ),
  );
}

export function compare(a: string, b: string): number {
  return isNumber(a) ? Number(a) - Number(b) : Number(a > b) - Number(a < b);
}

/** One start in a maze, one stop word, and quotation marks and brackets in pairs. */
function tallies(all: Placed[], fixedTexts: string[]): Property[] {
  const [first] = all;
  const texts = new Set([
    ...fixedTexts,
    ...(first?.input.flat() ?? []).flatMap(({ text }) => (isNumber(text) ? [] : text)),
  ]);
  return [
    ...[...texts].map(
      (text): Property =>
        (placed) =>
          timesIn(placed, text) === (first && timesIn(first, text)),
    ),
    (placed) => timesIn(placed, '"') % 2 === 0,
    ...brackets.map(
      ([open = "", close = ""]): Property =>
        (placed) =>
          timesIn(placed, open) === timesIn(placed, close),
    ),
  ];
}

/** Only kinds of token that have been seen side by side may be so, which keeps "1 + 2" from becoming "1 + + 2". */
function neighbours(all: Placed[]): Property {
  const pairsIn = ({ input }: Placed): string[] =>
    input.flatMap((line) => {
      const kinds = ["", ...line.map(kindOf), ""];
      return kinds.slice(1).map((kind, at) => `${kinds[at]}${line[at]?.gap && at > 0 ? " " : ""}${kind}|${at === 0}`);
    });
  const seen = new Set(all.flatMap(pairsIn));
  return (placed) => pairsIn(placed).every((pair) => seen.has(pair));
}

const bodyIsRectangle: Property = ({ input, byRole }) => {
  const rows = [
    ...groupBy(
      [...byRole.values()].flat().filter(({ isInBody }) => isInBody),
      ({ row }) => row,
    ).keys(),
  ];
  return isAlike(rows.map((row) => input[row]?.length));
};

const bodyLinesAreEquallyLong: Property = ({ byRole }) => {
  const rows = groupBy(
    [...byRole.values()].flat().filter(({ isInBody }) => isInBody),
    ({ row }) => row,
  );
  return isAlike(
    [...rows.values()].map((places) => places.map(({ text }) => (isNumber(text) ? "9" : text)).join("").length),
  );
};

const tokensAreEquallyLong: Property = ({ input }) => isAlike(input.flat().map(({ text }) => text.length));

export function sharedProperties(all: Placed[], countRoles: Set<string>, fixedTexts: string[]): Property[] {
  const hasLongNumbers = all.some(({ input }) => input.flat().some(({ text }) => /^\d{16}/.test(text)));
  return [
    ...[neighbours(all), bodyIsRectangle, bodyLinesAreEquallyLong, ...(hasLongNumbers ? [tokensAreEquallyLong] : [])],
    ...[...orders(all, countRoles), ...sortings(all), ...tallies(all, fixedTexts)],
  ].filter((property) => all.every(property));
}
