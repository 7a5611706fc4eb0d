import {
  type Answers,
  anything,
  type Case,
  type Grid,
  type Mistake,
  orientationMistakes,
  unpredictable,
  type Variant,
} from "gridgrade";
import { gridOf, kindOf, offGrid, sceneOf } from "./cases.js";
import { anError } from "./reader.js";
import { steps as reference, type Spot, type Steps, type Walk } from "./solution.js";

const widthOf = (grid: Grid): number => grid[0]?.length ?? 0;

/** A program often checks the walk that was typed and then reads another, which may crash or wrap. */
function unlessOnlyOneWalkFits(expected: Answers, kase: Case): Answers | typeof anything {
  const grid = gridOf(kase);
  const typedWalkFits = reference.spotsOf(sceneOf(kase)).every((spot) => reference.locate(grid, spot));
  return typedWalkFits === (expected.letters !== anError) ? expected : anything;
}

function withEitherOrder(expected: Answers, kase: Case): Answers | typeof anything {
  const scene = sceneOf(kase);
  const swappedLine = reference.errorLine({ ...scene, x: scene.y, y: scene.x });
  const widened = expected.message ? { ...expected, message: [expected.message, swappedLine] } : expected;
  return scene.width === scene.height ? widened : unlessOnlyOneWalkFits(widened, kase);
}

function countChangedBy(change: number): (steps: Steps) => Partial<Steps> {
  return (steps) => ({
    spotsOf: (walk: Walk) =>
      walk.count + change < 1 ? unpredictable() : steps.spotsOf({ ...walk, count: walk.count + change }),
  });
}

/** Python reads index -1 as the last. Which y does that depends on how the program stores its rows. */
function wrapping(wrapY: (y: number, height: number) => number): (steps: Steps) => Partial<Steps> {
  return (steps) => ({
    locate(grid: Grid, { x, y }: Spot) {
      if (x < -widthOf(grid) || y < -grid.length) unpredictable();
      return steps.locate(grid, { x: x < 0 ? x + widthOf(grid) : x, y: wrapY(y, grid.length) });
    },
    // A walk that comes round to a cell again finds its own dot there, if the program marks as it goes.
    mark: (grid, cells) =>
      new Set(cells.map(({ row, column }) => `${row} ${column}`)).size < cells.length
        ? unpredictable()
        : steps.mark(grid, cells),
  });
}

/** The ways in which a walk touches the edges: its direction, which end of it does, and which edge. */
function touchesOf(kase: Case): string[] {
  const scene = sceneOf(kase);
  return Object.entries({ start: scene, end: scene.end }).flatMap(([part, { x, y }]) =>
    Object.entries({
      left: x === 0,
      right: x === scene.width - 1,
      bottom: y === 0,
      top: y === scene.height - 1,
    }).flatMap(([edge, touches]) => (touches ? `${scene.direction} ${part} ${edge}` : [])),
  );
}

/** A limit that is off by one refuses every walk that touches its edge in some way. One that is taken rules it out. */
function fitRefusedEdges(seen: { kase: Case; answers: Answers }[]): Variant<Steps>[] {
  const walks = seen.filter(({ kase }) => !offGrid.includes(kindOf(sceneOf(kase))));
  const touchesOfThose = (areRefused: boolean): string[] =>
    walks.filter(({ answers }) => (answers.letters === anError) === areRefused).flatMap(({ kase }) => touchesOf(kase));
  const taken = new Set(touchesOfThose(false));
  const refused = new Set(touchesOfThose(true).filter((touch) => !taken.has(touch)));
  const refusing: Variant<Steps>["answers"] = (expected, kase) =>
    expected.letters !== anError && touchesOf(kase).some((touch) => refused.has(touch))
      ? { letters: anError }
      : expected;
  return refused.size > 0 ? [{ answers: refusing }] : [];
}

export const mistakes: Mistake<Steps>[] = [
  {
    id: "y-from-top",
    title: "y counts from the top",
    item: "coordinates",
    cost: 15,
    message:
      "Your y axis starts at the top: you treat the first line of the file as y = 0. Here (0,0) is the lower left, and N goes up the page.",
    variants: [
      { steps: (steps) => ({ locate: (grid, { x, y }) => steps.locate(grid, { x, y: grid.length - 1 - y }) }) },
    ],
  },
  {
    id: "xy-swapped",
    title: "x and y are swapped",
    item: "coordinates",
    cost: 15,
    message:
      "You use x and y the wrong way round. The first number, x, counts across from the left; the second, y, picks the row.",
    variants: [
      {
        steps: (steps) => ({ spotsOf: (walk) => steps.spotsOf({ ...walk, x: walk.y, y: walk.x }) }),
        answers: withEitherOrder,
      },
      {
        steps: (steps) => ({ spotsOf: (walk) => steps.spotsOf(walk).map(({ x, y }) => ({ x: y, y: x })) }),
        answers: withEitherOrder,
      },
    ],
  },
  {
    id: "count-off-by-one",
    title: "The count is off by one",
    item: "coordinates",
    cost: 10,
    message:
      "You collect one letter too many or too few. The count includes the starting cell, so check how often your loop runs.",
    variants: [1, -1].map((change) => ({ steps: countChangedBy(change), answers: unlessOnlyOneWalkFits })),
  },
  {
    id: "square-only",
    title: "Only square grids work",
    item: "coordinates",
    cost: 10,
    message:
      "Your program works only when the grid is as wide as it is tall. Look for a place where you use the number of rows but mean the length of a row, or the reverse.",
    variants: [{ answers: (expected, kase) => (sceneOf(kase).width === sceneOf(kase).height ? expected : anything) }],
    specimens: [
      (steps) => ({ locate: (grid, { x, y }) => steps.locate(grid, { x, y: y + grid.length - widthOf(grid) }) }),
    ],
  },
  {
    id: "unmarked",
    title: "The walk is not marked",
    item: "marking",
    cost: 15,
    message: "You print the grid unchanged. Each cell that you collected should be printed as a dot.",
    variants: [{ steps: () => ({ mark: (grid) => grid }) }],
  },
  ...orientationMistakes<Steps>({
    item: "marking",
    cost: 5,
    variants: (turn) => [{ steps: (steps) => ({ showGrid: (grid) => steps.showGrid(turn(grid)) }) }],
  }),
  {
    id: "negative-wrap",
    title: "A negative position wraps round",
    item: "off-grid",
    cost: 8,
    sometimes: true,
    needsAny: ["leaves-by-right-or-top", "starts-beyond-the-grid"],
    message:
      "A negative index wraps round to the far side of your grid instead of giving the error. Check each position against 0 yourself, before you use it.",
    variants: [
      { steps: wrapping((y, height) => (y < 0 ? y + height : y)) },
      { steps: wrapping((y, height) => (y < 0 ? unpredictable() : y >= height ? y - height : y)) },
    ],
  },
  {
    id: "edge-off-by-one",
    title: "A walk that touches the edge is refused",
    item: "off-grid",
    cost: 8,
    message:
      "You report an error for a walk that only touches the edge. The first and last row and column are inside the grid, so check your comparisons there.",
    variants: fitRefusedEdges,
    specimens: [
      (steps) => ({
        locate: (grid, spot) =>
          spot.x <= 0 || spot.y <= 0 || spot.x >= widthOf(grid) - 1 || spot.y >= grid.length - 1
            ? undefined
            : steps.locate(grid, spot),
      }),
      (steps) => ({ locate: (grid, spot) => (spot.y === grid.length - 1 ? undefined : steps.locate(grid, spot)) }),
    ],
  },
];
