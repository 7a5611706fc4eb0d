import { join } from "node:path";
import { expect, test } from "vitest";
import { gradebookScore, openReview } from "../../src/6-class/settled.js";
import { changesOf } from "../../src/7-publish/formats/changes.js";
import { wholePointsOf } from "../../src/7-publish/formats/ci/whole-points.js";
import { fillGradebook } from "../../src/7-publish/formats/gradebook/fill.js";
import { readMoodleWorksheet } from "../../src/7-publish/formats/gradebook/moodle.js";
import { feedbackText } from "../../src/7-publish/formats/text/feedback.js";
import { readResults } from "../../src/7-publish/results-file.js";
import { dueOn, gradedBySource, handedIn } from "../support/attempted.js";
import { folder } from "../support/files.js";
import { decidedWith, seenIn } from "../support/marked-class.js";

const graded = (attempts, yaml = dueOn(10)) => gradedBySource(handedIn(...attempts), yaml);
const report = ({ results }) => feedbackText(results, results.submissions[0]).replace(/\s+/g, " ");

test.each([
  [["a 10 right", "a 14 right"], "", 1, 100],
  [["a 10 right", "a 14 right"], "attempts: latest", 2, 60],
  [["a 10 half", "a 14 right"], "", 2, 60],
  [["a 10 half", "a 16 right"], "", 1, 50],
  [["a 08 half", "a 09 half"], "", 2, 50],
  [["a 09 right", "a 10 paper"], "", 1, 100],
])("of %j with %j, attempt %i counts", async (attempts, yaml, attempt, finalScore) => {
  const results = await graded(attempts, dueOn(10) + yaml);
  expect(results.submissions).toMatchObject([{ attempt, finalScore }]);
  expect(decidedWith(results).results).toEqual(results);
});

test("where the latest counts, only the three before it are graded too", async () => {
  const [result] = (
    await graded(
      [1, 2, 3, 4, 5, 6].map((day) => `a 0${day} right`),
      "attempts: latest",
    )
  ).submissions;
  expect(result.attempts.map(({ number }) => number)).toEqual([3, 4, 5, 6]);
});

test("a marker's choice counts, is explained, and can be taken back", async () => {
  const results = await graded(["a 10 right", "a 12 half"]);
  const inRow = decidedWith(results, ["a,attempt:2,,You asked for it,,"]);
  const inApp = decidedWith(results, [], [{ kind: "attempt", students: seenIn(results, "a"), attempt: 2 }]);
  for (const { by, warnings } of [inRow, inApp]) expect([by.a.attempt, by.a.finalScore, warnings]).toEqual([2, 30, []]);
  expect(report(inRow)).toMatch(/attempt 2 of 2, handed in 2027-02-12 09:00:00. Your instructor chose it.*You asked/);
  expect(changesOf(inRow.results, results)[0].why).toMatch(/^attempt 2 counts; .*late penalty 0 -> 20/);
  expect(decidedWith(inRow.results).results).toEqual(results);
  expect(decidedWith(results, ["a,attempt:3,,,,"]).warnings).toEqual([expect.stringContaining("no attempt 3")]);
});

test("an attempt that has no sure score holds the one that it might beat", async () => {
  const results = await graded(["a 09 half", "a 10 paper"]);
  const [result] = results.submissions;
  expect([gradebookScore(result), openReview(result).at(-1)]).toEqual([50, expect.stringContaining("another attempt")]);
  result.otherAttempts[0].graderFault = true;
  expect(gradebookScore(decidedWith(results).by.a)).toBeNull();
  expect(gradebookScore(decidedWith(results, ["a,attempt:1,,,,"]).by.a)).toBe(50);
});

test("a total is before lateness, unless the marker says that it is after", async () => {
  const results = await graded(["a 13 half"]);
  const inApp = (more) => [
    { kind: "decide", students: seenIn(results, "a"), item: "total", points: 95, comment: "", ...more },
  ];
  const all = [
    decidedWith(results, ["a,total,95,,,"]),
    decidedWith(results, ["a,total,95,,,,before"]),
    decidedWith(results, ["a,total,95,,,,After"]),
    decidedWith(results, [], inApp()),
    decidedWith(results, [], inApp({ afterLateness: true })),
  ];
  expect(all.map(({ by }) => by.a.finalScore)).toEqual([65, 65, 95, 65, 95]);
  expect(report(all[2])).toContain("already allows for any lateness");
  expect(() => decidedWith(results, ["a,tests,95,,,,after"])).toThrow("o.csv:2: lateness goes only with");
});

test("extra credit passes the maximum, and a report says what was really added", async () => {
  const results = await graded(["1 10 right"]);
  const [added, set, cut] = ["1,total,,,5,", "1,total,105,,,", "1,tests,,,5,"].map((row) =>
    decidedWith(results, [row]),
  );
  expect([added, set, cut].map(({ by }) => by[1].finalScore)).toEqual([105, 105, 100]);
  expect(report(added)).toMatch(/105 \/ 100.*by \+5. What is above 100 is extra credit/);
  expect([report(cut), cut.warnings]).toEqual([
    expect.stringContaining("what was added is 0"),
    [expect.stringContaining("not all of a bonus")],
  ]);
  expect(() => decidedWith(results, ["1,total,950,,,"])).toThrow("from 0 to 150");

  const sheet = Buffer.from("Identifier,Grade,Maximum grade\nParticipant 1,,20\n");
  expect(fillGradebook(added.results, readMoodleWorksheet(sheet, "w.csv", results)).content).toContain("1,20,20");
  expect(wholePointsOf(added.by[1]).score).toBe(100);
});

test("totals and bonuses that an earlier release stored keep their scores until they are changed", async () => {
  const results = await graded(["a 13 half", "b 10 right"]);
  const rows = ["a,total,95,Regrade,,", "b,total,,Well done,5,"];
  const { attemptRule, ...then } = decidedWith(results, rows).results;
  Object.assign(then.submissions[0], { finalScore: 95, late: undefined });
  Object.assign(then.submissions[1], { finalScore: 100, score: 100 });
  const opened = await readResults(join(folder({ "results.json": JSON.stringify(then) }), "results.json"));
  const scoresWith = (from, some) => decidedWith(results, some, [], from).results;
  const finals = ({ submissions }) => submissions.map(({ finalScore }) => finalScore);
  expect(finals(scoresWith(scoresWith(opened, rows), rows))).toEqual([95, 100]);
  expect(finals(scoresWith(opened, ["a,total,95,Regrade,,,before", "b,total,,Extra,5,"]))).toEqual([65, 105]);
});
