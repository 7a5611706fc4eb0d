// Programs that behave differently piped and typed, or that loop, played without a process.
import { expect, test } from "vitest";
import { scoreEvaluation } from "../../src/5-score/rubric.js";
import { loadAssignment } from "../../src/assignment/load.js";
import { Examiner } from "../../src/pipeline/examine.js";
import { assignmentOf } from "../support/assignments.js";

const numbers = (count) => Array.from({ length: count }, (_, at) => at + 1);
const loops = { seconds: Infinity };

/** `behave(n, kind)` gives what the program prints, or how its run differs from a right one. */
async function examine(count, behave, nameOf = (n) => `n${n}`) {
  const cases = Object.fromEntries(numbers(count).map((n) => [nameOf(n), [`${n}\n`, `${2 * n}\n`]]));
  const loaded = await loadAssignment(assignmentOf(cases));
  let secondsSpent = 0;
  const evaluation = await (await Examiner.create(loaded, 1)).examine(async ({ input, timeShare }) => {
    const n = Number(input.text);
    const outcome = behave(n, input.kind) ?? {};
    const {
      printed = `${2 * n}\n`,
      seconds = 0,
      ...rest
    } = typeof outcome === "string" ? { printed: outcome } : outcome;
    secondsSpent += Math.min(seconds, 2 * timeShare);
    if (seconds > 2 * timeShare) return { turns: [{ printed: "" }], ending: "timed-out", limit: "cpu", stderr: "" };
    return { turns: [{ printed: "" }, { typed: String(n), printed }], ending: "exited", stderr: "", ...rest };
  });
  const { score, checks } = scoreEvaluation(loaded.rubric, evaluation);
  const verdicts = numbers(count).map((n) => checks.find(({ id }) => id === nameOf(n)).verdict);
  return { score, secondsSpent, verdicts };
}

test.each([
  [["typed"], 100],
  [["piped"], 100],
  [["typed", "piped"], 0],
])("a program that is wrong when its input is %s", async (wrong, score) => {
  expect((await examine(4, (_, kind) => (wrong.includes(kind) ? "0\n" : undefined))).score).toBe(score);
});

test("right output with one kind of input and a clean end with the other do not add up to a pass", async () => {
  expect((await examine(2, (_, kind) => (kind === "piped" ? "" : { ending: "crashed" }))).score).toBe(0);
});

test.each(["typed", "piped"])("a program that loops unless its input is %s is right, and quickly so", async (good) => {
  const { score, secondsSpent } = await examine(50, (_, kind) => (kind === good ? undefined : loops));
  expect([score, secondsSpent <= 4]).toEqual([100, true]);
});

test("among few cases, each slow one passes however many others time out", async () => {
  const { verdicts } = await examine(10, (n) => (n < 9 ? loops : { seconds: 1.9 }));
  expect(verdicts).toEqual([...Array(8).fill("timed-out"), "passed", "passed"]);
});

test("a looping program gets the same verdicts whatever the cases are called, and one cut short is skipped", async () => {
  const behave = (n) => [loops, { seconds: 0.7 }, undefined][n % 3];
  const names = [(n) => `n${n}`, (n) => `n${100 - n}`, (n) => `${"abc"[n % 3]}${n}`];
  const [{ verdicts }, ...others] = await Promise.all(names.map((nameOf) => examine(90, behave, nameOf)));
  for (const other of others) expect(other.verdicts).toEqual(verdicts);
  const kinds = [0, 1, 2].map((rest) => [...new Set(verdicts.filter((_, at) => (at + 1) % 3 === rest))].sort());
  expect(kinds).toEqual([["skipped", "timed-out"], ["passed", "skipped"], ["passed"]]);
});

test("a program that always loops is given 40 seconds, however many cases there are", async () => {
  expect((await examine(300, () => loops)).secondsSpent).toBeLessThan(41);
});

test("an unforeseen error in a hidden case does not quote it", async () => {
  const loaded = await loadAssignment(assignmentOf({ secret: ["7654321\n", ""] }));
  const program = async ({ input }) => Promise.reject(new Error(`cannot remove ${input.text}`));
  await expect((await Examiner.create(loaded, 1)).examine(program)).rejects.toThrow(/^\D+hidden case secret\D+$/);
});
