import { type Answers, anything, type Case, type Mistake, matching, type Variant } from "gridgrade";
import { anyOf, fieldOf, mostAmong, nameOf, totalOf } from "./reader.js";
import { type Axis, daisiesAt, type Field, loadGame, messages, type Spot, type Steps, spots } from "./solution.js";

const spotKey = "spot with the most";
/** A search of fewer spots than this is not a search with a gap in it. */
const fewestSearched = 30;
const crossed = ({ row, col }: Spot): Spot => ({ row: col, col: row });
const axisChoices: Axis[][] = [["row", "col"], ["row"], ["col"]];
const refusesSomething = ["row-too-large", "col-too-large"];

/** A mistake in M, which changes nothing in other cases. */
function naming(choose: (kase: Case, expected: Answers) => Answers): Variant<Steps> {
  return { answers: (expected, kase) => (spotKey in expected ? { ...expected, ...choose(kase, expected) } : expected) };
}

function spotsIn(answer: Answers[string]): Spot[] {
  const accepts = (spot: Spot): boolean =>
    Array.isArray(answer)
      ? answer.includes(nameOf(spot))
      : typeof answer === "object" && "accepts" in answer && answer.accepts([nameOf(spot)]);
  return spots.filter(accepts);
}

/** The spots never searched are those that were seen to hold more than the spot which was named. */
function fitSkipped(seen: { kase: Case; answers: Answers }[], read: (spot: Spot) => Spot): Variant<Steps>[] {
  const skipped = new Set<Spot>();
  const found: string[] = [];
  for (const { kase, answers } of seen.filter((each) => spotKey in each.answers)) {
    const [named] = spotsIn(answers[spotKey]);
    if (!named) return [];
    found.push(nameOf(read(named)));
    const field = fieldOf(kase);
    for (const spot of spots) if (daisiesAt(field, spot) > daisiesAt(field, read(named))) skipped.add(spot);
  }
  const searched = spots.filter((spot) => !skipped.has(spot));
  // A spot that is found on one field and missed on another is missed for some other reason.
  if ([...skipped].some((spot) => found.includes(nameOf(spot)))) return [];
  if (skipped.size === 0 || searched.length < fewestSearched) return [];
  return [naming((kase) => ({ [spotKey]: anyOf(mostAmong(fieldOf(kase), searched)) }))];
}

const plantedOf = (kase: Case): Field => loadGame(kase.given?.split("\n\n").at(-1) ?? "").field;

/** Takes `low` to `high` on one axis, and leaves what lies further out to the steps so far. */
function limited(limits: Record<Axis, number[]>): Variant<Steps> {
  return {
    steps: (steps) => ({
      accepts(index, axis, attempt) {
        const [low = 0, high = 9] = limits[axis];
        const isEdge = index === 0 || index === 9 || index === 10;
        return steps.accepts(isEdge ? (index >= low && index <= high ? 5 : 99) : index, axis, attempt);
      },
    }),
  };
}

const limitChoices = [
  [0, 10],
  [0, 9],
  [1, 9],
  [0, 8],
  [1, 10],
  [1, 8],
];
const isThreshold = (total: number): boolean =>
  messages.some(({ from }) => from > 0 && (total === from || total === from - 1));

export const mistakes: Mistake<Steps>[] = [
  {
    id: "max-stale",
    title: "M does not search again",
    item: "max",
    cost: 15,
    family: "search",
    message:
      "M keeps naming the spot that had the most at the start, even after it has been gathered. Search the field afresh each time that M is typed.",
    variants: [naming((kase) => ({ [spotKey]: anyOf(mostAmong(plantedOf(kase), spots)), "count shown": anything }))],
    specimens: [
      (steps) => {
        let first: Spot | undefined;
        return { findMost: (field) => (first ??= steps.findMost(field)) };
      },
    ],
  },
  {
    id: "max-skips-spots",
    title: "M skips some spots",
    item: "max",
    cost: 5,
    family: "search",
    message:
      "M never looks at some spots, so it is wrong whenever the most daisies are in one of them. Check where each of your two loops starts and stops.",
    variants: (seen) => [...fitSkipped(seen, (spot) => spot), ...fitSkipped(seen, crossed)],
    specimens: [({ col }: Spot) => col === 0, ({ row, col }: Spot) => row === 9 && col === 9].map(
      (isSkipped) => () => ({
        findMost: (field: Field) =>
          mostAmong(
            field,
            spots.filter((spot) => !isSkipped(spot)),
          )[0] ?? { row: 0, col: 0 },
      }),
    ),
  },
  {
    id: "max-swapped",
    title: "M gives the column first",
    item: "max",
    cost: 10,
    message: "M finds the right spot but prints its column first. Print the row, then the column.",
    variants: [naming((_, expected) => ({ [spotKey]: anyOf(spotsIn(expected[spotKey]).map(crossed)) }))],
    specimens: [(steps) => ({ describeMost: (daisies, spot) => steps.describeMost(daisies, crossed(spot)) })],
  },
  {
    id: "message-boundary",
    title: "A message changes at the wrong total",
    item: "message",
    cost: 5,
    needsAny: ["message-at-500", "message-at-1000", "message-at-2000"],
    message:
      "A total right at the edge of a range gets the wrong message. Compare each < and <= in your conditions with the handout's table.",
    variants: [
      {
        answers: (expected, kase) =>
          "message" in expected && isThreshold(totalOf(kase))
            ? { message: matching("any message", () => true), wording: anything }
            : expected,
      },
    ],
    specimens: [-1, 1].map((shift) => (steps) => ({
      gatheringMessage: (total) => steps.gatheringMessage(total > 100 ? total + shift : total),
    })),
  },
  {
    id: "bounds-no-negative",
    title: "Negative numbers are taken",
    item: "bounds",
    cost: 10,
    needsAny: refusesSomething,
    message: "A negative number is taken as a row or column. Your loop should ask again for those too.",
    variants: axisChoices.map((axes) => ({
      steps: (steps) => ({
        accepts: (index, axis, attempt) => (index < 0 && axes.includes(axis)) || steps.accepts(index, axis, attempt),
      }),
    })),
  },
  {
    id: "bounds-no-loop",
    title: "It asks again only once",
    item: "bounds",
    cost: 10,
    needsAny: refusesSomething,
    message:
      "You ask again only once, and then take whatever is typed. Keep asking for as long as the number is outside 0 to 9.",
    variants: axisChoices.map((axes) => ({
      steps: (steps) => ({
        accepts: (index, axis, attempt) => (attempt > 0 && axes.includes(axis)) || steps.accepts(index, axis, attempt),
      }),
    })),
  },
  {
    id: "bounds-off-by-one",
    title: "A limit is off by one",
    item: "bounds",
    cost: 8,
    needsAny: refusesSomething,
    message:
      "Your limit for the row or column is off by one. 0 and 9 are inside the field and 10 is not, so check your comparisons at both ends.",
    variants: limitChoices
      .flatMap((row) => limitChoices.map((col) => ({ row, col })))
      .filter(({ row, col }) => `${row};${col}` !== "0,9;0,9")
      .map(limited),
  },
];
