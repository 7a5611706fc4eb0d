import { describe, expect, test } from "vitest";
import { decide, nothingDecided } from "../../src/6-class/decide.js";
import { awaitingReview } from "../../src/6-class/statistics.js";
import { classroom50Json } from "../../src/7-publish/formats/ci/classroom50.js";
import { gradescopeJson } from "../../src/7-publish/formats/ci/gradescope.js";
import { readCanvasGradebook } from "../../src/7-publish/formats/gradebook/canvas.js";
import { fillGradebook } from "../../src/7-publish/formats/gradebook/fill.js";
import { gradesCsv } from "../../src/7-publish/formats/grades-csv.js";
import { remarksOf } from "../../src/7-publish/formats/remarks.js";
import { feedbackText } from "../../src/7-publish/formats/text/feedback.js";
import { loadAssignment } from "../../src/assignment/load.js";
import { unpredictable } from "../../src/model/answers.js";
import { assignmentOf, doubler } from "../support/assignments.js";
import { exam, habits, transposed } from "../support/exam.js";
import { gradeInProcess } from "../support/in-process.js";

const longSentence = (count, value) =>
  `After a long and careful search of every row and every column of this wonderful grid we have found ${count + 1} of ${value}`;
const students = {
  ends: { goesOn: async () => false },
  crashes: { loaded: unpredictable },
  stale: { shownAgain: (_, atFirst) => atFirst },
  twice: {
    picture: (grid) => habits.picture(transposed(grid)),
    valueText: (grid, x, y) => grid[x]?.[y] ?? unpredictable(),
  },
  mumbles: { countText: () => "Hmm, hard to say." },
  wordy: { countText: longSentence },
  smudges: { shownAgain: (grid) => grid.with(0, grid[0].with(0, "#")) },
  secretive: {
    async replaces(ask) {
      while ((await ask("Say the magic word: ")) !== "please");
      return true;
    },
  },
};
const { results, by } = await gradeInProcess(
  "grid-exam",
  Object.fromEntries(Object.keys(students).map((id) => [`${id}.js`, doubler])),
  Object.fromEntries(Object.entries(students).map(([id, changes]) => [id, exam(changes)])),
);
const reportOf = (id) => feedbackText(results, by[id]);
const prose = (text) => text.replace(/\s+/g, " ");

test("a stale grid is shown as that, and gets no finding", () => {
  const [{ title, example }, ...others] = remarksOf(by.stale);
  expect([title, others, by.stale.findings]).toEqual(["Failed: Option 3 shows a value that was just added", [], []]);
  const [, added] = example.input;
  const has = (grid) => grid.flat().includes(added);
  expect([has(example.difference.expected), has(example.difference.actual)]).toEqual([true, false]);
});

test("a program that ends early is shown the whole input, and told where it had ended", () => {
  const { example } = remarksOf(by.ends).find(({ title }) => title.startsWith("Failed: Option 2 puts"));
  expect(example.input.length).toBeGreaterThan(example.endedAfter);
  expect(prose(reportOf("ends"))).toContain("Your program had ended after the first 3 lines");
});

test("a crash while reading the file comes first, once, and costs only the reading", () => {
  const remarks = remarksOf(by.crashes);
  expect(remarks[0]).toMatchObject({
    title: "Failed: The values in test.txt reach the grid",
    example: { endedAfter: 0 },
  });
  expect([remarks.length, by.crashes.findings]).toEqual([1, []]);
  expect(by.crashes.items.find(({ id }) => id === "count").score).toBeGreaterThan(10);
});

test("with two mistakes, each is shown by itself against the handout's answer", () => {
  const [swapped, turned] = remarksOf(by.twice);
  expect([swapped.title, turned.title]).toEqual(["Option 1 swaps X and Y", "The grid is transposed"]);
  expect(turned.example.difference.actual).toEqual(transposed(turned.example.difference.expected));
  expect(swapped.example.expected).toContain(`${swapped.example.difference.expected[0]} is at spot`);
});

test("an answer that cannot be read is shown as it was printed, with what was looked for", () => {
  expect(prose(reportOf("mumbles"))).toMatch(/We looked for: counts\. .* Yours: Hmm, hard to say\./);
});

test("a long sentence is wrapped at its words, and no line is too long", () => {
  expect(prose(reportOf("wordy"))).toContain("every column of this wonderful grid we have found");
  const lines = Object.keys(students).flatMap((id) => reportOf(id).split("\n"));
  expect(lines.filter((line) => line.length > 80 && !line.includes("gridgrade replay"))).toEqual([]);
});

test("reports have titles and no ids, and mark only what the program printed", () => {
  expect(reportOf("twice")).toContain("1. Option 1 swaps X and Y (-8 from Option 1: value at a spot)");
  for (const id of Object.keys(students)) expect(reportOf(id)).not.toMatch(/\(-0\)|\(nothing\)|as above/);
  expect(reportOf("ends")).toMatch(/the menu comes again +the program has ended\n +To repeat/);
  const lines = reportOf("smudges").split("\n");
  const row = lines.findIndex((line) => /^ {5}\S.* # /.test(line));
  expect(lines[row + 1]).toBe(`${" ".repeat(lines[row].indexOf("#"))}^`);
});

describe("where we lose our way in a dialog", () => {
  const gradebook = Buffer.from("Student,ID,Exam (1)\nPoints Possible,,100\nA,secretive,\nB,stale,\n");
  const exported = (from) => fillGradebook(from, readCanvasGradebook(gradebook, "grades.csv", from));

  test("the report shows the prompt, and the student is first on the review list", () => {
    expect(prose(reportOf("secretive"))).toMatch(/not final.*asked "Say the magic word:", and we did not know/);
    expect(awaitingReview(results)[0].id).toBe("secretive");
    expect(results.submissions.filter(({ unanswered }) => unanswered !== undefined)).toHaveLength(1);
  });

  test("no export has the score until a person has decided", () => {
    expect(exported(results).content).toContain("A,secretive,\nB,stale,95\n");
    expect(gradesCsv(results)).toContain(`secretive,,graded,${by.secretive.score},100,,,`);
    expect(JSON.parse(gradescopeJson(results, by.secretive)).score).toBeUndefined();
    expect(() => classroom50Json(by.secretive, {}, new Date())).toThrow("held");
    const decided = decide(results, {
      ...nothingDecided,
      rows: [{ student: "secretive", scope: "student", item: "total", points: 100, comment: "" }],
    }).results;
    expect(exported(decided).content).toContain("A,secretive,100\n");
  });
});

test("a missing empty line is shown as that line", async () => {
  const { steps, reference } = (await loadAssignment("grid-scan")).reference;
  const cramped = (io) => reference({ ...io, print: (line) => line && io.print(line) }, steps);
  const graded = await gradeInProcess("grid-scan", { "a.py": "print()" }, cramped);
  const report = feedbackText(graded.results, graded.by.a);
  expect([graded.by.a.score, report.includes("^")]).toEqual([100, false]);
  expect(report).toMatch(/\n +↵ +<- this line is missing\n/);
});

test("a grid is shown as it was printed, with no spaces of ours", async () => {
  const { steps, reference } = (await loadAssignment("grid-scan")).reference;
  const smudged = (io) =>
    reference({ ...io, print: (line = "") => io.print(line.replace(/(?<=\.)[a-z]$/, "#")) }, steps);
  const graded = await gradeInProcess("grid-scan", { "a.py": "print()" }, smudged);
  expect(feedbackText(graded.results, graded.by.a)).toMatch(/Yours\n(.*\n)* {5}\S*\.[a-z] +\S*\.#\n +\^\n/);
});

test("a label that is charged by itself is not marked again beside a wrong answer", async () => {
  const assignment = assignmentOf(Object.fromEntries([1, 2, 3, 4].map((n) => [`n${n}`, [`${n}\n`, `${2 * n}\n`]])));
  const labelled = async (io) => io.print(`The double: ${Math.min(7, 2 * (await io.readLine()))}`);
  const graded = await gradeInProcess(assignment, { "a.js": 'console.log("The double:")' }, labelled);
  expect(feedbackText(graded.results, graded.by.a)).toMatch(
    /8 {11}The double: 7\n {29}\^\n.*are right\s+in\s+3\s+tests/s,
  );
});

test("an empty file is called that, once, and is for a person to look at", async () => {
  const graded = await gradeInProcess("grid-scan", { "a.py": " \n" }, async () => {});
  expect(remarksOf(graded.by.a).map(({ title }) => title)).toEqual(["The file is empty"]);
  expect([graded.by.a.score, awaitingReview(graded.results).length]).toEqual([0, 1]);
  expect(feedbackText(graded.results, graded.by.a)).not.toMatch(/Not tried|printed/);
});

test("many wrong answers come in the tests' order, the later ones together and the hidden ones last", async () => {
  const ids = [...Array.from({ length: 11 }, (_, at) => `n${at + 10}`), "hidden-1", "hidden-2"];
  const assignment = assignmentOf(Object.fromEntries(ids.map((id, at) => [id, [`${at + 20}\n`, `${2 * at + 40}\n`]])));
  const graded = await gradeInProcess(assignment, { "a.js": doubler }, async (io) =>
    io.print(String(3 * (await io.readLine()))),
  );
  const titles = feedbackText(graded.results, graded.by.a).match(/(?<=^\d+\. ).*(?= \()/gm);
  expect(titles).toEqual([
    ...ids.slice(0, 8).map((id) => `Failed: Test ${id}`),
    "More tests fail",
    expect.stringMatching(/hidden.*1 more/i),
  ]);
});
