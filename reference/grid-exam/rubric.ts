import type { Check, Item, Look } from "gridgrade";
import type { Steps } from "./solution.js";

const firstGrid = "first grid";
const printedGrid = "printed grid";
const values = "values at the spots";
const loaded = "reads-the-file";

/** A check of reading the file, seen through either print, or through option 1 if neither works. `typed` tries the same at the keyboard. */
function loading(id: string, title: string, weight: number, group: string, ...typed: Look[]): Check<Steps> {
  const looks: Look[] = [
    { group, answer: firstGrid, needs: ["first-print"] },
    { group, answer: printedGrid, needs: [loaded, "prints-again"] },
    { group, answer: values, needs: [loaded, "gives-the-value"], unless: ["first-print", "prints-again"] },
  ];
  return { id, title, weight, looks: [...looks, ...typed] };
}

/** Sees what was added through option 3 and through option 1, whichever work. */
function afterAdding(kind: string, answer?: string): Look[] {
  return [
    { group: `${kind}-print`, answer: answer ?? printedGrid, needs: ["prints-changes"] },
    { group: `${kind}-query`, answer: answer ?? values, needs: ["gives-changes"] },
  ];
}

/** Sees a feature on the file's values or, where the file is not read, on added ones. */
function feature(group: string, scratch: string, answer: string): Look[] {
  return [
    { group, answer, needs: [loaded] },
    { group: scratch, answer, unless: [loaded] },
  ];
}

/** Digits and signs that never reach the grid have been paid for there, so the option is then seen on letters. */
function withSymbols(group: string, works: string, answer: string): Look[] {
  return [
    { group: `${group}-symbols`, answer, needs: [works, "digits-and-signs"] },
    ...needing(works, feature(group, `scratch-${group}`, answer)),
  ];
}

const needing = (id: string, looks: Look[]): Look[] =>
  looks.map((look) => ({ ...look, needs: [...(look.needs ?? []), id] }));

/** Sees adding on the file's values or, where the file is not read, on an empty grid. */
function changing(kind: string, scratch: string, answer?: string): Look[] {
  return [
    ...needing(loaded, afterAdding(kind, answer)),
    ...afterAdding(scratch, answer).map((look) => ({ ...look, unless: [loaded] })),
  ];
}

const everything = [
  loaded,
  "gives-the-value",
  "empty-spot",
  "adds",
  "replaces",
  "prints-changes",
  "gives-changes",
  "counts",
  "counts-none",
];

export const rubric: Item<Steps>[] = [
  {
    id: "load",
    title: "Reading and first print",
    points: 25,
    checks: [
      {
        id: loaded,
        title: "The values in test.txt reach the grid",
        weight: 4,
        any: true,
        looks: [
          { group: "load", answer: firstGrid },
          { group: "load", answer: printedGrid },
          { group: "query", answer: values },
        ],
      },
      {
        id: "first-print",
        title: "The grid is printed at the start",
        weight: 9,
        looks: [{ group: "load", answer: firstGrid, needs: [loaded] }],
      },
      loading("later-line-wins", "A later line replaces an earlier one at the same spot", 4, "overwrite"),
      loading(
        "large-grids",
        "Sizes and spots with two digits work",
        3,
        "large",
        { group: "large-query", answer: values, needs: [loaded, "gives-the-value"] },
        { group: "large-add", answer: printedGrid, needs: [loaded, "replaces", "prints-changes"] },
      ),
      loading("thin-grids", "Grids of one row or one column work", 1, "thin"),
      loading("no-values", "A file with no values works", 1, "no-values"),
      loading("digits-and-signs", "Digits, signs and small letters work as values", 2, "symbols", {
        group: "add-symbols",
        answer: printedGrid,
        needs: [loaded, "replaces", "prints-changes"],
      }),
      loading("no-final-newline", "The last line counts without a line ending", 1, "no-final-newline"),
    ],
  },
  {
    id: "orientation",
    title: "Orientation",
    points: 5,
    checks: [
      {
        id: "right-way-round",
        title: "X runs across and Y runs down",
        looks: [
          { group: "load", answer: firstGrid, needs: ["first-print"] },
          ...needing("prints-again", feature("load", "scratch-print", printedGrid)),
        ],
      },
    ],
  },
  {
    id: "query",
    title: "Option 1: value at a spot",
    points: 15,
    checks: [
      {
        id: "gives-the-value",
        title: "Option 1 gives the value at X Y",
        weight: 8,
        looks: feature("query", "scratch-query", values),
      },
      {
        id: "empty-spot",
        title: "Option 1 says when a spot is empty",
        weight: 4,
        looks: needing("gives-the-value", feature("query-empty", "scratch-empty", values)),
      },
      {
        id: "gives-changes",
        title: "Option 1 gives a value that was just added",
        weight: 2,
        looks: [{ group: "change", answer: "option 1 after a change", shown: values, needs: ["gives-the-value"] }],
      },
      {
        id: "gives-digits-and-signs",
        title: "Option 1 gives digits and signs too",
        weight: 1,
        looks: withSymbols("query", "gives-the-value", values),
      },
    ],
  },
  {
    id: "add",
    title: "Option 2: add or replace",
    points: 15,
    checks: [
      {
        id: "adds",
        title: "Option 2 puts a value at X Y",
        weight: 10,
        looks: changing("add", "scratch"),
      },
      {
        id: "replaces",
        title: "Option 2 replaces a value that is there",
        weight: 5,
        needsAny: ["adds"],
        looks: [
          ...needing(loaded, afterAdding("replace")),
          { group: "scratch-replace", answer: printedGrid, needs: ["prints-changes"], unless: [loaded] },
        ],
      },
    ],
  },
  {
    id: "one-character",
    title: "One character only",
    points: 5,
    checks: [
      {
        id: "long-value",
        title: "A longer value is not stored",
        needsAny: ["adds"],
        looks: changing("long", "scratch-long", "long value"),
      },
    ],
  },
  {
    id: "print",
    title: "Option 3: print",
    points: 10,
    checks: [
      {
        id: "prints-again",
        title: "Option 3 prints the grid",
        weight: 5,
        looks: [
          ...feature("load", "scratch-print", printedGrid),
          { group: "reprint", answer: printedGrid, needs: [loaded] },
        ],
      },
      {
        id: "prints-changes",
        title: "Option 3 shows a value that was just added",
        weight: 5,
        looks: [{ group: "change", answer: "option 3 after a change", shown: printedGrid, needs: ["prints-again"] }],
      },
    ],
  },
  {
    id: "count",
    title: "Option 4: count",
    points: 15,
    checks: [
      {
        id: "counts",
        title: "Option 4 counts a value",
        weight: 11,
        looks: [
          ...feature("count", "scratch-count", "counts"),
          { group: "count-added", answer: "counts", needs: [loaded, "replaces"] },
        ],
      },
      {
        id: "counts-none",
        title: "Option 4 gives 0 for a value that is not there",
        weight: 3,
        looks: needing("counts", feature("count-none", "scratch-none", "counts")),
      },
      {
        id: "counts-digits-and-signs",
        title: "Option 4 counts digits and signs too",
        weight: 1,
        looks: withSymbols("count", "counts", "counts"),
      },
    ],
  },
  {
    id: "menu",
    title: "The menu",
    points: 10,
    checks: [
      {
        id: "menu-repeats",
        title: "The menu comes again, and several choices in a row work",
        weight: 5,
        looks: [
          ...needing("gives-the-value", feature("query", "scratch-query", "afterwards")),
          ...needing("prints-again", feature("reprint", "scratch-print", "afterwards")),
          ...needing("counts", feature("count", "scratch-count", "afterwards")),
          ...[firstGrid, printedGrid, values, "counts"].map((answer) => ({
            group: "dialog",
            answer,
            needs: [...everything, "first-print"],
          })),
        ],
      },
      {
        id: "quits",
        title: "Any other choice ends the program",
        weight: 5,
        needsAny: ["gives-the-value", "prints-again", "counts"],
        looks: feature("quit", "scratch-quit", "ending"),
        finding: {
          id: "quit-fails",
          title: "Some choices do not end the program",
          cost: 5,
          message:
            "Every choice other than 1 to 4 should end the program quietly, a letter as much as a number. For the one below, yours crashes or goes on.",
          specimen: () => ({ isExit: (choice) => choice === "5" }),
        },
      },
    ],
  },
];
