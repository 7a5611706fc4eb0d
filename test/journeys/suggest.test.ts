import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readTree } from "../../src/files/read.js";
import { assignmentOf, doubling } from "../support/assignments.js";
import { grade, gridgrade } from "../support/command-line.js";
import { folder } from "../support/files.js";
import { scoresOf } from "../support/results.js";
import { lacks } from "../support/tools.js";

const reading = "input()\nvalues = [int(word) for word in input().split()]\n";
const largest = (yaml = "") =>
  assignmentOf(
    { a: ["3\n4 -9 7\n", "7\n"], b: ["5\n1 20 9 3 3\n", "20\n"], c: ["2\n8 -6\n", "8\n"] },
    `solution: s.py\n${yaml}`,
    { "s.py": `${reading}print(max(values))\n` },
  );

describe.skipIf(lacks("python3"))("suggest", () => {
  test("finds a small input for a bug that the tests miss, and adds it only when told to", async () => {
    const assignment = largest("# Mine\nrubric:\n  - { id: all, points: 100, cases: [a, b, c] }\n");
    const students = folder({
      "right.py": `${reading}print(sorted(values)[-1])\n`,
      "also.py": `${reading}print(-min(-value for value in values))\n`,
      "latent.py": `${reading}print(max([0] + values))\n`,
      "wrong.py": "print(7)\n",
    });
    const before = readTree(assignment);
    const { stdout } = await gridgrade(["suggest", assignment, students]);
    expect(stdout).toMatch(
      /3 of the 4 programs pass.*This\sinput\sfails\s1\sprogram.*fails 1: latent\n +Input:\n +\| 2\n +\| -1 -1\n/s,
    );
    expect(readTree(assignment)).toEqual(before);

    expect((await gridgrade(["suggest", assignment, students, "--accept"])).exitCode).toBe(0);
    expect(readFileSync(join(assignment, "assignment.yaml"), "utf8")).toMatch(/# Mine.*a, b, c, suggested-01/s);
    expect(scoresOf(await grade(assignment, students))).toEqual({ right: 100, also: 100, latent: 75, wrong: 25 });
  });

  test("without a class it proposes a spread, which the solution passes", async () => {
    const assignment = largest();
    expect((await gridgrade(["suggest", assignment, "--accept"])).stdout).toContain("Added 25 cases");
    expect((await gridgrade(["generate", assignment, "--check"])).exitCode).toBe(0);
  });

  test.each([
    [() => doubling(), "names no solution"],
    [() => doubling("solution: s.py", { "s.py": "print(4)" }), "The solution fails the case five"],
    [() => "grid-scan", "draws its own random cases"],
  ])("says why it has nothing to go on (%#)", async (assignment, words) => {
    expect(await gridgrade(["suggest", assignment()])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(words),
    });
  });
});
