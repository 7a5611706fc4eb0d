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
const wrongAt = (...inputs) => `${right}if n in [${inputs}]: print(0)\n`;

describe.skipIf(lacks("python3"))("a solution that disagrees with the tests", () => {
  test("takes the one test that it fails out of the grading, and the instructor is told", async () => {
    const assignment = withSolution(right, "");
    writeFiles(assignment, { "cases/b/stdout.txt": "20\n" });
    const graded = await grade(assignment, { "right.py": right, "lucky.py": "print(20)" });
    expect([scoresOf(graded), graded.by.right.hints]).toEqual([{ right: 100, lucky: 0 }, []]);
    expect(graded.stderr).toMatch(/A test does not count, since the solution fails: b /);
    expect(await gridgrade(["verify", assignment])).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining("Broken tests: 1"),
    });
  });

  test("may be what is wrong if it fails most, so those count, and whoever fails them is held", async () => {
    const { by, stderr } = await grade(withSolution(wrongAt(3, 6, 77), ""), students);
    expect([by.right.score, by.right.held, by.slip.held]).toEqual([
      100,
      undefined,
      expect.stringContaining("solution fails too"),
    ]);
    expect(stderr).toMatch(/either it or they are\s+wrong/);
  });

  test("is not packed if it cannot be trusted and one-slip has a cost", async () => {
    const out = join(folder(), "pack");
    expect(
      await gridgrade(["pack", withSolution(wrongAt(3, 6, 77), cost), "--for", "student", "--out", out]),
    ).toMatchObject({
      exitCode: 3,
      stderr: expect.stringContaining("solution fails the test b"),
    });
  });

  test("is reported if it cannot be run, and no result that lacked it is used again", async () => {
    const [assignment, out] = [withSolution("def (", ""), folder()];
    const free = await grade(assignment, students, [], { out });
    expect([free.exitCode, scoresOf(free)]).toEqual([0, { slip: 0, right: 100 }]);
    expect(free.stderr).toContain("The solution could not be run");
    writeFiles(assignment, { "assignment.yaml": `format: 1\nid: double\nsolution: solution.py\n${cost}` });
    const priced = await grade(assignment, students, [], { out });
    expect([priced.exitCode, scoresOf(priced), priced.stdout]).toEqual([
      3,
      { slip: null, right: 100 },
      expect.stringContaining("Ran 1 of"),
    ]);
  });
});
