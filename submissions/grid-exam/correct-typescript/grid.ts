import * as fs from "node:fs";
import * as readline from "node:readline";

type Grid = string[][];

const reader = readline.createInterface({ input: process.stdin });
const lines = reader[Symbol.asyncIterator]();

async function ask(prompt: string): Promise<string> {
  process.stdout.write(prompt);
  const line = await lines.next();
  return line.done ? "" : line.value.trim();
}

async function askSpot(): Promise<[number, number]> {
  const x = Number(await ask("x: "));
  const y = Number(await ask("y: "));
  return [x, y];
}

function load(path: string): Grid {
  const words: string[] = fs.readFileSync(path, "utf8").trim().split(/\s+/);
  const width = Number(words[0]);
  const height = Number(words[1]);
  const grid: Grid = Array.from({ length: height }, () => Array(width).fill("-"));
  for (let i = 2; i < words.length; i += 3) {
    grid[Number(words[i + 2])][Number(words[i + 1])] = words[i];
  }
  return grid;
}

function show(grid: Grid): void {
  console.log("Your grid");
  for (const row of grid) console.log(row.join(" "));
}

async function main(): Promise<void> {
  const grid = load("test.txt");
  show(grid);
  while (true) {
    console.log("\n1. Read\n2. Write\n3. Print\n4. Count\nAnything else quits");
    const choice = await ask("Option: ");
    if (choice === "1") {
      const [x, y] = await askSpot();
      console.log(`The value at ${x},${y} is ${grid[y][x]}`);
    } else if (choice === "2") {
      let value = await ask("New value: ");
      while (value.length > 1) value = await ask("Too long. Enter one character: ");
      const [x, y] = await askSpot();
      grid[y][x] = value;
    } else if (choice === "3") {
      show(grid);
    } else if (choice === "4") {
      const value = await ask("Value to count: ");
      console.log(`Occurrences of ${value}: ${grid.flat().filter((cell) => cell === value).length}`);
    } else {
      break;
    }
  }
  console.log("Bye.");
  reader.close();
}

main();
