// A student's answer to the exam, in words other than the reference's. Each habit can be replaced.
import { unpredictable } from "../../src/model/answers.js";

export const transposed = (grid) => grid[0].map((_, x) => grid.map((row) => row[x]));

export const habits = {
  start: async () => {},
  newGrid: (width, height) => Array.from({ length: height }, () => new Array(width).fill("-")),
  loaded: () => {},
  picture: (grid) => grid.map((row) => row.join(" ")).join("\n"),
  shownAgain: (grid) => grid,
  menu: () => "1 look, 2 add, 3 print, 4 count\n>>",
  spot: async (ask) => (await ask("x from 0 and 4, y from 0 and 4: ")).trim().split(/\s+/).map(Number),
  valueText: (grid, x, y) => `${grid[y][x]} is at spot ${x} ${y}`,
  add: async (ask, spot) => [(await ask("Value: "))[0], ...(await spot())],
  replaces: async () => true,
  counted: (ask) => ask("Option 4, which value? "),
  matches: (cell, value) => cell === value,
  countText: (count, value) => `We found ${count} of ${value}`,
  goesOn: async () => true,
  quits: async () => true,
};

export const exam = (changes) => async (io) => {
  const own = { ...habits, ...changes };
  const ask = (prompt) => {
    io.write(prompt);
    return io.readLine();
  };
  await own.start(ask);
  const [width, height, ...words] = io.readFile("test.txt").trim().split(/\s+/);
  const grid = own.newGrid(Number(width), Number(height));
  for (let at = 0; at < words.length; at += 3) {
    grid[words[at + 2]][words[at + 1]] = words[at];
    own.loaded(io, words.slice(at, at + 3), grid);
  }
  const atFirst = structuredClone(grid);
  const onGrid = (x, y) => (grid[y]?.[x] === undefined ? unpredictable() : [x, y]);
  const spot = async () => onGrid(...(await own.spot(ask)));

  io.print(own.picture(grid));
  for (let turn = 0; turn === 0 || (await own.goesOn(ask)); turn++) {
    const choice = await ask(own.menu(turn, grid));
    if (choice === "1") {
      io.print(own.valueText(grid, ...(await spot()), atFirst));
    } else if (choice === "2") {
      const [value, x, y] = await own.add(ask, spot, grid);
      onGrid(x, y);
      if (value && (grid[y][x] === "-" || (await own.replaces(ask, grid[y][x])))) grid[y][x] = value;
    } else if (choice === "3") {
      io.print(own.picture(own.shownAgain(grid, atFirst)));
    } else if (choice === "4") {
      const value = await own.counted(ask);
      io.print(own.countText(grid.flat().filter((cell) => own.matches(cell, value)).length, value));
    } else if (await own.quits(ask)) {
      return;
    }
  }
};
