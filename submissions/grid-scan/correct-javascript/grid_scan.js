// Collects letters along a straight walk through a grid.
const fs = require("node:fs");

const STEPS = { E: [1, 0], N: [0, 1], SW: [-1, -1] };

function main() {
  const [filename, command] = fs.readFileSync(0, "utf8").split(/\r?\n/);
  const grid = fs
    .readFileSync(filename, "utf8")
    .trim()
    .split(/\s+/)
    .map((row) => [...row]);
  const [direction, ...numbers] = command.trim().split(/\s+/);
  const [x, y, count] = numbers.map(Number);
  const [dx, dy] = STEPS[direction];

  let letters = "";
  for (let i = 0; i < count; i++) {
    const row = grid[grid.length - 1 - (y + i * dy)];
    const col = x + i * dx;
    if (row === undefined || row[col] === undefined) {
      console.log(
        `ERROR: Could not collect ${count} letters, starting at (${x},${y}), because it fell off of the grid.`,
      );
      return;
    }
    letters += row[col];
    row[col] = ".";
  }

  console.log(letters);
  console.log();
  for (const row of grid) console.log(row.join(""));
}

main();
