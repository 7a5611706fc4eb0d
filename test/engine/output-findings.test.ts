import { expect, test } from "vitest";
import { forStudent } from "../../src/7-publish/formats/student-view.js";
import { feedbackText } from "../../src/7-publish/formats/text/feedback.js";
import { assignmentOf, doubler } from "../support/assignments.js";
import { checkInProcess, gradeInProcess } from "../support/in-process.js";

const costs = "costs: { wording: 5, extra-output: 6, number-format: 7, spacing: 8, orientation: 10 }\n";
const inputs = [3, 4, 9, 10, 25];

/** An assignment whose tests type one number each, and expect what `right` makes of it. */
const assignmentFor = (right, yaml = costs, values = inputs) =>
  assignmentOf(Object.fromEntries(values.map((n) => [`n${n}`, [`${n}\n`, `${right(n)}\n`]])), yaml);
const programOf = (print) => async (io) => io.print(print(Number(await io.readLine())));
const resultOf = (right, own, yaml) => checkInProcess(assignmentFor(right, yaml), programOf(own));
const charged = ({ findings }) => findings.filter(({ cost }) => cost > 0).map(({ id }) => id);

const report = (n) => `Height: ${n}, half: ${(n / 2).toFixed(2)}\nDone`;
const parity = (n) => (n % 2 ? "no" : "yes");
const sentence = (n) => `${n} is ${n % 2 ? "not " : ""}even`;
const upTo = (n, from = 1) => Array.from({ length: n + 1 - from }, (_, at) => at + from);
const stairs = (n, row) => upTo(n).map(row).join("\n");
const lines = `compare: lines\n${costs}`;

test.each([
  [
    "a misspelt word",
    report,
    (n) => report(n).replace("Height", "Hight"),
    ["wording"],
    95,
    "`Hight` where `Height` is expected, in all 5 tests",
  ],
  ["a missing comma", report, (n) => report(n).replace(",", ""), ["wording"], 95, "leave out `,`"],
  [
    "a missing line that is always the same",
    report,
    (n) => report(n).replace("\nDone", ""),
    ["wording"],
    95,
    "leave out `Done`",
  ],
  ["capitals in an answer", parity, (n) => parity(n).toUpperCase(), ["wording"], 95, "`NO` where `no`"],
  [
    "a prompt that holds an answer by chance",
    (n) => n,
    (n) => `Type 3 digits: ${n}`,
    ["extra-output"],
    94,
    "`Type 3 digits:`",
  ],
  ["a debug line", report, (n) => `got ${n * 7}\n${report(n)}`, ["extra-output"], 94, "`got …`"],
  [
    "more decimals",
    report,
    (n) => report(n).replace(/\.\d\d/, "$&0000"),
    ["number-format"],
    93,
    "`1.500000` for `1.50`",
  ],
  ["no trailing zeros", report, (n) => `Height: ${n}, half: ${n / 2}\nDone`, ["number-format"], 93, "`1.5` for `1.50`"],
  ["one line for two", report, (n) => report(n).replace("\n", " "), ["spacing"], 92, "leave out a line break"],
  ["an added empty line", report, (n) => report(n).replace("\n", "\n\n"), ["spacing"], 92, "an empty line"],
  [
    "two faults of form",
    report,
    (n) => `Height? ${report(n).replace("half", "Half")}`,
    ["wording"],
    undefined,
    "`Half`",
  ],
  [
    "a prompt for each of a varying number of values",
    (n) => n * n,
    (n) =>
      `How many? ${upTo(n)
        .map((at) => `Number ${at}: `)
        .join("")}${n * n}`,
    ["extra-output"],
    94,
    "`How many?`",
  ],
  [
    "a fault in an error message",
    (n) => (n < 5 ? "Too small" : n),
    (n) => (n < 5 ? "too small!" : n * 1),
    ["wording"],
    95,
    "`too` where `Too`",
  ],
  [
    "another label, where one test has none",
    (n) => (n < 4 ? "Too small" : `The area is ${n * n}`),
    (n) => (n < 4 ? "Too small" : `Size: ${n * n}`),
    ["wording"],
    95,
    "`Size:`",
  ],
  ["a prompt and a bug", report, (n) => `Number? ${report(n === 9 ? 8 : n)}`, ["extra-output"], 74, "right in 4 tests"],
])("%s is named, and charged once", async (_, right, own, ids, score, words) => {
  const result = await resultOf(right, own);
  expect(charged(result)).toEqual(expect.arrayContaining(ids));
  expect(result.findings.map(({ message }) => message).join()).toContain(words);
  if (score) expect([charged(result), result.score]).toEqual([ids, score]);
  else expect(result.score).toBeGreaterThan(80);
});

test.each([
  ["swapped yes and no", parity, (n) => parity(n + 1), 0, "swapped-answers"],
  ["other words for yes and no", parity, (n) => (n % 2 ? "true" : "false"), 0],
  ["a constant", parity, () => "No", 0, "constant-output"],
  ["a missing not", sentence, (n) => `${n} is even`, 40],
  ["a not too many", sentence, (n) => `${n} is not even`, 60],
  ["both answers at once", parity, () => "Maybe yes, maybe no", 0, "constant-output"],
  ["4.00 for 4.50", report, (n) => report(n).replace(".50", ".00"), 40, "fraction-lost"],
  ["4 for 4.50, though 2 is right for 2.00", report, (n) => report(n).replace(/\.\d\d/, ""), 0, "fraction-lost"],
  ["swapped labels", (n) => `min ${n}\nmax ${2 * n}`, (n) => `max ${n}\nmin ${2 * n}`, 0, "wrong-order"],
  ["a loop that starts at 0", (n) => upTo(n).join("\n"), (n) => upTo(n, 0).join("\n"), 0],
  [
    "a numbered line too many",
    (n) => stairs(n, (at) => `Day ${at}`),
    (n) => `Day 0\n${stairs(n, (at) => `Day ${at}`)}`,
    0,
  ],
  ["numbers in reverse", (n) => `${n + 2}\n${n + 80}`, (n) => `${n + 80}\n${n + 2}`, 0, "wrong-order"],
  ["a missing last value", (n) => upTo(n).join(" "), (n) => upTo(n - 1).join(" "), 0, "output-cut-short"],
  ["a value too many", (n) => upTo(n).join(" "), (n) => upTo(n + 1).join(" "), 0, "output-goes-on"],
  ["a sign", (n) => `Total ${n}`, (n) => `Total - ${n}`, 0],
  ["zeros left by reversing the digits", (n) => n + 1, (n) => `${"0".repeat(n % 3)}${n + 1}`, 40],
  ["rounding to the wrong places", (n) => Math.PI.toFixed((n % 4) + 1), () => "3.14159", 0, "constant-output"],
  ["too few decimals to show an error", (n) => (Math.PI * n).toFixed(4), (n) => (3.14 * n).toFixed(1), 0],
  ["swapped punctuation that is the answer", (n) => `${n}${n % 2 ? "?" : "!"}`, (n) => `${n}${n % 2 ? "!" : "?"}`, 0],
  ["!= for =", (n) => `${n} ${n % 2 ? "=" : "<"} 9`, (n) => `${n} ${n % 2 ? "!=" : "<"} 9`, 40],
  ["a stray byte", (n) => n, (n) => `${n}ÿ`, 0, "junk-bytes"],
  ["an echo", (n) => 2 * n, (n) => n, 0, "echoes-input"],
  ["nothing for some inputs", parity, (n) => (n % 2 ? "" : "yes"), 40, "no-output"],
  ["an overflow", (n) => n * 1e9, (n) => (n * 1e9) | 0, 0, "number-too-large"],
])("%s is not passed off as form", async (_, right, own, score, symptom) => {
  const result = await resultOf(right, own);
  expect([charged(result), result.score]).toEqual([[], score]);
  expect(result.findings.map(({ id }) => id)).toEqual(symptom ? [symptom] : []);
});

test("a drawing may be shifted as a whole, but another drawing is wrong", async () => {
  const right = (n) => stairs(n, (at) => "*".repeat(at));
  const scoreOf = async (row) => (await resultOf(right, (n) => stairs(n, (at) => row(at, n)), lines)).score;
  expect(await scoreOf((at) => ` ${"*".repeat(at)}`)).toBe(92);
  expect(await scoreOf((at, n) => "*".repeat(at).padStart(n))).toBe(0);
  expect(await scoreOf((at) => "*".repeat(at + 1))).toBe(0);
});

test("where changing the form is the task, leaving it unchanged is wrong", async () => {
  const cases = { a: ["007 1\n", "7 1\n"], b: ["02 30\n", "2 30\n"], c: ["5 09\n", "5 9\n"] };
  const result = await checkInProcess(assignmentOf(cases, costs), async (io) =>
    io.print(`Result: ${await io.readLine()}`),
  );
  expect(result.score).toBe(0);
});

test("without a cost, a fault of form is named and its tests are lost, and empty lines stay free", async () => {
  const misspelt = (n) => `Number? ${report(n).replace("Height", "Hight")}`;
  expect(await resultOf(report, misspelt, "")).toMatchObject({
    score: 0,
    findings: [{ cost: 0 }, { cost: 0 }],
    review: [],
  });
  expect((await resultOf(report, misspelt, "costs: { wording: 5 }")).score).toBe(0);
  expect((await resultOf(report, (n) => report(n).replace("\n", "\n\n"), "")).score).toBe(100);
});

test("a cost is spread over small items, and is never more than its tests are worth", async () => {
  const rubric = `rubric:\n${inputs.map((n, at) => `  - { id: i${n}, points: ${at < 4 ? 2 : 92}, cases: [n${n}] }\n`).join("")}`;
  const prompted = (n) => `Number? ${report(n)}`;
  expect(await resultOf(report, prompted, costs + rubric)).toMatchObject({ score: 94, findings: [{ cost: 6 }] });
  const wrongLast = (n) => prompted(n === 25 ? 1 : n);
  expect(await resultOf(report, wrongLast, `costs: { extra-output: 50 }\n${rubric}`)).toMatchObject({
    score: 0,
    findings: [{ cost: 8 }],
  });
});

test("a rule that is kept earns its points beside a fault of form that spoils every test", async () => {
  const rubric = 'rubric: [{ id: a, points: 90, cases: ["*"] }, { id: rules, points: 10, bannedImports: [os] }]';
  const prompted = programOf((n) => `Number? ${report(n)}`);
  const { by } = await gradeInProcess(
    assignmentFor(report, costs + rubric),
    { "kept.py": "pass", "broken.py": "import os" },
    prompted,
  );
  expect([by.kept.score, by.broken.score]).toEqual([94, 84]);
});

test("what only hidden tests show is not quoted", async () => {
  const right = (n) => `Sum: ${n}.00${n > 9 ? "\nJackpot" : ""}`;
  const own = (n) => (n > 9 ? `Sum: ${n}.000\nJakpot` : right(n));
  const { results, by } = await gradeInProcess(
    assignmentFor(right, `${costs}hidden: [n10, n25]`),
    { "a.js": doubler },
    programOf(own),
  );
  expect(charged(by.a)).toEqual(["wording", "number-format"]);
  expect(feedbackText(results, by.a) + JSON.stringify(forStudent(by.a))).not.toMatch(/Ja.?kpot|\.000/);
});
