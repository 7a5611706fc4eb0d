import type { Grid, Io } from "gridgrade";

export interface Spot {
  x: number;
  y: number;
}

export interface Walk extends Spot {
  direction: string;
  count: number;
}

/** A place in the file: row 0 is its first line. */
export interface Cell {
  row: number;
  column: number;
}

export const headings: Record<string, Spot> = { E: { x: 1, y: 0 }, N: { x: 0, y: 1 }, SW: { x: -1, y: -1 } };

export function parseGrid(text: string): Grid {
  return text
    .split(/\r?\n/)
    .filter((line) => line !== "")
    .map((line) => [...line]);
}

export function parseWalk(command: string): Walk {
  const [direction = "", x, y, count] = command.trim().split(/\s+/);
  return { direction, x: Number(x), y: Number(y), count: Number(count) };
}

function spotsOf({ direction, x, y, count }: Walk): Spot[] {
  const heading = headings[direction];
  if (!heading) throw new Error(`${direction} is not E, N or SW`);
  return Array.from({ length: count }, (_, step) => ({ x: x + step * heading.x, y: y + step * heading.y }));
}

/** (0,0) is the lower left, so y counts up from the last line. */
function locate(grid: Grid, { x, y }: Spot): Cell | undefined {
  const row = grid.length - 1 - y;
  return grid[row]?.[x] === undefined ? undefined : { row, column: x };
}

function mark(grid: Grid, cells: Cell[]): Grid {
  const isWalked = (row: number, column: number): boolean =>
    cells.some((cell) => cell.row === row && cell.column === column);
  return grid.map((letters, row) => letters.map((letter, column) => (isWalked(row, column) ? "." : letter)));
}

function showGrid(grid: Grid): string {
  return grid.map((row) => row.join("")).join("\n");
}

function errorLine({ x, y, count }: Walk): string {
  return `ERROR: Could not collect ${count} letters, starting at (${x},${y}), because it fell off of the grid.`;
}

export const steps = { spotsOf, locate, mark, showGrid, errorLine };
export type Steps = typeof steps;

export async function gridScan(io: Io, steps: Steps): Promise<void> {
  const grid = parseGrid(io.readFile((await io.readLine()).trim()));
  const walk = parseWalk(await io.readLine());
  const cells = steps.spotsOf(walk).map((spot) => steps.locate(grid, spot));
  if (!cells.every((cell) => cell !== undefined)) {
    io.print(steps.errorLine(walk));
    return;
  }
  io.print(cells.map(({ row, column }) => grid[row]?.[column]).join(""));
  io.print();
  io.print(steps.showGrid(steps.mark(grid, cells)));
}
