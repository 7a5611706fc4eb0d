import { type Case, fc, type Grid, type Group } from "gridgrade";
import type { Habits } from "./probe.js";
import { headings, parseGrid, parseWalk, type Spot, type Walk } from "./solution.js";

export const directions = { east: "E", north: "N", "south-west": "SW" } as const;
export type Direction = keyof typeof directions;

/** Each walk is of one kind, so that each check sees only the behaviour that it is about. */
export type Kind = "inside" | "edge" | "single" | "large" | "thin" | "leaves" | "beyond" | "negative";

export const offGrid: Kind[] = ["leaves", "beyond", "negative"];

/** A walk on a grid of some size. */
export interface Scene extends Walk {
  width: number;
  height: number;
  end: Spot;
}

function sceneFor(walk: Walk, width: number, height: number): Scene {
  const heading = headings[walk.direction];
  if (!heading || ![walk.x, walk.y, walk.count].every(Number.isInteger) || walk.count < 1) {
    throw new Error("its second line should be E, N or SW, then x, y and a count of at least 1");
  }
  const end = { x: walk.x + (walk.count - 1) * heading.x, y: walk.y + (walk.count - 1) * heading.y };
  return { direction: walk.direction, x: walk.x, y: walk.y, count: walk.count, width, height, end };
}

export function gridOf({ files, input }: Case): Grid {
  const text = files[input[0]?.trim() ?? ""];
  if (text === undefined) throw new Error("its first line should name a file in the case's folder");
  return parseGrid(text);
}

export function caseOf(name: string, grid: Grid, { direction, x, y, count }: Walk): Case {
  const rows = grid.map((row) => row.join(""));
  return { files: { [name]: `${rows.join("\n")}\n\n` }, input: [name, `${direction} ${x} ${y} ${count}`] };
}

export function sceneOf(kase: Case): Scene {
  const grid = gridOf(kase);
  return sceneFor(parseWalk(kase.input[1] ?? ""), grid[0]?.length ?? 0, grid.length);
}

export function kindOf({ x, y, count, end, width, height }: Scene): Kind {
  if (x < 0 || y < 0) return "negative";
  if (x >= width || y >= height) return "beyond";
  if (end.x < 0 || end.y < 0) return "negative";
  if (end.x >= width || end.y >= height) return "leaves";
  if (width === 1 || height === 1) return "thin";
  const touches =
    Math.min(x, y, end.x, end.y) === 0 || Math.max(x, end.x) === width - 1 || Math.max(y, end.y) === height - 1;
  if (Math.max(width, height) > 9) return touches ? "edge" : "large";
  if (touches) return "edge";
  return count === 1 ? "single" : "inside";
}

export function groupOf(kase: Case): string {
  const scene = sceneOf(kase);
  const direction = Object.entries(directions).find(([, command]) => command === scene.direction)?.[0];
  return `${direction}-${kindOf(scene)}`;
}

type Shape = "wide" | "tall" | "square";
type Wish = (scene: Scene) => boolean;
const any: Wish = () => true;
const moves: Wish = ({ count }) => count > 1;

/** What each kind's cases should include, since chance alone would often miss an edge. */
const wishes: Record<Kind, Wish[]> = {
  inside: [any, any, any, any, any, ({ x, y }) => x !== y],
  edge: [
    (scene) => moves(scene) && Math.min(scene.x, scene.end.x) === 0,
    (scene) => moves(scene) && Math.min(scene.y, scene.end.y) === 0,
    (scene) => moves(scene) && Math.max(scene.x, scene.end.x) === scene.width - 1,
    (scene) => moves(scene) && Math.max(scene.y, scene.end.y) === scene.height - 1,
    ({ end, width }) => end.x === width - 1,
    ({ end }) => end.x === 0 && end.y === 0,
  ],
  single: [any, any],
  large: [({ x }) => x > 9, ({ y }) => y > 9, ({ count }) => count > 9],
  thin: [moves, moves, any],
  leaves: [
    ({ end, width, height }) => end.x === width || end.y === height,
    ({ end, width, height }) => end.x === width || end.y === height,
    ({ end, width, height }) => end.x === width || end.y === height,
    ({ end, width, height }) => end.x > width || end.y > height,
  ],
  beyond: [
    ({ x, y, width, height }) => y === height && x < width,
    ({ x, y, width, height }) => x === width && y < height,
    ({ x, y, width, height }) => x >= width && y >= height,
  ],
  negative: [
    ({ x, y, end, width, height }) =>
      x === -1 && Math.min(y, end.y) >= 0 && end.x < width && Math.max(y, end.y) < height,
    ({ x, y, end, width, height }) =>
      y === -1 && Math.min(x, end.x) >= 0 && end.y < height && Math.max(x, end.x) < width,
    ({ x, y, width, height }) => Math.min(x, y) < 0 && x < width && y < height,
  ],
};
const walksOffBelowZero: Wish[] = [
  ({ x, end }) => x >= 0 && end.x === -1 && end.y >= 0,
  ({ y, end }) => y >= 0 && end.y === -1 && end.x >= 0,
  ({ x, y, end }) => Math.min(x, y) >= 0 && end.x < 0 && end.y < 0,
];
const shapes: Shape[] = ["wide", "tall", "square"];
export const alphabet = [..."abcdefghijklmnopqrstuvwxyz"];

function sizes(kind: Kind, shape: Shape, size: number): fc.Arbitrary<[number, number]> {
  const [least, most] =
    kind === "large"
      ? [13, 17]
      : kind === "inside"
        ? [4, 6]
        : kind === "single"
          ? [3, 6]
          : kind === "thin"
            ? [1, 1]
            : [Math.min(2, size), 6];
  const shorter = fc.integer({ min: least, max: Math.max(least, Math.min(most, size - 1)) });
  const extra = fc.integer({ min: 1, max: Math.min(3, Math.ceil(size / 3)) });
  return fc
    .tuple(shorter, extra)
    .map(([side, more]) => [side + (shape === "wide" ? more : 0), side + (shape === "tall" ? more : 0)]);
}

/** A walk of the kind that has what is wished for, or failing that any of the kind, starting the search at `pick`. */
function findWalk(
  direction: string,
  kind: Kind,
  wish: Wish,
  [width, height]: [number, number],
  pick: number,
): Scene | undefined {
  const [across, down, counts] = [width + 4, height + 4, Math.max(width, height) + 2];
  const total = across * down * counts;
  let fallback: Scene | undefined;
  // A prime step visits every walk once, in a scattered order.
  for (let visited = 0; visited < total; visited++) {
    const index = (pick + visited * 7919) % total;
    const walk = {
      direction,
      x: (index % across) - 2,
      y: (Math.floor(index / across) % down) - 2,
      count: 1 + Math.floor(index / across / down),
    };
    const scene = sceneFor(walk, width, height);
    if (kindOf(scene) !== kind) continue;
    if (wish(scene)) return scene;
    fallback ??= scene;
  }
  return fallback;
}

function randomCase(direction: string, kind: Kind, wish: Wish, shape: Shape, size: number): fc.Arbitrary<Case> {
  const isOnGrid = kind === "edge";
  return fc
    .tuple(
      sizes(kind, shape, isOnGrid ? Math.max(2, size) : size),
      fc.nat(100_000),
      fc.shuffledSubarray(alphabet, { minLength: 26 }),
    )
    .map(([[width, height], pick, letters]) => {
      const { x, y, count } = findWalk(direction, kind, wish, [width, height], pick) ?? { x: 0, y: 0, count: 1 };
      // Neighbours always differ, and so does every cell of a small grid, so that a wrong walk cannot look right.
      const letterAt = (cell: number): string => letters[(cell + 7 * Math.floor(cell / 26) ** 2) % 26] ?? "a";
      const rows = Array.from({ length: height }, (_, row) =>
        Array.from({ length: width }, (_, column) => letterAt(row * width + column)),
      );
      return caseOf(`grid${(pick % 9) + 1}.txt`, rows, { direction, x, y, count });
    });
}

/** The same walk over few different letters, which shows a program that goes by a letter and not by its place. */
function withRepeats(kase: Case): Case {
  const grid = gridOf(kase);
  const few = grid.flat().slice(0, 2);
  const repeating = grid.map((row, y) => row.map((_, x) => few[((x >> 1) + y) % few.length] ?? "a"));
  return caseOf(kase.input[0] ?? "", repeating, sceneOf(kase));
}

export const groups: Record<string, Group<Habits>> = {};
for (const [name, direction] of Object.entries(directions)) {
  for (const [kind, common] of Object.entries(wishes) as [Kind, Wish[]][]) {
    if (direction === "SW" && kind === "leaves") continue;
    const all = direction === "SW" && kind === "negative" ? [...walksOffBelowZero, ...common] : common;
    groups[`${name}-${kind}`] = {
      random: (size) => all.map((wish, index) => randomCase(direction, kind, wish, shapes[index % 3] ?? "wide", size)),
    };
  }
  groups[`${name}-repeats`] = {
    random: (size) => shapes.map((shape) => randomCase(direction, "inside", moves, shape, size).map(withRepeats)),
  };
}
