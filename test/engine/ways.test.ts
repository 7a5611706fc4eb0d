// Programs that behave differently in each way of running them, played without a process.
import { expect, test } from "vitest";
import { briefSeconds } from "../../src/3-observe/runnable.js";
import { scoreEvaluation } from "../../src/5-score/rubric.js";
import { loadAssignment } from "../../src/assignment/load.js";
import { Examiner } from "../../src/pipeline/examine.js";
import { assignmentOf } from "../support/assignments.js";

const numbers = (count) => Array.from({ length: count }, (_, at) => at + 1);
const doublingOf = (count) =>
  assignmentOf(Object.fromEntries(numbers(count).map((n) => [`n${n}`, [`${n}\n`, `${2 * n}\n`]])));
const loops = { seconds: 2, ending: "timed-out", waste: 1 };

/** `behave(n, way)` gives what the program prints, or how its run differs from a right one. */
async function examine(count, behave, lanes = 1) {
  const loaded = await loadAssignment(doublingOf(count));
  let secondsSpent = 0;
  const run = async ({ input }, { way, brief }) => {
    const n = Number(input);
    const outcome = behave(n, way) ?? {};
    const changes = typeof outcome === "string" ? { printed: outcome } : outcome;
    const isCut = brief && changes.seconds > briefSeconds;
    const { printed = `${2 * n}\n`, ...rest } = isCut ? { ...loops, seconds: briefSeconds } : changes;
    secondsSpent += rest.seconds ?? 0;
    const turns = [{ printed: "" }, { typed: String(n), printed: rest.waste ? "" : printed }];
    return { turns, ending: "exited", stderr: "", warm: way === "quick", ...rest };
  };
  const evaluation = await (await Examiner.create(loaded, 1)).examine({
    lanes,
    ways: ["quick", "typed", "piped"],
    run,
  });
  const { score, checks } = scoreEvaluation(loaded.rubric, evaluation);
  return { score, secondsSpent, verdicts: checks.map(({ verdict }) => verdict) };
}

test.each([
  ["only the quick way", ["quick"], 100],
  ["the quick way and typed", ["quick", "typed"], 100],
  ["piped", ["piped"], 100],
  ["every way", ["quick", "typed", "piped"], 0],
  ["both plain ways", ["typed", "piped"], 0],
])("a program that is wrong %s", async (_, wrongWays, score) => {
  expect((await examine(4, (_n, way) => (wrongWays.includes(way) ? "0\n" : undefined))).score).toBe(score);
});

test("the last of many failures is not charged if only the quick way has it", async () => {
  const { verdicts } = await examine(8, (n, way) => (n < 7 || (n === 7 && way === "quick") ? "0\n" : undefined));
  expect(verdicts.slice(5)).toEqual(["wrong-output", "passed", "passed"]);
});

test("right output in one way and a clean end in the other do not add up to a pass", async () => {
  expect((await examine(2, (_, way) => (way === "piped" ? "" : { ending: "crashed" }))).score).toBe(0);
});

test.each(["typed", "piped"])("a program that loops unless its input is %s is right, and quickly so", async (good) => {
  const { score, secondsSpent } = await examine(50, (_, way) => (way === good ? undefined : loops));
  expect([score, secondsSpent <= 4]).toEqual([100, true]);
});

test("a slow case passes after timeouts", async () => {
  const { verdicts } = await examine(5, (n) => (n < 5 ? loops : { seconds: 1.9 }));
  expect(verdicts).toEqual([...Array(4).fill("timed-out"), "passed"]);
});

test("a looping program gets the same verdicts with any number of jobs, and a case cut short is skipped", async () => {
  const behave = (n) => [loops, { seconds: 0.7 }, undefined][n % 3];
  const [one, ...others] = await Promise.all([1, 2, 16, 200].map((lanes) => examine(90, behave, lanes)));
  for (const { verdicts } of others) expect(verdicts).toEqual(one.verdicts);
  expect(one.verdicts.slice(12, 18)).toEqual(["passed", "passed", "timed-out", "skipped", "passed", "skipped"]);
  expect(one.verdicts.filter((verdict, at) => verdict === "timed-out" && (at + 1) % 3 !== 0)).toEqual([]);
});

test("a program that always loops is given half a minute, however many cases there are", async () => {
  expect((await examine(300, () => loops)).secondsSpent).toBeLessThan(31);
});

test("an unforeseen error in a hidden case does not quote it", async () => {
  const loaded = await loadAssignment(assignmentOf({ secret: ["7654321\n", ""] }));
  const run = async ({ input }) => Promise.reject(new Error(`cannot remove ${input}`));
  const examining = (await Examiner.create(loaded, 1)).examine({ lanes: 1, ways: ["typed"], run });
  await expect(examining).rejects.toThrow(/^\D+hidden case secret\D+$/);
});
