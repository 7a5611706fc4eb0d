import { expect, test } from "vitest";
import { template } from "../support/assignments.js";
import { edited, folder } from "../support/files.js";
import { checkInProcess } from "../support/in-process.js";
import { namesOf } from "../support/results.js";

const fewCases = template.replaceAll(/(grids\(size, -?\d+\)) }/g, "$1, count: 3 }");
// The whole text counts here, so that a fault of form fails the first check, for which the second waits.
const strict = edited(
  edited(fewCases, "printedText(transcript).match(/-?\\d+/g) ?? []", "printedText(transcript)"),
  "io.print(String(sum(row)))",
  'io.print("Total: " + sum(row))',
);
const waiting = {
  needs: strict,
  needsAny: edited(strict, ', needs: ["adds"] }],', ' }], needsAny: ["adds"],'),
};

const summing =
  (label, cell = Number) =>
  async (io) => {
    for (let rows = Number.parseInt(await io.readLine(), 10); rows > 0; rows--) {
      const cells = (await io.readLine()).split(" ").map((text) => cell(text));
      io.print(`${label}: ${cells.reduce((a, b) => a + b)}`);
    }
  };

test.each(Object.keys(waiting))("with %s, a priced fault of form costs no check that waits", async (key) => {
  const result = (costs, program) =>
    checkInProcess(folder({ "assignment.ts": waiting[key], "assignment.yaml": `costs: { ${costs} }` }), program);
  const misspelt = await result("wording: 5", summing("Totl"));
  expect([misspelt.score, namesOf(misspelt), misspelt.review]).toEqual([95, ["wording"], []]);
  // Neither a fault without a cost nor a wrong answer in the waiting check is let off.
  expect((await result("spacing: 5", summing("Totl"))).score).toBe(0);
  const wrong = await result("wording: 5", summing("Totl", Math.abs));
  expect([wrong.score, wrong.checks[1].verdict]).toEqual([75, "wrong-output"]);
});

test("a check that is right waits only for the cost of the fault before it", async () => {
  const onNumbers = edited(waiting.needs, 'group: "negative", answer: "sums"', 'group: "negative", answer: "numbers"');
  const source = edited(onNumbers, "({ sums:", "({ numbers: printedText(transcript).match(/-?\\d+/g) ?? [], sums:");
  const scoreWith = async (costs) =>
    (await checkInProcess(folder({ "assignment.ts": source, "assignment.yaml": costs }), summing("Totl"))).score;
  expect([await scoreWith("costs: { wording: 5 }"), await scoreWith("costs: { spacing: 5 }")]).toEqual([95, 0]);
});
