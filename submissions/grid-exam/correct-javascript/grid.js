const fs = require("node:fs");
const readline = require("node:readline");

const reader = readline.createInterface({ input: process.stdin });
const lines = reader[Symbol.asyncIterator]();

async function ask(prompt) {
  console.log(prompt);
  const { value = "" } = await lines.next();
  return value.trim();
}

function load(path) {
  const [size, ...entries] = fs.readFileSync(path, "utf8").trim().split("\n");
  const [width, height] = size.trim().split(/\s+/).map(Number);
  const grid = Array.from({ length: height }, () => Array(width).fill("-"));
  for (const entry of entries) {
    const [value, x, y] = entry.trim().split(/\s+/);
    grid[y][x] = value;
  }
  return grid;
}

function show(grid) {
  for (const row of grid) console.log(row.join(" "));
}

async function main() {
  const grid = load("test.txt");
  show(grid);
  while (true) {
    const choice = await ask("Type 1 to look, 2 to add, 3 to print, 4 to count, or anything else to stop.");
    if (choice === "1") {
      const [x, y] = (await ask("Which spot? Type x and y.")).split(/\s+/);
      console.log(grid[y][x] === "-" ? "That spot is empty." : `You found ${grid[y][x]} there.`);
    } else if (choice === "2") {
      const [value, x, y] = (await ask("Type the value, x and y on one line.")).split(/\s+/);
      if (value.length === 1) grid[y][x] = value;
      else console.log("The value must be one character.");
    } else if (choice === "3") {
      show(grid);
    } else if (choice === "4") {
      const value = await ask("Count which value?");
      console.log(`The grid has ${grid.flat().filter((cell) => cell === value).length} of those.`);
    } else {
      break;
    }
  }
  reader.close();
}

main();
