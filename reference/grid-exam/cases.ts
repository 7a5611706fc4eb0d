import { type Case, fc, type Group } from "gridgrade";
import { type Action, caseOf } from "./actions.js";
import { type Draft, draftsOf, group, letters, mixed, type Recipe, type Shape, sidesOf, symbols } from "./drafts.js";
import type { Dialect } from "./reader.js";
import type { Layout, Placed, Spot } from "./solution.js";

const print: Action = { kind: "print" };
const query = ({ x, y }: Spot): Action => ({ kind: "query", x, y });
const add = (placed: Placed): Action => ({ kind: "add", ...placed });
const count = (value = "B"): Action => ({ kind: "count", value });
const origin: Spot = { x: 0, y: 0 };

/** Spots whose mirror image is on the grid too come first: there a swap shows as an answer, and not as a crash. */
function mirrorable<T extends Spot>({ width, height }: Layout, spots: T[]): T[] {
  const rank = ({ x, y }: Spot): number => (Math.max(x, y) >= Math.min(width, height) ? 2 : Number(x === y));
  return spots.toSorted((a, b) => rank(a) - rank(b));
}

const vacant = (draft: Draft): Spot[] => draft.spots.slice(draft.values.length);
const corners = ({ width, height }: Layout): Spot[] => [
  origin,
  { x: width - 1, y: height - 1 },
  { x: width - 1, y: 0 },
  { x: 0, y: height - 1 },
];
const fill = (draft: Draft, spots: Spot[]): Placed[] =>
  spots.map(({ x, y }, index) => ({ value: draft.spare[index] ?? "B", x, y }));
const withCorners = (draft: Draft): Draft => {
  const others = draft.values.filter(({ x, y }) => !corners(draft).some((corner) => corner.x === x && corner.y === y));
  return { ...draft, values: [...others, ...fill(draft, corners(draft))] };
};

/** Shows a grid in all three ways, so that it can be judged through whichever works. */
function shown(layout: Layout, ending?: string): Case {
  const named = layout.values.filter(({ value }) => letters.includes(value));
  return caseOf(layout, [print, ...[named.at(-1) ?? origin, named[0] ?? origin].map(query)], ending);
}
const plain: Recipe = (draft) => shown(draft);

function adding(choose: (draft: Draft) => Spot[], view: "print" | "query"): Recipe {
  return (draft) => {
    const added = fill(draft, choose(draft));
    return caseOf(draft, [...added.map(add), ...(view === "print" ? [print] : added.map(query))]);
  };
}

const toVacant = (view: "print" | "query"): Recipe[] => [
  adding((draft) => mirrorable(draft, vacant(draft)).slice(0, 1), view),
  adding((draft) => mirrorable(draft, vacant(draft)).slice(-2), view),
  adding((draft) => vacant(draft).slice(0, 2), view),
  // Most rows and columns are empty here.
  (draft) => adding((sparse) => vacant(sparse).slice(0, 3), view)({ ...draft, values: draft.values.slice(0, 1) }),
  adding(
    (draft) =>
      vacant(draft)
        .toSorted((a, b) => b.x - a.x || a.y - b.y)
        .slice(0, 2),
    view,
  ),
  adding(
    (draft) =>
      vacant(draft)
        .toSorted((a, b) => b.y - a.y || a.x - b.x)
        .slice(0, 2),
    view,
  ),
];
const overValues = (view: "print" | "query"): Recipe =>
  adding((draft) => mirrorable(draft, draft.values).slice(0, 2), view);

/** Every cell holds one of three letters, so that a count which skips any cell is wrong. */
const crowded: Recipe = (draft) => {
  const values = draft.spots.map((spot, index) => ({
    value: draft.spare[Math.floor(Math.sqrt(index)) % 3] ?? "B",
    ...spot,
  }));
  return caseOf(
    { ...draft, values },
    [...new Set(values.map(({ value }) => value))].map((value) => count(value)),
  );
};

function longValue(view: (spots: Spot[]) => Action[], inFile: number): Group<Dialect> {
  const recipe: Recipe = (draft) => {
    const [first = "B", second = "C", third = "D", retry = "E", next = "F"] = draft.spare;
    const [here, there] = [
      { x: 5, y: 5 },
      { x: 6, y: 6 },
    ];
    const tooLong = draft.values.length > 2 ? first + second + third : first + second;
    const actions = [
      { kind: "add" as const, tooLong, value: retry, ...here },
      add({ value: next, ...there }),
      ...view([there, here]),
    ];
    return caseOf({ width: 7, height: 7, values: draft.values.slice(0, inFile) }, actions);
  };
  return group(recipe, ["square"]);
}

const inOtherCase: Recipe = (draft) => {
  const value = draft.spare[0] ?? "B";
  return caseOf(
    { ...draft, values: [{ value: value.toLowerCase(), ...origin }, ...draft.values.filter(({ x, y }) => x + y > 0)] },
    [count(value)],
  );
};

const largeSides = (shape: Shape, size: number): fc.Arbitrary<[number, number]> => sidesOf(shape, size, 11, 17);

const dialog: Recipe = (draft) => {
  const [first = origin, second = origin, third = origin] = mirrorable(draft, draft.spots);
  const [value = "B"] = draft.spare;
  const actions = [
    query(first),
    add({ value, ...first }),
    count(value),
    print,
    add({ value, ...second }),
    query(second),
    query(third),
    count(value),
  ];
  const turn = draft.spots.indexOf(first) % actions.length;
  return caseOf(draft, [...actions.slice(turn), ...actions.slice(0, turn), print]);
};

const thin = (size: number): fc.Arbitrary<Case>[] =>
  [
    [1, 1],
    [Math.min(9, size + 1), 1],
    [1, Math.min(9, size + 1)],
  ].map(([width = 1, height = 1]) => draftsOf(fc.constant([width, height])).map(plain));

const fromScratch =
  (view: (added: Placed[]) => Action[]): Recipe =>
  (draft) => {
    const added = fill(draft, mirrorable(draft, draft.spots).slice(0, 2));
    return caseOf({ ...draft, values: [] }, [...added.map(add), ...view(added)]);
  };

function quitting(layoutOf: (draft: Draft) => Layout): Group<Dialect> {
  const recipes = ["q", "5", "0", "exit"].map(
    (choice): Recipe =>
      (draft) =>
        caseOf(layoutOf(draft), [{ kind: "quit", choice }]),
  );
  return group(recipes, ["square"]);
}

/** Each symbol stands twice or more, and the last line holds a letter. */
function ofSymbols(some: string, actions: (values: Placed[]) => Action[]): Recipe {
  return (draft) => {
    const values = draft.spots.slice(1).map((spot, index) => ({ value: some.charAt(index % some.length), ...spot }));
    const asked = mirrorable(draft, values.slice(0, some.length));
    return caseOf({ ...draft, values: [...values, ...fill(draft, draft.spots.slice(0, 1))] }, actions(asked));
  };
}
const symbolSets = ["07#", "1*b", "4.9", "2+?"];
const atLeastThree = (shape: Shape, size: number): fc.Arbitrary<[number, number]> => sidesOf(shape, size, 3);

/** One add, seen in both ways. On the diagonal, swapping X and Y changes nothing. */
const changing: Recipe = (draft) => {
  const added = fill(draft, draft.spots.filter(({ x, y }) => x === y).slice(0, 1));
  return caseOf(draft, [...added.map(add), ...added.map(query), print]);
};

export const groups: Record<string, Group<Dialect>> = {
  load: group([plain, plain, plain, (draft) => shown(withCorners(draft)), (draft) => shown(withCorners(draft)), plain]),
  reprint: group((draft) => caseOf(draft, [print, print]), ["wide", "square"]),
  overwrite: group(
    (draft) => shown({ ...draft, values: [...fill(draft, draft.values.slice(0, 2)), ...draft.values] }),
    ["tall", "square"],
  ),
  large: group((draft) => shown(withCorners(draft)), mixed, largeSides),
  thin: { random: thin },
  "no-values": group((draft) => shown({ ...draft, values: [] }), ["wide", "square"]),
  symbols: group(
    (draft) => {
      const start = letters.indexOf(draft.spare[0] ?? "B");
      const values = draft.spots.map((spot, index) => ({
        value: symbols[(start + 3 * index + Math.floor(index / 10)) % symbols.length] ?? "7",
        ...spot,
      }));
      return shown({ ...draft, values: [...values.slice(2), ...fill(draft, draft.spots.slice(0, 2))] });
    },
    mixed,
    (shape, size) => (size < 5 ? sidesOf(shape, size) : sidesOf(shape, size, 6, 7)),
  ),
  "no-final-newline": group((draft) => shown(draft, ""), ["tall", "square"]),
  query: group([
    (draft) => caseOf(draft, mirrorable(draft, draft.values).slice(0, 2).map(query)),
    (draft) => caseOf(draft, mirrorable(draft, draft.values).slice(0, 1).map(query)),
    (draft) => caseOf(draft, draft.values.slice(0, 5).map(query)),
    (draft) => caseOf(withCorners(draft), corners(draft).map(query)),
    (draft) => caseOf(withCorners(draft), corners(draft).map(query)),
  ]),
  "query-empty": group((draft) => caseOf(draft, mirrorable(draft, vacant(draft)).slice(0, 2).map(query))),
  "query-symbols": group(
    symbolSets.map((some) => ofSymbols(some, (values) => values.map(query))),
    ["square"],
    atLeastThree,
  ),
  "count-symbols": group(
    symbolSets.map((some) => ofSymbols(some, (values) => values.map(({ value }) => count(value)))),
    ["square"],
    atLeastThree,
  ),
  change: group(changing, ["square", "square"]),
  "add-print": group(toVacant("print")),
  "add-query": group(toVacant("query")),
  "replace-print": group(overValues("print"), ["tall", "square"]),
  "replace-query": group(overValues("query"), ["wide", "square"]),
  "long-print": longValue(() => [print], 3),
  "long-query": longValue((spots) => spots.map(query), 3),
  "scratch-long-print": longValue(() => [print], 0),
  "scratch-long-query": longValue((spots) => spots.map(query), 0),
  count: group([crowded, crowded, crowded, (draft) => caseOf(draft, [count(draft.values[0]?.value)])]),
  "count-none": group([(draft) => caseOf(draft, [count(draft.spare[0])]), inOtherCase], ["wide", "square"]),
  "large-query": group(
    (draft) => caseOf(withCorners(draft), corners(draft).map(query)),
    ["wide", "square"],
    largeSides,
  ),
  "large-add": group(
    adding((draft) => corners(draft).slice(1), "print"),
    ["tall", "square"],
    largeSides,
  ),
  "add-symbols": group(
    (draft) =>
      caseOf(draft, [
        ...mirrorable(draft, draft.spots)
          .slice(0, 3)
          .map((spot, at) => add({ value: "7#b".charAt(at), ...spot })),
        print,
      ]),
    ["square"],
  ),
  "count-added": group(
    (draft) => {
      const [kept, replaced] = mirrorable(draft, draft.values);
      // The replaced value is there twice, so that this never counts to zero, which is another check's business.
      const twin = { ...origin, ...vacant(draft)[0], value: replaced?.value ?? "B" };
      return caseOf({ ...draft, values: [twin, ...draft.values] }, [
        add({ ...origin, ...replaced, value: kept?.value ?? "B" }),
        count(kept?.value),
        count(replaced?.value),
      ]);
    },
    ["tall", "square"],
  ),
  "scratch-print": group(
    fromScratch(() => [print]),
    ["wide", "square"],
  ),
  "scratch-query": group(
    fromScratch((added) => added.map(query)),
    ["tall", "square"],
  ),
  "scratch-replace": group(
    fromScratch((added) => [...added.map((placed) => add({ ...placed, value: "Q" })), print]),
    ["square"],
  ),
  "scratch-count": group(
    fromScratch(([first]) => [count(first?.value)]),
    ["square"],
  ),
  "scratch-empty": group((draft) => caseOf({ ...draft, values: [] }, [query(origin)]), ["square"]),
  "scratch-none": group((draft) => caseOf({ ...draft, values: [] }, [count(draft.spare[0])]), ["square"]),
  dialog: group(dialog),
  quit: quitting((draft) => draft),
  "scratch-quit": quitting((draft) => ({ ...draft, values: [] })),
};
