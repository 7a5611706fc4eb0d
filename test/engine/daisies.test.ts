import { expect, test } from "vitest";
import { asStudent } from "../../src/3-observe/in-process.js";
import { unpredictable } from "../../src/model/answers.js";
import { bench } from "../support/in-process.js";
import { lostItems, namesOf } from "../support/results.js";

const { score, having, loaded } = await bench("daisies");
const { plant, findMost, gatheringMessage } = loaded.reference.steps;

const isBad = (index) => !(index >= 0 && index < 10);
async function index(ask, name, again = `No. ${name}: `) {
  let typed = Number(await ask(`${name}: `));
  while (isBad(typed)) typed = Number(await ask(again));
  return typed;
}
const habits = {
  spot: async (ask) => [await index(ask, "Row"), await index(ask, "Column")],
  agrees: async () => true,
  most: (count, row, col) => `${count} at ${row}, ${col}`,
  afterTurn: async () => {},
};

const daisies = (changes) => async (io) => {
  const own = { ...habits, ...changes };
  const ask = (prompt) => {
    io.write(prompt);
    return io.readLine();
  };
  const field = plant();
  for (let total = 0; ; await own.afterTurn(ask, total)) {
    io.print(`${field.map((row) => row.join(" ")).join("\n")}\nTotal: ${total} (${gatheringMessage(total)})`);
    const command = (await ask("G, M or Q? ")).toLowerCase();
    const most = findMost(field);
    if (command === "m") io.print(own.most(field[most.row][most.col], most.row, most.col, field));
    else if (command === "q") return;
    if (command !== "g") continue;
    const [row, col] = await own.spot(ask);
    const taken = Math.floor(((field[row]?.[col] ?? unpredictable()) * 4) / 5);
    if (!(await own.agrees(ask, taken))) continue;
    field[row][col] -= taken;
    total += taken;
  }
};

test.each([
  [
    "pauses, confirms, and has debug lines",
    {
      agrees: async (ask, taken) => (await ask(`Take ${taken}? (y/n) `)) === "y",
      afterTurn: (ask) => ask("Press Enter"),
      most: (count, row, col) => `best so far 0 0\nbest so far 1 7\nThe most is ${count}\nrow ${row}\ncolumn ${col}`,
    },
    [],
  ],
  [
    "reads both numbers and then checks each",
    {
      async spot(ask) {
        let [row, col] = [Number(await ask("Row: ")), Number(await ask("Column: "))];
        while (isBad(row)) row = Number(await ask("That row is outside. Another: "));
        while (isBad(col)) col = Number(await ask("That column is outside. Another one: "));
        return [row, col];
      },
      afterTurn: async (ask, total) => total >= 2000 && ask("You have plenty. Go on? y/n "),
    },
    [],
  ],
  [
    "asks again, and then uses the bad row",
    {
      async spot(ask) {
        const row = Number(await ask("Row: "));
        if (isBad(row)) await index(ask, "No. Row");
        return [row, await index(ask, "Column")];
      },
    },
    ["bounds"],
  ],
  [
    "takes a corrected column for the row too",
    {
      async spot(ask) {
        const [row, col] = [await index(ask, "Row"), Number(await ask("Column: "))];
        return isBad(col) ? new Array(2).fill(await index(ask, "No. Column")) : [row, col];
      },
    },
    ["bounds"],
  ],
  ["offers the spot both ways round", { most: (_, row, col) => `Maybe ${col} ${row}\nOr else ${row} ${col}` }, ["max"]],
  [
    "shows the count of the mirrored spot",
    { most: (_, row, col, field) => habits.most(field[col][row] + 11, row, col) },
    ["max"],
  ],
])("a program that %s", async (_, changes, lost) => {
  const result = await score(asStudent(daisies(changes)));
  expect([lostItems(result), namesOf(result)]).toEqual([lost, []]);
});

test("asking again only once is named once, though both numbers are bad", async () => {
  const once = async (ask, name) => {
    const typed = Number(await ask(`${name}: `));
    return isBad(typed) ? Number(await ask(`Wrong. The ${name} once more: `)) : typed;
  };
  const result = await score(
    asStudent(daisies({ spot: async (ask) => [await once(ask, "row"), await once(ask, "col")] })),
  );
  expect([result.score, namesOf(result)]).toEqual([90, ["bounds-no-loop"]]);
});

test("a limit that is off by one is named, though both numbers are asked again in the same words", async () => {
  const short = async (ask, name) => {
    let typed = Number(await ask(`${name}: `));
    while (isBad(typed) || typed === 9) typed = Number(await ask("Try again: "));
    return typed;
  };
  const result = await score(
    asStudent(daisies({ spot: async (ask) => [await short(ask, "Row"), await short(ask, "Col")] })),
  );
  expect([result.score, namesOf(result)]).toEqual([92, ["bounds-off-by-one"]]);
});

test("a program that only echoes is not credited with asking again", async () => {
  const echo = async (io) => {
    for (;;) io.print(await io.readLine());
  };
  const { items } = await score(asStudent(echo));
  expect(items.find(({ id }) => id === "bounds").score).toBe(0);
});

test("messages are judged at the same totals on every field", async () => {
  const judged = async () => {
    const totals = [];
    const { probe, groups } = loaded.assignment;
    const program = asStudent(daisies({}));
    for await (const { kase } of groups.totals.explore(program, await probe(program)))
      totals.push(Number.parseInt(kase.given, 10));
    return totals.sort((a, b) => a - b);
  };
  expect(await judged()).toEqual(await judged());
});

test("a search that fails by the count is caught, and not said to skip spots", async () => {
  const below500 = (field) => findMost(field.map((row) => row.map((count) => count % 500)));
  const result = await having(() => ({ findMost: below500 }));
  expect([result.score, namesOf(result)]).toEqual([70, []]);
});
