import type { Grid } from "../model/answers.js";

export interface Orientation {
  id: string;
  title: string;
  message: string;
  apply(grid: Grid): Grid;
}

const transpose = (grid: Grid): Grid => (grid[0] ?? []).map((_, column) => grid.map((row) => row[column] ?? ""));
export const upsideDown = (grid: Grid): Grid => grid.toReversed();
const mirrored = (grid: Grid): Grid => grid.map((row) => row.toReversed());

/** The seven wrong ways round, the likeliest first. */
export const orientations: Orientation[] = [
  {
    id: "transposed",
    title: "The grid is transposed",
    message:
      "Your grid is printed transposed: each row comes out as a column. " +
      "Check which of your two indexes runs across a line, and which runs down.",
    apply: transpose,
  },
  {
    id: "flipped-vertically",
    title: "The grid is upside down",
    message: "Your grid is printed upside down. Check which row your printing starts with.",
    apply: upsideDown,
  },
  {
    id: "flipped-horizontally",
    title: "The grid is mirrored",
    message: "Your grid is printed as in a mirror, right to left. Check which cell each printed row starts with.",
    apply: mirrored,
  },
  {
    id: "rotated-180",
    title: "The grid is turned half way round",
    message: "Your grid is printed turned half way round. Check the direction of both of your printing loops.",
    apply: (grid) => upsideDown(mirrored(grid)),
  },
  {
    id: "rotated-90",
    title: "The grid is turned clockwise",
    message:
      "Your grid is printed turned a quarter clockwise. " +
      "Check which index runs across a printed line, and in which direction.",
    apply: (grid) => transpose(upsideDown(grid)),
  },
  {
    id: "rotated-270",
    title: "The grid is turned anticlockwise",
    message:
      "Your grid is printed turned a quarter anticlockwise. " +
      "Check which index runs down the page, and in which direction.",
    apply: (grid) => upsideDown(transpose(grid)),
  },
  {
    id: "anti-transposed",
    title: "The grid is transposed and backwards",
    message:
      "Your grid is printed with rows and columns exchanged, and both running backwards. " +
      "Check the order of your two indexes and the direction of both loops.",
    apply: (grid) => transpose(upsideDown(mirrored(grid))),
  },
];
