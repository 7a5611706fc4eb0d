import { expect, test } from "vitest";
import { assignmentOf, doubler } from "../support/assignments.js";
import { checkInProcess, gradeInProcess } from "../support/in-process.js";

const costs = "costs: { wording: 5, extra-output: 6, number-format: 7, spacing: 8 }\n";
const inputs = [3, 4, 9, 10, 25];
const casesOf = (right) => Object.fromEntries(inputs.map((n) => [`n${n}`, [`${n}\n`, `${right(n)}\n`]]));
const programOf = (print) => async (io) => io.print(print(Number(await io.readLine())));
const resultOf = (right, own) => checkInProcess(assignmentOf(casesOf(right), costs), programOf(own));

test.each([
  ["one decimal for two", (n) => (n / 7).toFixed(2), (n) => (n / 7).toFixed(1)],
  ["two decimals for six", (n) => (n / 7).toFixed(6), (n) => (n / 7).toFixed(2)],
  ["the opposite sign", (n) => `${n} < ${n * n}`, (n) => `${n} > ${n * n}`],
  ["the opposite word", (n) => `The latest is ${n * n}`, (n) => `The earliest is ${n * n}`],
  ["a word that is turned by its prefix", (n) => `${n * n} rows are sorted`, (n) => `${n * n} rows are unsorted`],
])("%s is a wrong answer", async (_, right, own) => {
  expect((await resultOf(right, own)).score).toBe(0);
});

test.each([
  ["with its thousands marked", (n) => `Cost ${n * 1e6}.50`, (n) => `Cost ${n},000,000.50`, 93],
  ["without its thousands marked", (n) => `Cost ${n},250`, (n) => `Cost ${n}250`, 93],
  ["with a decimal comma", (n) => `Cost ${n}.75`, (n) => `Cost ${n},75`, 93],
  ["with its thousands marked, and wrong", (n) => `Cost ${n}250`, (n) => `Cost ${n},251`, 0],
])("a number %s", async (_, right, own, score) => {
  expect((await resultOf(right, own)).score).toBe(score);
});

test("other words go to a person, once for all who use them, and a misspelling does not", async () => {
  const labelled = (word) => programOf((n) => `${word}: ${n * n}`);
  const { by } = await gradeInProcess(
    assignmentOf(
      casesOf((n) => `Area: ${n * n}`),
      costs,
    ),
    { "a.js": doubler, "b.js": doubler, "typo.js": doubler },
    { a: labelled("Volume"), b: labelled("Volume"), typo: labelled("Aera") },
  );
  expect([by.a.score, by.a.review, by.a.signature]).toEqual([
    95,
    [expect.stringContaining("`Volume` for `Area`")],
    by.b.signature,
  ]);
  expect(by.a.findings[0].message).not.toContain("answers themselves");
  expect([by.typo.score, by.typo.review]).toEqual([95, []]);
});

test.each([
  ["a verdict", (n) => `${n * n}`, (n) => `${n * n}\nWRONG: the list was changed`, 0],
  ["a missing verdict", (n) => `${n * n}\nAll good`, (n) => `${n * n}`, 0],
  ["None", (n) => `${n * n}`, (n) => `${n * n}\nNone`, 0],
  ["the brackets of another type", (n) => `[${n * n}]`, (n) => `(${n * n})`, 0],
  ["the student's own debug line", (n) => `${n * n}`, (n) => `got here\n${n * n}`, 94],
])("under a driver, %s scores as it should", async (_, right, own, score) => {
  const driver = 'import m\nprint(m.f(input()))\nprint("All good" if m.same else "WRONG: the list was changed")\n';
  const assignment = assignmentOf(casesOf(right), `${costs}cases: { "*": { driver: run.py } }`, {
    "files/run.py": driver,
  });
  const { by } = await gradeInProcess(assignment, { "m.py": 'def f(n):\n    print("got here")\n' }, programOf(own));
  expect(by.m.score).toBe(score);
});

const baskets = [
  [4, 7],
  [1, 2, 8],
  [9, 9],
  [5, 3, 6, 2],
];
const usual = { count: "Items? ", item: () => "Weight? ", label: "Load" };
const shopper =
  ({ count, item, label, extra = 0 }) =>
  async (io) => {
    io.write(count);
    let total = extra;
    for (let at = 1, last = Number(await io.readLine()); at <= last; at++) {
      io.write(item(at));
      total += Number(await io.readLine());
    }
    io.print(`${label}: ${total}`);
  };
function shopResult(right, own) {
  const { count, item, label } = { ...usual, ...right };
  const cases = baskets.map((weights, at) => [
    `t${at}`,
    [
      `${[weights.length, ...weights].join("\n")}\n`,
      `${count}${weights.map((_, index) => item(index + 1)).join("")}${label}: ${weights.reduce((a, b) => a + b)}\n`,
    ],
  ]);
  return checkInProcess(assignmentOf(Object.fromEntries(cases), costs), shopper({ ...usual, ...own }));
}

test.each([
  ["reworded", {}, { count: "How many: ", item: () => "Next weight in kg: " }, 95],
  ["left out", {}, { count: "", item: () => "" }, 95],
  ["all alike", {}, { count: "> ", item: () => "> " }, 95],
  ["on lines of their own", {}, { count: "Enter a count:\n", item: () => "Enter one:\n" }, 95],
  ["not numbered", { item: (at) => `Weight of item ${at}: ` }, { item: () => "Next: " }, 95],
  ["reworded beside a misspelt label", {}, { item: () => "Next weight in kg: ", label: "Laod" }, 95],
  ["reworded beside a wrong answer", {}, { item: () => "Next weight in kg: ", extra: 1 }, 0],
  ["without the line break that Enter supplies", { count: "Items? \n", item: () => "Weight? \n" }, {}, 100],
])("prompts that are %s", async (_, right, own, score) => {
  const result = await shopResult(right, own);
  expect(result.score).toBe(score);
  if (score > 0) expect(result.review).toEqual([]);
});

test("an answer within a prompt must be given", async () => {
  const verdict = (n) => (n > 5 ? "Too high. Again? " : "Too low. Again? ");
  const cases = Object.fromEntries(inputs.map((n) => [`n${n}`, [`${n}\nno\n`, `Guess? ${verdict(n)}Bye ${n}\n`]]));
  const guesser = (say) => async (io) => {
    io.write("Guess? ");
    const n = Number(await io.readLine());
    io.write(say(n));
    await io.readLine();
    io.print(`Bye ${n}`);
  };
  for (const say of [() => "Again? ", (n) => verdict(10 - n), (n) => (n > 5 ? "Too small: " : "Too big: ")])
    expect((await checkInProcess(assignmentOf(cases, costs), guesser(say))).score).toBe(0);
});

const till = (choice, amount) => async (io) => {
  for (let total = 0; ; ) {
    io.write(choice);
    const wish = await io.readLine();
    if (wish === "q") return;
    if (wish === "s") io.print(`Held ${total}`);
    else {
      io.write(amount);
      total += Number(await io.readLine());
    }
  }
};

test.each([
  ["", ""],
  ["> ", "> "],
  ["What now? ", ""],
])("a menu whose prompts are %j and %j is charged once", async (choice, amount) => {
  const cases = {
    a: ["a\n4\ns\nq\n", "Pick: Coins: Pick: Held 4\nPick: "],
    b: ["s\na\n2\na\n7\ns\nq\n", "Pick: Held 0\nPick: Coins: Pick: Coins: Pick: Held 9\nPick: "],
    c: ["a\n1\ns\na\n5\ns\nq\n", "Pick: Coins: Pick: Held 1\nPick: Coins: Pick: Held 6\nPick: "],
  };
  expect((await checkInProcess(assignmentOf(cases, costs), till(choice, amount))).score).toBe(95);
});

test("a prompt that is added before a drawing is extra output, and nothing else", async () => {
  const bar = (n) => `${"#".repeat(n)}\n${"#".repeat(n)}`;
  const result = await checkInProcess(assignmentOf(casesOf(bar), `compare: lines\n${costs}`), async (io) => {
    io.write("Len? ");
    io.print(bar(Number(await io.readLine())));
  });
  expect(result.score).toBe(94);
});

test("a debug line beside a driver's one verdict is charged once", async () => {
  const assignment = assignmentOf(
    casesOf(() => "PASSED"),
    `${costs}cases: { "*": { driver: run.py } }`,
    {
      "files/run.py": 'import m\nprint("PASSED" if m.f(input()) else "FAILED")\n',
    },
  );
  const source = 'def f(n):\n    print("working")\n';
  const programs = { right: programOf(() => "working\nPASSED"), wrong: programOf(() => "working\nFAILED") };
  const { by } = await gradeInProcess(assignment, { "right/m.py": source, "wrong/m.py": source }, programs);
  expect([by.right.score, by.wrong.score]).toEqual([94, 0]);
});
