import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../src/files/write.js";
import { alwaysFour, doubler, doubling, template } from "../support/assignments.js";
import { grade, gridgrade } from "../support/command-line.js";
import { edited, folder } from "../support/files.js";
import { scoresOf, verdictsOf } from "../support/results.js";

test("the built command grades an export with YAML or CSV metadata", async () => {
  const yaml = { "submission_metadata.yml": "submission_1:\n  :submitters:\n  - :sid: '07'\n" };
  const csv = { "submission_metadata.csv": "Name,Student ID,Submission ID\nStudent A,07,1\n" };
  for (const metadata of [yaml, csv])
    expect((await grade(doubling(), { ...metadata, "submission_1/a.js": doubler })).by["07"].score).toBe(100);
});

test("submissions that cannot be graded are listed, and are no failure of the command", async () => {
  const graded = await grade(doubling(), { "good.js": doubler, "none.pdf": "%PDF", "cut.zip": "PK", "README.md": "" });
  expect([graded.exitCode, scoresOf(graded)]).toEqual([0, { good: 100, none: null, cut: null }]);
  expect(graded.stdout).toContain("README.md: a file about the class");
});

test.each([
  [
    "reader",
    "read: (transcript) =>",
    'read: (transcript) => printedText(transcript).includes("boom") ? JSON.parse("{") :',
  ],
  ["reference", "const rows: number[][] = [];", 'const rows: number[][] = height > 2 ? JSON.parse("{") : [];'],
])("a %s that throws is a grader error: never a pass, never a zero", async (_, part, replacement) => {
  const assignment = folder({
    "assignment.ts": edited(template, part, replacement),
  });
  const graded = await grade(assignment, { "a.js": 'console.log("boom")' });
  expect([graded.exitCode, graded.by.a.status, graded.by.a.score, verdictsOf(graded.by.a)]).toEqual([
    3,
    "not-graded",
    null,
    ["grader-error"],
  ]);
});

test("overrides survive a regrade, show beside the automatic score, and warn once the work has changed", async () => {
  const [assignment, submissions, out] = [doubling(), folder({ "a.js": alwaysFour, "007.pdf": "" }), folder()];
  const again = () => grade(assignment, submissions, [], { out });
  await again();
  writeFiles(out, {
    "overrides.csv": "student,item,points,comment\na,tests,75.5,Nearly\n7,total,60,Read on paper\nnobody,total,1,\n",
  });
  expect((await gridgrade(["export", "markdown", join(out, "results.json")])).stdout).toContain("75.5 / 100");
  const first = await again();
  expect([scoresOf(first), first.by.a.automatic.score, first.by["007"].items[0].score]).toEqual([
    { a: 75.5, "007": 60 },
    50,
    60,
  ]);
  expect(first.stderr).toContain("there is no");
  expect(first.stderr).not.toContain("has changed");
  expect(readFileSync(join(out, "feedback/a.txt"), "utf8")).toContain("(automatic score: 50). Nearly");

  writeFiles(submissions, { "a.js": doubler });
  await again();
  const changed = await again();
  expect([changed.by.a.score, changed.stderr]).toEqual([
    75.5,
    expect.stringContaining("The submission of a has changed"),
  ]);
  writeFiles(out, { "overrides.csv": "" });
  expect(scoresOf(await again())).toEqual({ a: 100, "007": null });
});
