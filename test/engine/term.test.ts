import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { currentResults } from "../../src/7-publish/current-results.js";
import { readCourse } from "../../src/course/course-file.js";
import { termCsv, termJson } from "../../src/course/formats/data.js";
import { strangerWarnings } from "../../src/course/formats/summary.js";
import { refuseIfInUse, writeTerm } from "../../src/course/term-folder.js";
import { totalCourse } from "../../src/course/total.js";
import { fallingBehind } from "../../src/course/trends.js";
import { dueOn, gradedBySource, handedIn, sources, stored } from "../support/attempted.js";
import { folder } from "../support/files.js";
import { excelForms } from "../support/spreadsheets.js";

const roster = "id,name\na,Zoë A\nb,Student B\nc,Student C\n";
const twoWeeks = "roster: roster.csv\nassignments:\n  - { results: two, weight: 3 }\n  - { results: one }\n";
let weeks: Record<string, object>;
beforeAll(async () => {
  weeks = {
    one: await gradedBySource(handedIn("a 12 right", "b 10 half", "c 10 right"), dueOn(10)),
    two: await gradedBySource(handedIn("a 22 right", "b 20 right", "z 20 right"), dueOn(20)),
  };
});

async function courseOf(yaml, results = weeks, list = roster) {
  const home = folder({ "course.yaml": yaml, "roster.csv": list });
  for (const [name, each] of Object.entries(results)) await stored(each, join(home, name));
  async function total() {
    const course = readCourse(home);
    const totalled = await totalCourse(course, () => {});
    const json = JSON.parse(termJson(totalled.term));
    const totals = json.students.map(({ id, total, slipDaysLeft }) => `${id} ${total} ${slipDaysLeft}`).join(", ");
    return { ...totalled, course, json, totals };
  }
  return { ...(await total()), home, total, read: (path) => readFileSync(join(home, path), "utf8") };
}

test.each([
  ["", "a 80 0, b 87.5 0, c 25 0"],
  ["slipDays: 3", "a 92.5 0, b 87.5 3, c 25 3"],
  ["slipDays: 1\nextensions: [{ student: a, slipDays: 4 }]", "a 100 1, b 87.5 1, c 25 1"],
  ["slipDays: 3\nextensions: [{ student: a, assignment: one, until: 2027-02-12 12:00 }]", "a 100 1, b 87.5 3, c 25 3"],
  ["extensions: [{ student: A, days: 1 }]", "a 90 0, b 87.5 0, c 25 0"],
  [
    "slipDays: 2\nexcused: [{ student: a, assignment: one }, { student: c, assignment: two }]",
    "a 100 0, b 87.5 2, c 100 2",
  ],
  ["scores: [{ student: c, assignment: two, percent: 60 }]", "a 80 0, b 87.5 0, c 70 0"],
  ["aliases: { z: c }", "a 80 0, b 87.5 0, c 100 0"],
])("with %j, the totals are %s", async (more, totals) => {
  expect((await courseOf(twoWeeks + more)).totals).toBe(totals);
});

test("an assignment's reports and exports agree with the total, and follow a change to an earlier one", async () => {
  const { home, read, changes, total } = await courseOf(`${twoWeeks}slipDays: 3`);
  expect(changes).toEqual([expect.stringContaining("one, a: 80 -> 100"), expect.stringContaining("two, a: 80 -> 90")]);
  expect(read("one/feedback/a.txt")).toContain("used 2 slip days. After it, you have 1 slip day left");
  expect(read("two/feedback/b.txt")).toContain("you have 3 slip days left");
  expect((await currentResults(join(home, "two"))).results.submissions[0].finalScore).toBe(90);
  expect((await total()).changes).toEqual([]);

  writeFileSync(join(home, "one/overrides.csv"), "student,item,points,lateness\na,total,100,after\n");
  expect((await total()).totals).toMatch(/^a 100 1/);
  expect(read("two/score-changes.csv")).toMatch(
    /,a,,80,90,.*\n.*,a,,90,100,late penalty 10 -> 0 \(slip days cover it\)/,
  );
  writeFileSync(join(home, "course.yaml"), twoWeeks);
  expect([(await total()).totals.slice(0, 6), read("two/feedback/b.txt").includes("slip")]).toEqual(["a 85 0", false]);
});

test("slip days buy the better attempt, and are kept where they would gain nothing", async () => {
  const yaml = "late: { due: 2027-02-10 23:59, zone: UTC, percentPerDay: 100 }";
  const one = await gradedBySource(handedIn("a 10 half", "a 12 right", "b 13 right", "c 10 right", "c 11 right"), yaml);
  const { totals } = await courseOf("roster: roster.csv\nslipDays: 2\nassignments: [{ results: one }]", { one });
  expect(totals).toBe("a 100 0, b 0 2, c 100 2");
});

test("an open score leaves no total, and a stranger is named beside those who got a zero", async () => {
  const two = await gradedBySource(handedIn("a 20 paper", "b 20 right", "z 20 half"));
  const { totals, json, term, home, total } = await courseOf(twoWeeks, { ...weeks, two });
  expect([totals, json.notOnRoster]).toEqual([
    "a null 0, b 87.5 0, c 25 0",
    [{ id: "z", assignment: "two", percent: 50 }],
  ]);
  expect(termCsv(term)).toContain("a,Zoë A,,,0,,80,,two\n");
  expect(strangerWarnings(term).join()).toMatch(/in no total: z. Counted as handing in nothing: c/);
  expect(fallingBehind(term).map(({ student, why }) => `${student.student.id}: ${why}`)).toEqual([
    "c: Lately 50%, nothing handed in once",
  ]);
  appendFileSync(join(home, "two/overrides.csv"), "a,total,40,,\n");
  expect((await total()).totals).toMatch(/^a 50 /);
});

const oneWeek = "roster: roster.csv\nassignments: [{ results: one }]\n";
const moodle = (name, number) => `${name}_${number}_assignsubmission_file/main.js`;

test.each([
  [
    "a folder for each group",
    { "Team 1/main.js": "right", "c/main.js": "half" },
    "id,group\na,team 1\nb,Team 1\nc,\n",
    "100 100 50",
  ],
  [
    "Moodle's numbers, which are nobody's",
    { [moodle("A Zoe", 2)]: "right", [moodle("Student B", 1)]: "half" },
    "ID number,First name,Last name\n1,Zoë,A\n2,Student,B\n",
    "100 50",
  ],
  [
    "two students with one name",
    { [moodle("Student B", 9)]: "half", [moodle("Student C", 8)]: "half" },
    "id,name\n1,Student B\n2,Student B\n3,Student C\n",
    "null null 50",
  ],
  [
    "an id under another name",
    { "otherperson_1_901_main.js": "right", "studentb_2_902_main.js": "half" },
    "id,name\n1,Student A\n2,Student B\n",
    "null 50",
  ],
  ["points in the roster for no submission", { "a/main.js": "right" }, "id,one\na,\nb,85\nc,0\n", "100 null 0"],
  ["one submission for a group", { "a/main.js": "right" }, "id,group\na,red\nb,red\nc,blue\n", "100 null 0"],
  ["ids that are all unknown", { "x/main.js": "right", "y/main.js": "right" }, roster, "null null null"],
  ["a student on two submissions", { "t/main.js": "right", "a/main.js": "half" }, "id,team\na,t\nb,t\n", "null 100"],
])("work is matched to the roster with %s", async (_, files, list, totals) => {
  const one = await gradedBySource(
    Object.fromEntries(Object.entries(files).map(([path, kind]) => [path, sources[kind]])),
  );
  const { json } = await courseOf(oneWeek, { one }, list);
  expect(json.students.map(({ total }) => String(total)).join(" ")).toBe(totals);
});

test.each([
  [true, "a 100 0, b 100 0"],
  [false, "a 100 0, b 0 0"],
])("with groups: %s, one member's work gives %s", async (groups, totals) => {
  const one = await gradedBySource({ "a/main.js": sources.right });
  const yaml = `roster: roster.csv\nassignments: [{ results: one, groups: ${groups} }]`;
  expect((await courseOf(yaml, { one }, "id,group\na,red\nb,red\n")).totals).toBe(totals);
});

test("an extension that can change nothing is warned of", async () => {
  const { warnings } = await courseOf(
    `${twoWeeks}extensions: [{ student: a, assignment: one, until: 2026-02-12 12:00 }]`,
  );
  expect(warnings).toContainEqual(expect.stringContaining("one: The extension of a ends before the due date"));
});

test("each member of a team spends slip days of their own", async () => {
  const submitters = [..."ab"].map((id) => ({ ":sid": id }));
  const metadata = { submission_1: { ":submitters": submitters, ":created_at": "2027-02-22 10:00:00 Z" } };
  const two = await gradedBySource(
    { "submission_1/main.js": sources.right, "submission_metadata.yml": JSON.stringify(metadata) },
    dueOn(20),
  );
  const { json, home, total } = await courseOf(`${twoWeeks}slipDays: 2`, { ...weeks, two });
  writeFileSync(join(home, "course.yaml"), `${twoWeeks}slipDays: 4`);
  expect((await total()).changes).toEqual([expect.stringContaining("two, member:a: 80 -> 100")]);
  expect(json.students.map(({ scores, slipDaysLeft }) => [scores[1].percent, slipDaysLeft])).toEqual([
    [80, 0],
    [100, 0],
    [0, 2],
  ]);
});

const gradebook = `Student,ID,SIS User ID,Section,Two (12),Quiz (13)
    Points Possible,,,,20.0,5
"A, Zoë",1,a,x,,1
"B, Student",2,b,x,,
"C, Student",3,c,y,EX,
"Student, Test",4,,y,,
`;

test.each(Object.keys(excelForms))("a Canvas gradebook saved with %s gives the same totals", async (form) => {
  const { totals, json } = await courseOf(twoWeeks, weeks, excelForms[form](gradebook));
  expect([totals, json.students[0].name]).toEqual(["1 80 0, 2 87.5 0, 3 100 0", "A, Zoë"]);
});

test("a fence or a rule that was pasted in with a roster is no student", async () => {
  const pasted = `\`\`\`csv\n${roster.replace("\n", "\n---,---\n")}\`\`\`\n`;
  expect((await courseOf(twoWeeks, weeks, pasted)).totals).toEqual((await courseOf(twoWeeks)).totals);
});

test("the gradebook gets a column for the total, or has the named one filled to its scale", async () => {
  async function filled(more) {
    const { term, course, home, read } = await courseOf(twoWeeks + more, weeks, gradebook);
    const warnings = writeTerm(join(home, "term"), term, course);
    expect(() => refuseIfInUse(join(home, "one"))).toThrow("was not written by gridgrade term");
    return [
      read("term/gradebook.csv")
        .split("\n")
        .map((row) => row.split(",").at(-1)),
      warnings.length,
    ];
  }
  expect(await filled("")).toEqual([["Term total", "100", "80", "87.5", "100", "", ""], 0]);
  expect(await filled("column: Quiz")).toEqual([["Quiz (13)", "5", "4", "4.38", "5", "", ""], 1]);
});

test.each([
  [`${twoWeeks}slipdays: 3`, "course.yaml:5: slipdays: there is no such key"],
  [`${twoWeeks}slipDays: -1`, "course.yaml:5: slipDays:"],
  [`${twoWeeks}format: 2`, "course.yaml:5: format: expected 1"],
  [`${twoWeeks}  - { results: three }`, "course.yaml:5: assignments[2].results: there is no"],
  [`${twoWeeks}  - { results: ./one/ }`, "course.yaml:5: assignments[2].results: these results are listed twice"],
  [`${twoWeeks}column: Name`, "course.yaml:5: column: Name says who the students are"],
  [
    `${twoWeeks}excused:\n  - { student: 007, assignment: one }`,
    "course.yaml:6: excused[0].student: nobody on the roster has the id 007",
  ],
  [
    `${twoWeeks}extensions:\n  - { student: a, assignment: on, days: 1 }`,
    "course.yaml:6: extensions[0].assignment: expected one of two, one",
  ],
  [
    `${twoWeeks}extensions:\n  - { student: a, until: 2027-02-12 12:00 }`,
    "course.yaml:6: extensions[0]: expected the assignment",
  ],
  [twoWeeks.replace("roster.csv", "list.csv"), "course.yaml:1: roster: there is no file"],
])("a bad course file is refused with its line (%#)", (yaml, message) => {
  const home = folder({ "course.yaml": yaml, "roster.csv": roster, "one/results.json": "", "two/results.json": "" });
  expect(() => readCourse(home)).toThrow(message);
});

test.each([
  ["id,name\n1,A\n01,B\n", "roster.csv:3: line 2 gives the id 01 to someone else"],
  ["id,name\n1,A\n,B\n", "roster.csv:3: B has no id"],
  ["id,name\n1.23457E+11,A\n", "roster.csv:2: a spreadsheet has rounded the id"],
  ["name\nA\n", "no header row with the columns id and name"],
])("a bad roster is refused with the cause (%#)", (list, message) => {
  expect(() => readCourse(folder({ "course.yaml": oneWeek, "roster.csv": list, "one/results.json": "" }))).toThrow(
    message,
  );
});
