import type { Grid, Io } from "gridgrade";

export interface Spot {
  x: number;
  y: number;
}

export interface Placed extends Spot {
  value: string;
}

export interface Layout {
  width: number;
  height: number;
  values: Placed[];
}

export const empty = "-";

const menu = `1. Give the value at a spot in the grid
2. Add (or replace) a spot in the grid
3. Print the grid
4. determine how many of a particular thing are in the grid
Any other value exits.
Please enter your choice:`;

function parseFile(text: string): Layout {
  const [size = [], ...lines] = text
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/));
  const values = lines
    .filter((words) => words.length === 3)
    .map(([value = empty, x, y]) => ({ value, x: Number(x), y: Number(y) }));
  return { width: Number(size[0]), height: Number(size[1]), values };
}

function valueAt(grid: Grid, { x, y }: Spot): string {
  return grid[y]?.[x] ?? empty;
}

function place(grid: Grid, { value, x, y }: Placed): void {
  grid[y]?.splice(x, 1, value);
}

function showGrid(grid: Grid): string {
  return grid.map((row) => row.join(" ")).join("\n");
}

export const steps = {
  parseFile,
  valueAt,
  load: place,
  place,
  showFirst: showGrid,
  showAgain: showGrid,
  isOneCharacter: (value: string): boolean => value.length === 1,
  isExit: (choice: string): boolean => !["1", "2", "3", "4"].includes(choice),
};
export type Steps = typeof steps;

async function ask(io: Io, question: string, prompt = ">>"): Promise<string> {
  io.print(question);
  io.write(prompt);
  return (await io.readLine()).trim();
}

async function askSpot(io: Io, { width, height }: Layout): Promise<Spot> {
  for (;;) {
    const answer = await ask(io, `Please enter indexs:\nx from 0 and ${width - 1}\ny from 0 and ${height - 1}`, ">> ");
    const [, x, y] = /^(\d+)\s+(\d+)$/.exec(answer)?.map(Number) ?? [];
    if (x !== undefined && y !== undefined) return { x, y };
    io.print("Please type two numbers.");
  }
}

export async function gridExam(io: Io, steps: Steps): Promise<void> {
  const layout = steps.parseFile(io.readFile("test.txt"));
  const grid: Grid = Array.from({ length: layout.height }, () => new Array<string>(layout.width).fill(empty));
  for (const placed of layout.values) steps.load(grid, placed);
  io.print("Initial Print:");
  io.print(steps.showFirst(grid));

  for (let choice = await ask(io, menu); !steps.isExit(choice); choice = await ask(io, menu)) {
    if (choice === "1") {
      const spot = await askSpot(io, layout);
      io.print(`${steps.valueAt(grid, spot)} is at spot ${spot.x} ${spot.y}`);
    } else if (choice === "2") {
      let value = await ask(io, "What do you wish to add?");
      while (!steps.isOneCharacter(value)) value = await ask(io, "One character is needed.\nWhat do you wish to add?");
      steps.place(grid, { value, ...(await askSpot(io, layout)) });
    } else if (choice === "3") {
      io.print(steps.showAgain(grid));
    } else if (choice === "4") {
      const value = await ask(io, "What do you wish to search for?");
      io.print(`We found ${grid.flat().filter((cell) => cell === value).length} of ${value}`);
    }
  }
}
