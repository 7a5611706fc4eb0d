import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../src/files/write.js";
import { doubler, doubling } from "../support/assignments.js";
import { grade, gridgrade } from "../support/command-line.js";
import { folder } from "../support/files.js";

test("a command that would spoil a class's results says why, exits with 2, and changes nothing", async () => {
  const [assignment, submissions] = [doubling(), folder({ "a.js": doubler, "b.js": doubler })];
  const { out } = await grade(assignment, submissions);
  const before = readFileSync(join(out, "results.json"), "utf8");
  const expectRefusal = async (args, message) => {
    const { exitCode, stderr } = await gridgrade(args);
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(readFileSync(join(out, "results.json"), "utf8")).toBe(before);
  };
  await expectRefusal(["check", assignment, join(submissions, "a.js"), "--out", out], /results of a class/);
  await expectRefusal(["grade", "templates/yaml", submissions, "--out", out], /results of double/);
  writeFiles(assignment, { "assignment.yaml": "id: double\npoints: { tests: 50 }" });
  await expectRefusal(["grade", assignment, submissions, "--out", out, "--only", "a"], /another rubric/);

  rmSync(join(out, "overrides.csv"));
  mkdirSync(join(out, "overrides.csv"));
  await expectRefusal(["grade", assignment, submissions, "--out", out], /overrides\.csv cannot be read/);
  await expectRefusal(["export", "markdown", out], /overrides\.csv cannot be read/);
});
