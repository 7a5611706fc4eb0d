import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gridgrade } from "../support/command-line.js";
import { folder } from "../support/files.js";
import { lacks } from "../support/tools.js";

test("existing tests import and say what was left", async () => {
  const tests = folder({
    "t1.stdin": "a.txt\n",
    "t1.out": "A\n",
    "t2_invis.stdin": "b.txt\n",
    "t2_invis.out": "B\n",
    "a.txt": "A\n",
    "b.txt": "B\n",
    "lonely.in": "",
    "grade.sh": "",
    "solution.txt": "",
  });
  const assignment = join(folder(), "new");
  const { stdout } = await gridgrade(["init", assignment, "--from-tests", tests]);
  expect(stdout.replace(/\s+/g, " ")).toMatch(
    /Imported 2 tests.*Hidden from students \(1\): t2_invis.*grade\.sh: .*lonely\.in: it has no \.out.*solution\.txt: it may be an answer/,
  );
});

test("--input-as file-name types each input file's name", async () => {
  const byName = join(folder(), "new");
  await gridgrade([
    "init",
    byName,
    "--from-tests",
    folder({ "x.in": "4\n", "x.ans": "8\n" }),
    "--input-as",
    "file-name",
  ]);
  expect(readFileSync(join(byName, "cases/x/stdin.txt"), "utf8")).toBe("x.in\n");
});

test.skipIf(lacks("python3"))("a Kattis package imports with its validator's flags and its own programs", async () => {
  const kattis = {
    "problem.yaml": "name: Halves\nvalidator_flags: float_tolerance 1e-3\n",
    "data/sample/1.in": "1\n",
    "data/sample/1.ans": "Half 0.5\n",
    "data/secret/1.in": "3\n",
    "data/secret/1.ans": "Half 1.5\n",
    "submissions/accepted/a.py": "print('HALF')\nprint(int(input()) / 2 + 0.0001)",
    "submissions/wrong_answer/a.py": "print('Half 0.5')",
  };
  const assignment = join(folder(), "new");
  expect((await gridgrade(["init", assignment, "--from-tests", folder(kattis)])).stdout).toContain(
    "Hidden from students (1): secret-1",
  );
  const verified = await gridgrade(["verify", assignment]);
  expect([verified.exitCode, verified.stdout]).toEqual([
    0,
    expect.stringMatching(/accepted-a-py +│ 100 .*wrong_answer-a-py +│ 50 /s),
  ]);
  const custom = await gridgrade([
    "init",
    join(folder(), "new"),
    "--from-tests",
    folder({ ...kattis, "problem.yaml": "validation: custom" }),
  ]);
  expect([custom.exitCode, custom.stderr]).toEqual([2, expect.stringContaining("its own output validator")]);
});
