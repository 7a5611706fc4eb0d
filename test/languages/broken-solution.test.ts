// The search for a slip rests on the instructor's solution, so a fault in that must not decide anyone's points.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../../src/files/write.js";
import { grade, gridgrade } from "../support/command-line.js";
import { folder } from "../support/files.js";
import { scoresOf } from "../support/results.js";
import { stopsEarly, summing } from "../support/summing.js";
import { lacks } from "../support/tools.js";

const cost = "costs: { one-slip: 20 }";
const right = "n = int(input())\nprint(n * (n + 1) // 2)\n";
const students = { "slip.py": stopsEarly, "right.py": right };

function withSolution(solution, yaml) {
  const assignment = summing(yaml, { a: 3, b: 6, c: 40, hidden: 77 });
  writeFiles(assignment, { "solution.py": solution });
  return assignment;
}
const wrongAt = (n) => `${right}if n == ${n}: print(0)\n`;

describe.skipIf(lacks("python3"))("a solution that cannot be trusted", () => {
  test.each([
    ["a visible test", 6, /solution fails the test b\b/],
    ["a hidden test", 77, /solution fails a hidden test/],
  ])("leaves a wrong program not graded if one-slip has a cost: it fails %s", async (_, n, reason) => {
    const graded = await grade(withSolution(wrongAt(n), cost), students);
    expect([graded.exitCode, scoresOf(graded)]).toEqual([3, { slip: null, right: 100 }]);
    expect(graded.by.slip).toMatchObject({ graderFault: true, reason: expect.stringMatching(reason) });
  });

  test("is not packed if one-slip has a cost", async () => {
    const out = join(folder(), "pack");
    expect(await gridgrade(["pack", withSolution(wrongAt(6), cost), "--for", "student", "--out", out])).toMatchObject({
      exitCode: 3,
      stderr: expect.stringContaining("solution fails the test b"),
    });
  });

  test.each([
    ["fails a test", wrongAt(6)],
    ["cannot be run", "def ("],
  ])("is reported, and no result that lacked it is used again: it %s", async (_, solution) => {
    const [assignment, out] = [withSolution(solution, ""), folder()];
    const free = await grade(assignment, students, [], { out });
    expect([free.exitCode, scoresOf(free)]).toEqual([0, { slip: 0, right: 100 }]);
    writeFiles(assignment, { "assignment.yaml": `format: 1\nid: double\nsolution: solution.py\n${cost}` });
    const priced = await grade(assignment, students, [], { out });
    expect([scoresOf(priced), priced.stdout]).toEqual([
      { slip: null, right: 100 },
      expect.stringContaining("Ran 1 of"),
    ]);
    expect(free.stderr).toMatch(/solution .*, so there are fewer hints/);
  });
});
