import type { Answer, Check, Item, Look } from "gridgrade";
import { type Direction, directions, groups, type Kind } from "./cases.js";
import { anError, wordsOf } from "./reader.js";
import type { Steps } from "./solution.js";

const all = Object.keys(directions) as Direction[];
const firstLine = "letters or error";
const stricter = "That costs nothing here, but a stricter grader would count it as wrong.";

/** One look for each direction, which counts only if walking that way works. */
function through(kinds: (Kind | "repeats")[], answer: string, more: Partial<Look> = {}): Look[] {
  return all.flatMap((direction) =>
    kinds.flatMap((kind) => {
      const needs = [
        kind === "edge" || kind === "thin" ? `${direction}-at-edges` : `${direction}-inside`,
        ...(more.needs ?? []),
      ];
      const shown = answer === "letters" ? firstLine : undefined;
      return groups[`${direction}-${kind}`] ? { ...more, shown, group: `${direction}-${kind}`, answer, needs } : [];
    }),
  );
}

/** Looks at the error cases, each counting once that error is given at the right times. */
function atErrors(answer: string, more: Partial<Look> = {}): Look[] {
  return [
    ...through(["leaves"], answer, { ...more, needs: ["leaves-by-right-or-top"] }),
    ...through(["beyond"], answer, { ...more, needs: ["starts-beyond-the-grid"] }),
    ...through(["negative"], answer, { ...more, needs: ["leaves-by-the-left-or-bottom"] }),
  ];
}

function walking(direction: Direction, name: string): Item<Steps> {
  const inside: Check<Steps> = {
    id: `${direction}-inside`,
    title: `${directions[direction]} collects the right letters`,
    weight: 7,
    looks: [{ group: `${direction}-inside`, answer: "letters", shown: firstLine }],
  };
  const edges: Check<Steps> = {
    id: `${direction}-at-edges`,
    title: `${directions[direction]} works along and up to the edges`,
    weight: 8,
    looks: [{ group: `${direction}-edge`, answer: "letters", shown: firstLine, needs: [inside.id] }],
  };
  return { id: direction, title: name, points: 15, checks: [inside, edges] };
}

/** Compares messages by a key. A mistake may have widened the expected one into a list. */
function sameMessage(key: (message: string) => string): Look["same"] {
  return (actual: Answer, expected: Answer) =>
    [expected].flat().some((option) => key(String(option ?? anError)) === key(String(actual ?? anError)));
}

/** Whether the answer is laid out as in the handout, whatever it says. */
const isTidy: Look["same"] = (actual) => typeof actual !== "string" || /^(\S+\n\n(\S+\n)+|\S[^\n]*)$/.test(actual);

const marking = through(["inside", "edge", "repeats"], "grid");
const afterMarking = { needs: ["marks-the-walk"] };

export const rubric: Item<Steps>[] = [
  walking("east", "Walking east"),
  walking("north", "Walking north"),
  walking("south-west", "Walking south-west"),
  {
    id: "coordinates",
    title: "Coordinates and counts",
    points: 15,
    checks: [
      {
        id: "one-letter",
        title: "A count of 1 gives the starting cell",
        weight: 5,
        looks: through(["single"], "letters"),
      },
      { id: "large-grids", title: "Numbers with two digits work", weight: 7, looks: through(["large"], "letters") },
      {
        id: "thin-grids",
        title: "Grids of one row or one column work",
        weight: 3,
        looks: through(["thin"], "letters"),
      },
    ],
  },
  {
    id: "marking",
    title: "The marked grid",
    points: 15,
    checks: [
      {
        id: "marks-the-walk",
        title: "The grid is printed with a dot on each collected cell",
        weight: 12,
        looks: marking,
      },
      {
        id: "nothing-else",
        title: "Only the letters and the grid are printed, and the program ends",
        weight: 3,
        looks: [...through(["inside"], "extra lines", afterMarking), ...through(["inside"], "ending", afterMarking)],
      },
      {
        id: "spacing",
        title: "Spaces and empty lines are as in the handout",
        weight: 0,
        looks: [
          ...through(["inside"], "spacing", { ...afterMarking, exact: true, same: isTidy }),
          ...atErrors("spacing", { exact: true, same: isTidy }),
        ],
        finding: {
          id: "whitespace",
          title: "Spaces or empty lines differ",
          message: `Your spaces or empty lines differ from the handout's. ${stricter}`,
        },
      },
      {
        id: "no-prompts",
        title: "No prompt or debug line is printed",
        weight: 0,
        looks: through(["inside"], "prompts"),
        finding: {
          id: "extra-output",
          title: "There is extra output",
          message: `Your program prints a prompt or other lines before its answer, and the handout asks for none. ${stricter}`,
        },
      },
    ],
  },
  {
    id: "off-grid",
    title: "Falling off the grid",
    points: 20,
    checks: [
      {
        id: "leaves-by-right-or-top",
        title: "A walk off the right or the top gives the error",
        weight: 4,
        looks: through(["leaves"], "letters"),
      },
      {
        id: "starts-beyond-the-grid",
        title: "A start beyond the grid gives the error",
        weight: 3,
        looks: through(["beyond"], "letters"),
      },
      {
        id: "leaves-by-the-left-or-bottom",
        title: "A negative x or y, at the start or on the way, gives the error",
        weight: 8,
        looks: through(["negative"], "letters"),
      },
      {
        id: "only-the-error",
        title: "Only the error is printed, and the program ends",
        weight: 2,
        looks: [...atErrors("extra lines"), ...atErrors("ending")],
      },
      {
        id: "error-message",
        title: "The error is worded as in the handout",
        weight: 3,
        looks: atErrors("message", { same: sameMessage(wordsOf) }),
        finding: {
          id: "error-wording",
          title: "The error line differs",
          cost: 3,
          message:
            "You report the error at the right times, but a word or a number in it differs. Print the handout's line exactly, with the count and the starting point as they were typed.",
          specimen: () => ({ errorLine: () => "ERROR: that walk leaves the grid" }),
        },
      },
      {
        id: "error-punctuation",
        title: "The error has the handout's capitals and punctuation",
        weight: 0,
        needsAny: ["error-message"],
        looks: atErrors("message", { same: sameMessage((message) => message.replace(/\s/g, "")) }),
        finding: {
          id: "punctuation",
          title: "The error's punctuation differs",
          message: `Your error line differs from the handout's in capitals or punctuation. ${stricter}`,
        },
      },
    ],
  },
  {
    id: "rules",
    title: "Course rules",
    points: 5,
    checks: [
      {
        id: "imports",
        title: "Neither itertools nor copy is imported",
        source: { bannedImports: ["itertools", "copy"] },
        needsAny: all.map((direction) => `${direction}-inside`),
        finding: {
          id: "banned-import",
          title: "A banned module is imported",
          cost: 5,
          message:
            "The course does not allow itertools or copy. Remove the import, and do that work with your own loops.",
        },
      },
    ],
  },
];
