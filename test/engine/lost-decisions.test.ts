import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gradeClass } from "../../src/pipeline/grade-class.js";
import { Desk } from "../../src/review/state/desk.js";
import { folder } from "../support/files.js";

const released = "test/fixtures/release-af008e9";

function copied() {
  const out = folder();
  cpSync(join(released, "out"), out, { recursive: true });
  return out;
}

function keepLines(file, isKept) {
  writeFileSync(file, readFileSync(file, "utf8").split("\n").filter(isKept).join("\n"));
}

test.each([
  [
    "decisions.jsonl",
    rmSync,
    /decisions\.jsonl is missing.* for 11, 12, 13, 14, 15, and rulings on five .*--give-up decisions\.jsonl to/,
  ],
  ["decisions.jsonl", (file) => writeFileSync(file, ""), /decisions\.jsonl has lost lines/],
  ["decisions.jsonl", (file) => keepLines(file, (line) => !line.includes('"stands"')), /decisions for 14 from/],
  ["decisions.jsonl", (file) => keepLines(file, (line) => !line.includes('"credit"')), /rulings on five from/],
  [
    "overrides.csv",
    rmSync,
    /overrides\.csv is missing.* for 15, and rulings on nine .*with --give-up overrides\.csv to/,
  ],
])("a loss in %s stops grading before any program runs, and reviewing (%#)", async (name, lose, message) => {
  const out = copied();
  lose(join(out, name));
  const giveUp = [name === "overrides.csv" ? "decisions.jsonl" : "overrides.csv"];
  await expect(
    gradeClass(join(released, "assignment"), join(released, "class"), { out, giveUp, onProgress: expect.unreachable }),
  ).rejects.toThrow(message);
  await expect(Desk.open(out)).rejects.toThrow(message);
  expect(readFileSync(join(out, "results.json"))).toEqual(readFileSync(join(released, "out/results.json")));
});

test("an open desk notices that even an undo is lost, and goes on once it is restored", async () => {
  const desk = await Desk.open(copied());
  const file = join(desk.out, "decisions.jsonl");
  const whole = readFileSync(file);
  keepLines(file, (line) => !line.includes('"undo"'));
  const { problem, students } = await desk.current();
  expect([problem, students.get("11").score]).toEqual([expect.stringContaining("has lost lines"), 96]);
  writeFileSync(file, whole);
  expect((await desk.current()).problem).toBeUndefined();
});

test("a row is still taken back by deleting it", async () => {
  const out = copied();
  keepLines(join(out, "overrides.csv"), (line) => !line.startsWith("15,"));
  expect((await (await Desk.open(out)).current()).students.get("15").score).toBe(68);
});

test("a journal that is there twice gives the same scores", async () => {
  const out = copied();
  const before = (await (await Desk.open(out)).current()).results;
  writeFileSync(join(out, "decisions.jsonl"), readFileSync(join(out, "decisions.jsonl"), "utf8").repeat(2));
  expect((await (await Desk.open(out)).current()).results).toEqual(before);
});
