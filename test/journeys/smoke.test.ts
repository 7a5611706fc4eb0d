import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../src/files/write.js";
import { zipOf } from "../../src/files/zip.js";
import { alwaysFour, doubler, doubling } from "../support/assignments.js";
import { grade, gridgrade } from "../support/command-line.js";
import { edited, folder } from "../support/files.js";
import { ownPrograms, ownSandbox } from "../support/sandboxes.js";

test("two commands go from the zip to Canvas's gradebook, scaled, with all else as it was", async () => {
  const book = (a = "", b = "") =>
    `Student,ID,SIS User ID,SIS Login ID,Section,Essay (7),Double (8)\n    Points Possible,,,,,10.00,15.00\n"Ä, Student",101,,a,S,9.5,${a}\n"B, Student",102,,b,S,EX,${b}\n"C, Student",103,,c,S,,3.5\n"D, Student",104,,d,S,,\n`;
  const zip = await zipOf({
    "ästudent_101_9001_x.js": doubler,
    "bstudent_LATE_102_9002_x.js": alwaysFour,
    "cstudent_103_9003_x.pdf": "%PDF",
    "e_105_9005_x.js": doubler,
  });
  const graded = await grade(
    doubling("late: { percentPerDay: 20 }"),
    join(folder({ "class.zip": zip }), "class.zip"),
    ownPrograms,
  );
  const into = join(folder({ "book.csv": book() }), "book.csv");
  const { stdout, stderr } = await gridgrade(["export", "canvas", join(graded.out, "results.json"), "--into", into]);
  expect(stdout).toBe(book("15", "4.5"));
  expect(stderr).toMatch(
    /102\) got 4.5 but still awaits review.*103\) was not graded.*104\) has no submission.*105 \(e\) could not be matched/s,
  );
  expect(graded.by[102]).toMatchObject({ score: 50, late: { penalty: 20 }, finalScore: 30 });
});

test("check writes nothing unless asked, and its status follows --min-score; grade writes to reports/", async () => {
  const [assignment, cwd] = [doubling(), folder({ "a.js": alwaysFour })];
  const exits = [];
  for (const flags of [[], ["--min-score", "50"], ["--min-score", "50.5"]])
    exits.push((await gridgrade(["check", assignment, ...flags], { cwd })).exitCode);
  expect([exits, readdirSync(cwd)]).toEqual([[1, 0, 1], ["a.js"]]);
  await gridgrade(["grade", assignment, ".", ...ownPrograms], { cwd });
  const { stdout } = await gridgrade(["grade", assignment, ".", "--json", ...ownPrograms], { cwd });
  expect(stdout).toBe(readFileSync(join(cwd, "reports/double/results.json"), "utf8"));
  expect(JSON.parse(stdout).submissions.map(({ id }) => id)).toEqual(["a"]);
});

test("verify finds a mistake that no case catches", async () => {
  const assignment = join(folder(), "new");
  await gridgrade(["init", assignment]);
  const source = readFileSync(join(assignment, "assignment.ts"), "utf8");
  writeFiles(assignment, { "assignment.ts": edited(source, "row.slice(0, -1)", "row.slice(0, 50)") });
  const { exitCode, stdout } = await gridgrade(["verify", assignment]);
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/skips-last-column.*FAULT: not caught/)]);
});

test("the package exports only the authoring API and grade, which grades from a script", async () => {
  const api = await import("../../dist/index.js");
  expect(Object.keys(api).sort()).toEqual([
    "AnswerReader",
    "Dialog",
    "GridReader",
    "anything",
    "defineAssignment",
    "fc",
    "grade",
    "isMarkedAsDebug",
    "matching",
    "newLines",
    "orientationMistakes",
    "plainLines",
    "printedText",
    "unanswered",
    "unpredictable",
    "wordedLike",
  ]);
  expect((await api.grade(doubling(), folder({ "a.js": doubler }), { sandbox: ownSandbox })).submissions[0].score).toBe(
    100,
  );
});
