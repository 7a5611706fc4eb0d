import { beforeAll, expect, test } from "vitest";
import { gradebookScore } from "../../src/6-class/settled.js";
import { readCanvasGradebook } from "../../src/7-publish/formats/gradebook/canvas.js";
import { fillGradebook } from "../../src/7-publish/formats/gradebook/fill.js";
import { reportsOf } from "../../src/7-publish/reports.js";
import { Desk } from "../../src/review/state/desk.js";
import { namesOf } from "../../src/review/views/names.js";
import { overviewOf } from "../../src/review/views/overview.js";
import { previewOf } from "../../src/review/views/preview.js";
import { doubler, doubling } from "../support/assignments.js";
import { folder } from "../support/files.js";
import { doubles, gradeInProcess, prints } from "../support/in-process.js";
import { decidedWith, seenIn } from "../support/marked-class.js";

const person = (id) => ({ ":name": `Student ${id}`, ":sid": id, ":email": `${id}@example.org` });

/** Each team is handed in a day after the one before it. */
async function graded(teams, programs, yaml = "") {
  const metadata = teams.map((ids, at) => [
    `submission_${at}`,
    { ":submitters": ids.map(person), ":created_at": `2027-03-0${at + 1} 10:00:00 Z` },
  ]);
  const files = {
    ...Object.fromEntries(metadata.map(([name]) => [`${name}/main.js`, doubler])),
    "submission_metadata.yml": JSON.stringify(Object.fromEntries(metadata)),
  };
  return (await gradeInProcess(doubling(yaml), files, programs)).results;
}

function filled(results, chosen = undefined) {
  const rows = [..."abcde"].map((id, at) => `Student ${id},${at + 1},${id},\n`);
  const file = Buffer.from(`Student,ID,SIS User ID,Double (1)\nPoints Possible,,,100\n${rows.join("")}`);
  const { content, warnings } = fillGradebook(results, readCanvasGradebook(file, "g.csv", results), chosen);
  const scores = content.split("\n").slice(2, -1);
  return { scores: scores.map((row) => row.split(",")[3] || "-").join(" "), warnings: warnings.join("\n") };
}

const half = prints("4\n");
let results: Awaited<ReturnType<typeof graded>>;
beforeAll(async () => {
  results = await graded([[..."abc"], [..."de"]], { a: doubles, d: half });
});

test.each([
  [["b,total,35,,,"], "100 35 100 50 50"],
  [["B@example.org,total,35,,,"], "100 35 100 50 50"],
  [["member:a,total,35,,,"], "35 100 100 50 50"],
  [["team:b,total,35,,,"], "35 35 35 50 50"],
  [["team:d,total,70,,,", "e,total,,,-5,"], "100 100 100 70 65"],
  [["team:d,total,,,10,", "*,total,,,-1,", "e,total,20,,,"], "99 99 99 60 20"],
  [["*,total,,,-1,", "e,tests,20,,,"], "99 99 99 49 19"],
])("the rows %j give %s, with nothing to warn of", (rows, scores) => {
  const decided = decidedWith(results, rows);
  expect([filled(decided.results).scores, decided.warnings]).toEqual([scores, []]);
  expect(decidedWith(decided.results, rows).results).toEqual(decided.results);
  expect(decidedWith(decided.results).results).toEqual(results);
});

test("a submission's id stands for its whole team, and that is said", () => {
  const decided = decidedWith(results, ["a,total,35,,,"]);
  expect(filled(decided.results).scores).toBe("35 35 35 50 50");
  expect(decided.warnings).toEqual([expect.stringMatching(/whole team \(Student a, Student b, Student c\).*member:a/)]);
});

test("two rows that name one team or member in different ways are refused", () => {
  expect(() => decidedWith(results, ["team:a,total,35,,,", "team:c,total,40,,,"])).toThrow(/o\.csv:3: .* this team/);
  expect(() => decidedWith(results, ["b,total,,,-5,", "member:b,total,,,-5,"])).toThrow(/o\.csv:3: .* this member/);
});

test("what one member is told is in their own reports alone, under their own id", () => {
  const reports = new Map(reportsOf(decidedWith(results, ["member:a,total,35,Was away,,"]).results));
  expect([...reports].flatMap(([path, text]) => (text.includes("Was away") ? path : []))).toEqual([
    "feedback/a.txt",
    "students/a.html",
  ]);
  expect(reports.get("grades.csv")).toMatch(
    /^team:a,"Student a, Student b, Student c",graded,100,.*\na,Student a,graded,35,/m,
  );
});

test("a member keeps the team's lateness and its extension", async () => {
  const late = "late: { due: 2027-02-25 23:59, zone: UTC, percentPerDay: 10, extensions: { c: 2027-02-28 23:59 } }";
  const decided = decidedWith(await graded([[..."abc"]], doubles, late), ["b,total,,,-5,"]);
  expect(filled(decided.results).scores).toBe("90 85 90 - -");
});

test("a student on two teams gets neither score until they are given a total", async () => {
  const twice = await graded([[..."ab"], [..."cb"], [..."da"]], { a: doubles, c: half, d: doubles });
  const open = decidedWith(twice, ["b,total,,Well done,,"]);
  expect(open.warnings.join()).toMatch(/b is on more than one submission \(a, c\)/);
  expect(filled(open.results)).toEqual({
    scores: "100 - 50 100 -",
    warnings: expect.stringContaining("a has 100, c has 50"),
  });
  expect(filled(open.results, [open.by.c]).scores).toBe("- - 50 - -");
  expect(filled(decidedWith(twice, ["member:b,total,75,,,"]).results).scores).toBe("100 75 50 100 -");
});

test("two teams with the same first member are both graded", async () => {
  const twice = await graded([[..."ab"], [..."ac"]], { submission_0: half, a: doubles });
  expect(filled(twice).scores).toBe("- 50 100 - -");
});

test("the review app says when a decision is for a team, and counts it once for a member", async () => {
  const overrides = "student,item,points,comment,adjust\ne,total,,,-5\nd,,,Good names,\n";
  const desk = await Desk.open(folder({ "results.json": JSON.stringify(results), "overrides.csv": overrides }));
  const action = { kind: "decide", students: seenIn(results, "d"), item: "total", adjust: 10, comment: "" };
  const step = await desk.save(action, 0);
  expect(previewOf(step, namesOf(step.after, false)).notice).toContain("the whole team");
  const { groups, last } = overviewOf(step.after, namesOf(step.after, false));
  expect([groups[0].members.length, last.words]).toEqual([1, expect.stringContaining("Team of Student d, Student e")]);
  const own = await desk.save(
    { ...action, students: seenIn(step.after.results, "member:e"), item: "tests", adjust: 1 },
    1,
  );
  expect(filled(own.after.results).scores).toBe("100 100 100 60 56");
});

test("a held score reaches no member until a person decides, and is one group with all who are held alike", async () => {
  const held = "it looks up its answers";
  const submissions = results.submissions.map((each) => ({
    ...results.submissions[0],
    id: each.id,
    student: each.student,
    held,
  }));
  const decided = decidedWith({ ...results, submissions }, ["b,total,,See me,,", "team:d,total,stands,,,"]);
  expect(decided.results.submissions.map(gradebookScore)).toEqual([null, null, 100]);
  expect(new Map(reportsOf(decided.results)).get("students/b.html")).toContain(
    `not final, and a person has to decide it: ${held}`,
  );
  const snapshot = await (
    await Desk.open(folder({ "results.json": JSON.stringify({ ...results, submissions }) }))
  ).current();
  expect(overviewOf(snapshot, namesOf(snapshot, false))).toMatchObject({
    students: [{ state: "held" }, { state: "held" }],
    groups: [{ title: expect.stringContaining(held), members: [{ isOpen: true }, { isOpen: true }] }],
  });
});
