import { expect, test } from "vitest";
import { feedbackText } from "../../src/7-publish/formats/text/feedback.js";
import { assignmentOf, doubler, doubling } from "../support/assignments.js";
import { checkInProcess, doubles, gradeInProcess, prints } from "../support/in-process.js";
import { scoresOf } from "../support/results.js";

test("exact shows invisible characters, and the default notes them at no cost", async () => {
  const trailingSpace = async (io) => io.print(`${2 * (await io.readLine())} `);
  const { results, by } = await gradeInProcess(doubling("compare: exact"), { "a.js": doubler }, trailingSpace);
  expect(feedbackText(results, by.a)).toContain("10·↵");
  expect(await checkInProcess(doubling(), trailingSpace)).toMatchObject({
    score: 100,
    findings: [{ id: "whitespace", cost: 0 }],
  });
});

test("a flipped grid is named, and is charged once only if it is given a cost", async () => {
  const cases = { a: ["1\n", "Grid 1:\nab\ncd\nef\n"], b: ["2\n", "Grid 2:\nab\ncd\nef\n"] };
  const program = async (io) => io.print(`Grid ${await io.readLine()}:\nace\nbdf`);
  expect(await checkInProcess(assignmentOf(cases), program)).toMatchObject({
    score: 0,
    findings: [{ id: "transposed" }],
    review: [],
  });
  expect((await checkInProcess(assignmentOf(cases, "costs: { orientation: 5 }"), program)).score).toBe(95);
});

test("a banned import costs its item, and a program that does nothing does not earn it", async () => {
  const assignment = doubling(
    'rubric: [{ id: a, points: 90, cases: ["*"] }, { id: rules, points: 10, bannedImports: [math] }]',
  );
  const sources = {
    "good.py": "print(2 * int(input()))",
    "bad.py": "import math\nprint(2 * int(input()))",
    "idle.py": "pass",
  };
  const graded = await gradeInProcess(assignment, sources, { good: doubles, bad: doubles, idle: prints("") });
  expect(scoresOf(graded)).toEqual({ good: 100, bad: 90, idle: 0 });
});

test("30 points over 7 checks make exactly 30, and the parts shown add up", async () => {
  const cases = Object.fromEntries([2, 3, 4, 5, 6, 7, 8].map((n) => [`n${n}`, [`${n}\n`, `${2 * n}\n`]]));
  const assignment = assignmentOf(cases, 'rubric: [{ id: all, points: 30, cases: ["*"] }]');
  expect((await checkInProcess(assignment, doubles)).score).toBe(30);
  const { score, checks } = await checkInProcess(assignment, prints("4\n"));
  expect(checks.reduce((sum, { cost }) => sum + Math.round(100 * cost), Math.round(100 * score))).toBe(3000);
});
