// Reads "ROWS COLUMNS" and then a grid of numbers, and prints the sum of each row.
import { readFileSync } from "node:fs";

const [, ...rows] = readFileSync(0, "utf8").trim().split("\n");
for (const row of rows) console.log(row.split(" ").reduce((sum, cell) => sum + Number(cell), 0));
