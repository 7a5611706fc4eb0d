import { describe, expect, test } from "vitest";
import { asStudent } from "../../src/3-observe/in-process.js";
import { exam, habits, transposed } from "../support/exam.js";
import { bench } from "../support/in-process.js";
import { lostItems, namesOf } from "../support/results.js";

const { score } = await bench("grid-exam");
const graded = (changes) => score(asStudent(exam(changes)));

const pause = (prompt) => async (ask) => (await ask(prompt)) !== undefined;
const answers = (prompt, word) => async (ask) => (await ask(prompt)) === word;
const apart = (first, second) => async (ask) => [Number(await ask(first)), Number(await ask(second))];
const yThenX = (first, second) => async (ask) => (await apart(first, second)(ask)).reverse();
const untilOne = async (ask, prompt, again) => {
  let value = await ask(prompt);
  while (value.length !== 1) value = await ask(again);
  return value;
};
const spotFirst = async (ask, spot) => {
  const where = await spot();
  return [await untilOne(ask, "What goes there? ", "Just 1 character please: "), ...where];
};
const lines = (rows) => rows.join("\n");
const ruler = (grid, gap = " ") => grid[0].map((_, x) => x).join(gap);

const freedoms = {
  "a pause at the start and after each action": {
    start: pause("Welcome! Press Enter to begin"),
    goesOn: pause("\nPress Enter to continue..."),
  },
  "a pause with no prompt": { goesOn: pause("") },
  "asks for a name and for the file": {
    start: async (ask) => {
      await ask("Your name? ");
      while ((await ask("Which file? ")) !== "test.txt");
    },
  },
  "questions in Portuguese": {
    goesOn: answers("Deseja continuar? (s/n) ", "s"),
    replaces: (ask, old) => answers(`Já existe ${old}. Substituir? (s/n) `, "s")(ask),
    quits: answers("Sair mesmo? (s/n) ", "s"),
  },
  "questions with no English and no n": {
    goesOn: answers("Lopetetaanko? k/e: ", "e"),
    replaces: answers("Korvataanko? k/e: ", "k"),
  },
  "a question that wants no, and one that wants a number": {
    goesOn: answers("Do you want to stop? [yes or no] ", "no"),
    replaces: answers("Type 1 to overwrite or 2 to keep it: ", "1"),
  },
  "the spot first, X and Y apart, and a question in between": {
    spot: apart("X: ", "Y: "),
    add: async (ask, spot, grid) => {
      const [x, y] = await spot();
      if (grid[y][x] !== "-" && (await ask(`${grid[y][x]} is there. Replace? (y/n) `)) !== "y") return ["", x, y];
      return [await untilOne(ask, "Value: ", "Too long! "), x, y];
    },
  },
  "X and Y apart, each read as far as it is a number": {
    spot: async (ask) => [await ask("x = "), await ask("y = ")].map((typed) => Number.parseInt(typed, 10) || 0),
    goesOn: pause("-- a key --"),
  },
  "a comma between X and Y": { spot: async (ask) => (await ask("Spot as x,y: ")).split(",").map(Number) },
  "the row first, and says so": { spot: yThenX("Enter the row: ", "Enter the column: ") },
  "one prompt for everything": {
    menu: () => "1 look 2 add 3 print 4 count\nInput: ",
    spot: apart("x\nInput: ", "y\nInput: "),
    add: async (ask, spot) => [await untilOne(ask, "value\nInput: ", "shorter\nInput: "), ...(await spot())],
    counted: (ask) => ask("value\nInput: "),
  },
  "no prompts, and bare answers": {
    menu: () => "",
    spot: apart("", ""),
    add: async (ask, spot) => [await untilOne(ask, "", ""), ...(await spot())],
    counted: (ask) => ask(""),
    valueText: (grid, x, y) => grid[y][x],
    countText: String,
  },
  "the menu once, then a bare prompt": { menu: (turn) => (turn === 0 ? "1=look 2=add 3=print 4=count\n> " : "> ") },
  "a menu that changes its words": {
    menu: (turn) => ["What first? ", "And now? ", "Anything else? ", "Next choice: "][turn % 4],
  },
  "the grid before every menu, and bare answers": {
    menu: (_, grid) => `${habits.picture(grid)}\nChoice: `,
    valueText: (grid, x, y) => grid[y][x],
    countText: String,
  },
  "labels, a box and colour": {
    picture: (grid) => {
      const rule = `   +${"---+".repeat(grid[0].length)}`;
      const rows = grid.flatMap((row, y) => [
        `${y} | ${row.map((cell) => `\x1b[32m${cell}\x1b[0m`).join(" | ")} |`,
        rule,
      ]);
      return lines([`\x1b[2J\x1b[Hy\\x ${ruler(grid, "   ")}`, rule, ...rows]);
    },
  },
  "no spacing, between rules of dashes": {
    picture: (grid) => lines([grid[0].map(() => "-"), ...grid, grid[0].map(() => "-")].map((row) => row.join(""))),
    menu: () => "MENU\n--------\n1 look 2 add 3 print 4 count\n--------\n",
  },
  "column numbers only, above and below": {
    picture: (grid) => lines([ruler(grid), habits.picture(grid), ruler(grid)]),
  },
  "a menu without words, under an unspaced grid": {
    picture: (grid) => lines(grid.map((row) => row.join(""))),
    menu: () => "1/2/3/4? ",
    valueText: (grid, x, y) => grid[y][x],
    countText: String,
  },
  "a menu full of dashes and digits": { menu: () => "1 - voir, 2 - poser, 3 - tout, 4 - compter, 5 - fin\nChoix: " },
  "labels with a letter": { picture: (grid) => lines(grid.map((row, y) => `y${y}\t${row.join("\t")}`)) },
  "a list of lists": { picture: (grid) => `[${grid.map((row) => `[${row.join(", ")}]`).join(",\n ")}]` },
  "debug lines everywhere": {
    loaded: (io, words) => io.print(words.join(" ")),
    valueText: (grid, x, y) => `x=${x} y=${y}\n${grid.length}\nvalue is ${grid[y][x]}`,
    countText: (count, value) =>
      lines([...Array.from({ length: count }, (_, at) => `n ${at + 1}`), `${value}: ${count}`]),
  },
  "the grid after each line of the file": { loaded: (io, _, grid) => io.print(`${habits.picture(grid)}\n`) },
  "sentences of its own, in German": {
    valueText: (grid, x, y) =>
      grid[y][x] === "-" ? `Feld ${x}/${y} ist leer` : `Bei ${x}/${y} steht '${grid[y][x]}'.`,
    countText: (count, value) =>
      ["Leider nie", "Genau einmal"][count] ?? `${value} kommt ${count}-mal in 64 Feldern vor`,
  },
};

test.each(Object.entries(freedoms))("a correct exam: %s", async (_, changes) => {
  const { score: points, checks } = await graded(changes);
  expect([checks.find(({ verdict }) => verdict !== "passed"), points]).toEqual([undefined, 100]);
});

describe("a wrong exam that takes freedoms too", () => {
  const pausing = { ...freedoms["labels, a box and colour"], goesOn: pause("Weiter mit Enter"), add: spotFirst };

  test.each([
    ["transposed", { picture: (grid) => pausing.picture(transposed(grid)) }],
    ["input-swapped", { spot: yThenX("X: ", "Y: ") }],
    ["shared-rows", { newGrid: (width, height) => new Array(height).fill(new Array(width).fill("-")) }],
  ])("is named %s", async (id, changes) => {
    const result = await graded({ ...pausing, ...changes });
    expect([namesOf(result), lostItems(result).length]).toEqual([[id], 1]);
  });
});

test.each([
  ["two values", { valueText: (grid, x, y) => `Maybe ${grid[x]?.[y] ?? "-"}\nOr else ${grid[y][x]}` }, ["query"]],
  ["two counts", { countText: (count) => `Maybe ${count + 1}\nOr else ${count}` }, ["count"]],
  [
    "the grid both ways round",
    { picture: (grid) => `${habits.picture(transposed(grid))}\nor perhaps\n${habits.picture(grid)}` },
    ["load", "orientation", "print"],
  ],
])("offering %s fails", async (_, changes, lost) => {
  expect(lostItems(await graded(changes))).toEqual(lost);
});
