import { anything, type Grid, type Mistake, orientationMistakes, unpredictable } from "gridgrade";
import { layoutOf } from "./actions.js";
import { longValueStored } from "./reader.js";
import type { Spot, Steps } from "./solution.js";

type Change = (steps: Steps) => Partial<Steps>;

/** Off the grid, a real program crashes or reads whatever lies there. */
function onGrid<T extends Spot>(grid: Grid, spot: T): T {
  return grid[spot.y]?.[spot.x] === undefined ? unpredictable() : spot;
}

const swapped = <T extends Spot>(spot: T): T => ({ ...spot, x: spot.y, y: spot.x });
const querySwapped: Change = (steps) => ({ valueAt: (grid, spot) => steps.valueAt(grid, onGrid(grid, swapped(spot))) });
const addSwapped: Change = (steps) => ({ place: (grid, placed) => steps.place(grid, onGrid(grid, swapped(placed))) });

const fileSwapped: Change = (steps) => ({
  parseFile(text) {
    const { width, height, values } = steps.parseFile(text);
    return { width: height, height: width, values: values.map(swapped) };
  },
  valueAt: (grid, spot) => steps.valueAt(grid, onGrid(grid, spot)),
  place: (grid, placed) => steps.place(grid, onGrid(grid, placed)),
});

const dropsLastValue: Change = (steps) => ({
  parseFile(text) {
    const layout = steps.parseFile(text);
    return layout.values.length === 0 ? unpredictable() : { ...layout, values: layout.values.slice(0, -1) };
  },
});

const hint = "The first number is X, which counts across; the second is Y, which picks the row.";

/** Storing a value stores it at every spot that `spread` gives. */
function sharing(spread: (grid: Grid, spot: Spot) => Spot[]): Change {
  const spreading =
    (store: Steps["place"]): Steps["place"] =>
    (grid, placed) => {
      for (const spot of spread(grid, placed)) store(grid, { ...placed, ...spot });
    };
  return (steps) => ({ load: spreading(steps.load), place: spreading(steps.place) });
}

export const mistakes: Mistake<Steps>[] = [
  // This goes first, so that it spreads a value from wherever the other mistakes have put it.
  {
    id: "shared-rows",
    title: "All rows are the same list",
    item: "load",
    cost: 15,
    message:
      "One value fills a whole line of your grid. That happens when the grid holds one and the same list many times, as [row] * n does in Python. Make a new list for each row.",
    variants: [
      { steps: sharing((grid, { x }) => grid.map((_, y) => ({ x, y }))) },
      // A grid that is stored as a list of columns shares those.
      { steps: sharing(([row = []], { y }) => row.map((_, x) => ({ x, y }))) },
    ],
  },
  // This goes before the swaps of typed spots, so that it sees where they land.
  {
    id: "file-swapped",
    title: "The file is read as Y then X",
    item: "load",
    cost: 10,
    message: `You read the numbers in test.txt, the sizes included, as Y then X. ${hint}`,
    variants: [{ steps: fileSwapped }],
  },
  {
    id: "input-swapped",
    title: "Typed spots are read as Y then X",
    item: "query",
    cost: 10,
    family: "typed spots",
    message: `Options 1 and 2 both read a typed spot as Y then X. ${hint}`,
    variants: [{ steps: (steps) => ({ ...querySwapped(steps), ...addSwapped(steps) }) }],
  },
  {
    id: "query-swapped",
    title: "Option 1 swaps X and Y",
    item: "query",
    cost: 8,
    family: "typed spots",
    message: `Option 1 reads the spot as Y then X. ${hint}`,
    variants: [{ steps: querySwapped }],
  },
  {
    id: "add-swapped",
    title: "Option 2 swaps X and Y",
    item: "add",
    cost: 8,
    family: "typed spots",
    message: `Option 2 reads the spot as Y then X. ${hint}`,
    variants: [{ steps: addSwapped }],
  },
  ...orientationMistakes<Steps>({
    item: "orientation",
    cost: 5,
    variants(turn) {
      const first: Change = (steps) => ({ showFirst: (grid) => steps.showFirst(turn(grid)) });
      const again: Change = (steps) => ({ showAgain: (grid) => steps.showAgain(turn(grid)) });
      return [{ steps: (steps) => ({ ...first(steps), ...again(steps) }) }, { steps: first }, { steps: again }];
    },
  }),
  {
    id: "drops-last-value",
    title: "The file's last line is lost",
    item: "load",
    cost: 10,
    message: "The last line of test.txt never reaches your grid. Check when your reading loop stops.",
    variants: [{ steps: dropsLastValue }],
  },
  {
    id: "square-only",
    title: "Only square grids work",
    item: "load",
    cost: 15,
    message:
      "Your program works only when the two sizes are equal. Look for a place where you use the X size but mean the Y size, such as where you make the array.",
    variants: [{ answers: (expected, kase) => (layoutOf(kase).width === layoutOf(kase).height ? expected : anything) }],
    specimens: [
      (steps) => ({ parseFile: (text) => ({ ...steps.parseFile(text), height: steps.parseFile(text).width }) }),
    ],
  },
  {
    id: "stores-long-value",
    title: "A long value is stored whole",
    item: "one-character",
    cost: 5,
    message:
      "Option 2 stores a value of several characters whole, and a spot holds only one. Check the value's length before you store it.",
    variants: [
      { answers: (expected) => (expected["long value"] ? { ...expected, "long value": longValueStored } : expected) },
    ],
    specimens: [() => ({ isOneCharacter: () => true })],
  },
];
