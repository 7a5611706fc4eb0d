import { expect, test } from "vitest";
import { writeFiles } from "../../src/files/write.js";
import { alwaysFour, doubler, doubling, template } from "../support/assignments.js";
import { gridgrade, start, until } from "../support/command-line.js";
import { edited, folder } from "../support/files.js";

test("check --watch grades again on each save", async () => {
  const program = folder({ "a.js": alwaysFour });
  const watching = start(["check", doubling(), program, "--watch"]);
  await until(() => watching.output.includes("Score: 50"));
  writeFiles(program, { "a.js": doubler });
  await until(() => watching.output.includes("Score: 100"));
  watching.child.kill("SIGINT");
  await watching.ended;
  expect(watching.output.match(/Score:/g)).toHaveLength(2);
});

test("--format prints that format in place of the report", async () => {
  const assignment = doubling(
    "rubric: [{ id: a, points: 99.75, cases: [two] }, { id: b, points: 0.25, cases: [five] }]",
  );
  const { stdout } = await gridgrade(["check", assignment, folder({ "a.js": alwaysFour }), "--format", "classroom50"]);
  expect(JSON.parse(stdout)).toMatchObject({ score: 99, "max-score": 100 });
});

test("a check that looks at a misspelt answer is the assignment's fault", async () => {
  const misspelt = await gridgrade([
    "check",
    folder({ "assignment.ts": edited(template, 'answer: "sums"', 'answer: "sum"') }),
    folder({ "a.js": doubler }),
  ]);
  expect([misspelt.exitCode, misspelt.stderr]).toEqual([2, expect.stringContaining('looks at "sum"')]);
});

test("--submitted-at takes a time as git prints it, and the stored results keep the zone", async () => {
  const [assignment, out] = [
    doubling("late: { due: 2027-10-30 18:00, zone: Europe/Oslo, percentPerDay: 10 }"),
    folder(),
  ];
  await gridgrade([
    "check",
    assignment,
    folder({ "a.js": doubler }),
    "--out",
    out,
    "--submitted-at",
    "2027-10-31 17:30:00 +0100",
  ]);
  expect((await gridgrade(["export", "markdown", out])).stdout).toMatch(/90 \/ 100.*1 day late/s);
});
