// The program reads a file name and then a word. The file is a grid of letters, with (0,0) at the top left.
// It prints where the word starts and which way it runs, as "X Y DIRECTION", or else "not found".
import { type Case, defineAssignment, fc, type Look, printedText } from "gridgrade";

type Heading = [name: string, dx: number, dy: number];

const headings: Heading[] = [
  ["E", 1, 0],
  ["S", 0, 1],
  ["W", -1, 0],
  ["N", 0, -1],
  ["SE", 1, 1],
  ["SW", -1, 1],
  ["NW", -1, -1],
  ["NE", 1, -1],
];
const alphabet = [..."abcdefghijklmnopqrstuvwxyz"];

const steps = {
  headings,
  letterAt: (rows: string[], x: number, y: number): string | undefined => rows[y]?.[x],
  describe: (x: number, y: number, heading: string): string => `${x} ${y} ${heading}`,
};

/** A grid of distinct letters, and a word read from it. With `wraps`, the word runs off one side and on at the other. */
function puzzle(size: number, [, dx, dy]: Heading, wraps = false): fc.Arbitrary<Case> {
  const side = fc.integer({ min: wraps ? 3 : 2, max: Math.min(5, size + (wraps ? 2 : 1)) });
  const letters = fc.shuffledSubarray(alphabet, { minLength: 25 });
  return fc.tuple(side, side, letters, fc.nat(), fc.nat()).map(([width, height, pool, across, down]) => {
    const rows = Array.from({ length: height }, (_, y) => pool.slice(y * width, (y + 1) * width).join(""));
    const length = wraps ? 2 : Math.min(width, height, 3);
    const start = (room: number, step: number, pick: number): number => {
      if (step === 0) return pick % room;
      return wraps ? 0 : (pick % (room - length + 1)) + (step < 0 ? length - 1 : 0);
    };
    const [x, y] = [start(width, dx, across), start(height, dy, down)];
    const word = Array.from({ length }, (_, step) => rows.at(y + step * dy)?.at(x + step * dx)).join("");
    return { files: { "grid.txt": `${rows.join("\n")}\n` }, input: ["grid.txt", word] };
  });
}

const look = (group: string, needs?: string[]): Look[] => [{ group, answer: "answer", needs }];

export default defineAssignment({
  format: 1,
  id: "word-search",
  title: "Word search",
  steps,
  async reference(io, { headings, letterAt, describe }) {
    const rows = io
      .readFile(await io.readLine())
      .trim()
      .split("\n");
    const word = [...(await io.readLine())];
    for (const [y, row] of rows.entries()) {
      for (let x = 0; x < row.length; x++) {
        const found = headings.find(([, dx, dy]) =>
          word.every((letter, at) => letterAt(rows, x + at * dx, y + at * dy) === letter),
        );
        if (found) return io.print(describe(x, y, found[0]));
      }
    }
    io.print("not found");
  },
  groups: {
    straight: { count: 12, random: (size) => headings.slice(0, 4).map((heading) => puzzle(size, heading)) },
    diagonal: { count: 12, random: (size) => headings.slice(4).map((heading) => puzzle(size, heading)) },
    absent: { count: 6, random: (size) => headings.slice(2, 4).map((heading) => puzzle(size, heading, true)) },
  },
  // Only what is printed after the last typed line is the answer, so prompts cost nothing.
  read: ({ turns }) => ({
    answer: printedText({ turns: turns.slice(-1) })
      .trim()
      .replace(/\s+/g, " ")
      .toUpperCase(),
  }),
  rubric: [
    {
      id: "straight",
      title: "Rows and columns",
      points: 50,
      checks: [{ id: "straight", title: "It finds words along rows and columns", looks: look("straight") }],
    },
    {
      id: "diagonal",
      title: "Diagonals",
      points: 30,
      checks: [{ id: "diagonal", title: "It finds words along diagonals", looks: look("diagonal") }],
    },
    {
      id: "absent",
      title: "Absent words",
      points: 20,
      checks: [{ id: "absent", title: "It says when a word is not there", looks: look("absent", ["straight"]) }],
    },
  ],
  mistakes: [
    {
      id: "row-first",
      item: "straight",
      cost: 10,
      message: "You print the row before the column. X comes first, and counts across.",
      variants: [{ steps: ({ describe }) => ({ describe: (x, y, heading) => describe(y, x, heading) }) }],
    },
    {
      id: "forwards-only",
      item: "straight",
      cost: 20,
      message: "You never find a word that runs leftwards or straight up. There are eight directions to try.",
      variants: [{ steps: ({ headings }) => ({ headings: headings.filter(([name]) => !/W|^N$/.test(name)) }) }],
    },
    {
      id: "wraps-round",
      item: "absent",
      cost: 10,
      message: "A negative index wraps round to the far side of the grid. Check each position before you use it.",
      variants: [{ steps: () => ({ letterAt: (rows, x, y) => rows.at(y)?.at(x) }) }],
    },
  ],
});
