// One test folder with every form in it, through every command.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { wholeAssignment } from "../../src/assignment/bundle.js";
import { loadAssignment } from "../../src/assignment/load.js";
import { readTree } from "../../src/files/read.js";
import { writeFiles } from "../../src/files/write.js";
import { check, gridgrade } from "../support/command-line.js";
import { courseTests, rightProgram } from "../support/course.js";
import { folder } from "../support/files.js";
import { lacks } from "../support/tools.js";

describe.skipIf(lacks("python3"))("a course's own tests", () => {
  const assignment = join(folder(), "new");
  let said: string;
  beforeAll(async () => {
    const flags = ["--provide", "unit.py", "--solution", "."];
    said = (
      await gridgrade(["init", assignment, "--from-tests", ".", ...flags], {
        cwd: folder({ ...courseTests, ...rightProgram }),
      })
    ).stdout;
  });

  test("are imported, tried on the solution, and verified", async () => {
    expect(said).toMatch(/Imported 6 tests.*Your solution passes every test/s);
    expect(await gridgrade(["verify", assignment])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("no code for the tests"),
    });
  });

  test("generate writes every expected file again", async () => {
    const files = ["test-sums-01/stdout.txt", "save/expected/stderr.txt", "save/expected/files/out.txt"].map((path) =>
      join(assignment, "cases", path),
    );
    const before = files.map((path) => readFileSync(path, "utf8"));
    for (const path of files) rmSync(path);
    expect((await gridgrade(["generate", assignment, "--check"])).exitCode).toBe(1);
    expect((await gridgrade(["generate", assignment])).exitCode).toBe(0);
    expect(files.map((path) => readFileSync(path, "utf8"))).toEqual(before);
  });

  test.each(["test-sums-01", "test_sums.T.test_open", "save"])("replay runs %s again", async (id) => {
    const wrong = { "sums.py": "def twice(n): return 0", "save.py": "print()" };
    const [right, failed] = await Promise.all(
      [rightProgram, wrong].map((files) => gridgrade(["replay", assignment, folder(files), id])),
    );
    expect([right.exitCode, failed.exitCode, failed.stdout]).toEqual([
      0,
      1,
      expect.stringMatching(/We (ran this code|started)/),
    ]);
  });

  test("the whole assignment travels without its solution, and grades the same", async () => {
    const files = wholeAssignment(await loadAssignment(assignment));
    expect(Object.values(files).join()).not.toContain("# solved");
    expect(await check(folder(files), rightProgram)).toMatchObject({ score: 100, checks: { length: 6 } });
  });

  test("a student pack works, and holds no hidden test and no solution in any form", async () => {
    const copy = folder(readTree(assignment));
    writeFiles(copy, { "files/answers": "\x7fELF solved", "cases/save/notes.txt": rightProgram["sums.py"] });
    const out = join(folder(), "pack");
    const { stdout } = await gridgrade(["pack", copy, "--for", "student", "--out", out]);
    expect(stdout.replace(/\s+/g, " ")).toMatch(
      /Checks left out: 2\. Left out.*(answers, notes\.txt|notes\.txt, answers)/,
    );
    expect(Object.entries(readTree(join(out, "assignment"))).join()).not.toMatch(/solved|4711|invis|secret/);
    const run = await execa(process.execPath, [join(out, "check.mjs"), folder(rightProgram)], { reject: false });
    expect(run.stdout).toContain("Estimated score: 100 / 100");
  });
});

describe.skipIf(lacks("python3"))("init", () => {
  const init = async (files, ...flags) =>
    (await gridgrade(["init", join(folder(), "new"), "--from-tests", folder(files), ...flags])).stdout.replace(
      /\s+/g,
      " ",
    );

  test("lists the tests that the solution fails", async () => {
    const solution = join(folder(), "s.py");
    writeFileSync(solution, "print(2 * int(input()))");
    const tests = { "good.in": "1\n", "good.out": "2\n", "typo.in": "2\n", "typo.out": "5\n" };
    expect(await init(tests, "--solution", solution)).toMatch(
      /A test does not count, since the solution fails: typo \(wrong answer/,
    );
  });

  test("does not take a solution that has a test's name for its driver", async () => {
    expect(await init({ "twice.py": "print(2 * int(input()))", "twice.in": "1\n", "twice.out": "2\n" })).toMatch(
      /Not imported: - twice\.py/,
    );
    expect(await init({ "twice.py": "import sums\nprint(sums.twice(1))", "twice.out": "2\n" })).not.toContain(
      "Not imported",
    );
  });
});
