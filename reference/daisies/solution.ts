import type { Io } from "gridgrade";

export type Field = number[][];
export type Axis = "row" | "col";

export interface Spot {
  row: number;
  col: number;
}

export interface Game {
  field: Field;
  total: number;
}

export const size = 10;
export const spots: Spot[] = Array.from({ length: size * size }, (_, index) => ({
  row: Math.floor(index / size),
  col: index % size,
}));

/** Each message, with the least total that earns it. */
export const messages: { from: number; text: string }[] = [
  { from: 0, text: "What? no daisies picked" },
  { from: 1, text: "That isn't too many daisies" },
  { from: 500, text: "That's an acceptable number of daisies!" },
  { from: 1000, text: "Fantastic!" },
  { from: 2000, text: "That's getting to be too much!" },
];

export function daisiesAt(field: Field, { row, col }: Spot): number {
  return field[row]?.[col] ?? 0;
}

export function yieldOf(daisies: number): number {
  return Math.floor((daisies * 4) / 5);
}

function plant(): Field {
  return Array.from({ length: size }, () => Array.from({ length: size }, () => 1 + Math.floor(Math.random() * 500)));
}

function showField(field: Field): string {
  const cells = (values: (number | string)[]): string => values.map((value) => String(value).padStart(3)).join(" ");
  const columns = field.map((_, col) => col);
  const rows = field.map((row, index) => `${String(index).padStart(3)}: ${cells(row)}`);
  return [`     ${cells(columns)}`, `     ${cells(columns.map(() => "---"))}`, ...rows].join("\n");
}

function findMost(field: Field): Spot {
  return spots.reduce((most, spot) => (daisiesAt(field, spot) > daisiesAt(field, most) ? spot : most));
}

function describeMost(daisies: number, { row, col }: Spot): string {
  return `Most Daisies(${daisies}) in spot (${row},${col})`;
}

function gatheringMessage(total: number): string {
  return messages.findLast(({ from }) => total >= from)?.text ?? "";
}

export function isIndex(index: number): boolean {
  return Number.isInteger(index) && index >= 0 && index < size;
}

/** `attempt` counts from 0. */
function accepts(index: number, _axis: Axis, _attempt: number): boolean {
  return isIndex(index);
}

export const steps = { plant, findMost, describeMost, gatheringMessage, accepts, complaint: " out of bounds\n" };
export type Steps = typeof steps;

async function askIndex(io: Io, axis: Axis, steps: Steps): Promise<number> {
  for (let attempt = 0; ; attempt++) {
    io.write(`Enter ${axis}: `);
    const index = Number.parseInt(await io.readLine(), 10);
    if (steps.accepts(index, axis, attempt)) return index;
    io.write(steps.complaint);
  }
}

/** A saved game is its total, then the rows of the field. */
export function saveGame({ field, total }: Game): string {
  return `${total}\n${field.map((row) => row.join(" ")).join("\n")}\n`;
}

export function loadGame(text: string): Game {
  const [total, ...rows] = text.trim().split("\n");
  return { total: Number(total), field: rows.slice(0, size).map((row) => row.trim().split(/\s+/).map(Number)) };
}

export async function daisies(io: Io, steps: Steps, savedGame?: string): Promise<void> {
  const game = savedGame === undefined ? { field: steps.plant(), total: 0 } : loadGame(savedGame);
  const total = (): string => String(game.total).replace(/\B(?=(\d{3})+$)/g, ",");
  let gatherings = 0;
  for (;;) {
    io.print(showField(game.field));
    io.print(`\nTotal Daisies Gathered: ${total()} (${steps.gatheringMessage(game.total)})`);
    io.write("\nEnter Command (G,M,Q): ");
    const command = (await io.readLine()).trim().toUpperCase();
    io.print();
    if (command === "Q") break;
    if (command === "G") {
      const spot = { row: await askIndex(io, "row", steps), col: await askIndex(io, "col", steps) };
      const growing = daisiesAt(game.field, spot);
      io.print(`\nDaisies at (${spot.row},${spot.col}): ${growing}, gathered ${yieldOf(growing)} daisies\n`);
      if (growing > 0) game.field[spot.row]?.splice(spot.col, 1, growing - yieldOf(growing));
      game.total += yieldOf(growing);
      gatherings += 1;
    } else if (command === "M") {
      const most = steps.findMost(game.field);
      io.print(`${steps.describeMost(daisiesAt(game.field, most), most)}\n`);
    } else {
      io.print("Invalid command\n");
    }
  }
  io.print(`You gathered ${total()} daisies in ${gatherings} gatherings.\n${steps.gatheringMessage(game.total)}`);
}
