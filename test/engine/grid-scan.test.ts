import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadAssignment } from "../../src/assignment/load.js";
import { expectedOutputs } from "../../src/authoring/generate.js";
import { readTree } from "../../src/files/read.js";
import { doubler } from "../support/assignments.js";
import { fixture, folder } from "../support/files.js";
import { checkInProcess, gradeInProcess } from "../support/in-process.js";

const { steps, reference } = (await loadAssignment("grid-scan")).reference;
const scan = (io) => reference(io, steps);

test("a heading before the letters costs 3 points", async () => {
  const withHeading = async (io) => {
    const lines = [];
    await scan({ ...io, print: (line = "") => lines.push(line) });
    if (!lines[0].startsWith("ERROR")) io.print("The letters:");
    io.print(lines.join("\n"));
  };
  expect((await checkInProcess("grid-scan", withHeading)).score).toBe(97);
});

test("cases that were checked out with CRLF give the same scores", async () => {
  const assignment = folder({ "assignment.yaml": "extends: grid-scan\r\n" });
  cpSync("cases/grid-scan", join(assignment, "cases"), { recursive: true });
  for (const [path, bytes] of Object.entries(readTree(join(assignment, "cases")))) {
    writeFileSync(join(assignment, "cases", path), String(bytes).replaceAll("\n", "\r\n"));
  }

  const strict = (io) => scan({ ...io, readFile: (name) => io.readFile(name).replaceAll("\r", "?") });
  expect(readdirSync(join(assignment, "cases")).length).toBeGreaterThan(5);
  expect((await checkInProcess(assignment, strict)).score).toBe(100);
  expect((await expectedOutputs(await loadAssignment(assignment))).filter(({ isStale }) => isStale)).toEqual([]);
});

test("YAML changes it without copying it", async () => {
  const assignment = folder({
    "assignment.yaml": "extends: grid-scan\npoints: { east: 35 }\ncosts: { banned-import: 1 }\nlanguages: [python]",
  });
  const graded = await gradeInProcess(
    assignment,
    { "a.py": `import copy\n${fixture("scan.py")}`, "b.js": doubler },
    scan,
  );
  expect([graded.by.a.score, graded.by.a.maxScore, graded.by.b.reason]).toEqual([
    119,
    120,
    expect.stringContaining("accepts only Python"),
  ]);
});
