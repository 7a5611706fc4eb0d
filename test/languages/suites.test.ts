// What importing a suite keeps, whatever its framework.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { check, gridgrade } from "../support/command-line.js";
import { folder } from "../support/files.js";
import { scoresOf } from "../support/results.js";
import { init, packOf, tryInit, verdictsOf } from "../support/suites.js";
import { lacks } from "../support/tools.js";
import { gradeWithoutHints } from "../support/without-hints.js";

const twice = (body = "2 * n") => `def twice(n):\n    return ${body}\n`;
const solution = { "sums.py": twice() };

describe.skipIf(lacks("python3"))("Python", () => {
  test("Gradescope's weights, partial credit and visibility hold without its library", async () => {
    const { assignment, loaded, said } = await init({
      "run.py": "JSONTestRunner(visibility='hidden').run(suite)",
      "tests/rows.py": "OPEN = [1, 2, 3, 4]\nCLOSED = 4711\n",
      "tests/late/1.txt": "9422",
      "tests/test_sums.py": `import unittest, sums
from gradescope_utils.autograder_utils.decorators import *
from gradescope_utils.autograder_utils.files import check_submitted_files
from rows import CLOSED, OPEN
class T(unittest.TestCase):
    @visibility("visible")
    def test_files(self): self.assertEqual(check_submitted_files(["sums.py"]), [])
    @visibility("visible")
    @partial_credit(8)
    def test_some(self, set_score=None): set_score(2 * sum(sums.twice(n) == 2 * n for n in OPEN))
    @weight(2)
    def test_large(self): self.assertEqual(sums.twice(CLOSED), int(open(f"/autograder/source/tests/late/{1}.txt").read()))
`,
    });
    expect(said).toContain("The suite gives its tests 10 points");
    expect(Object.values(await packOf(loaded)).join()).not.toMatch(/4711|9422|test_large/);
    const graded = await gradeWithoutHints(assignment, {
      "right/week/sums.py": twice(),
      "squares/sums.py": twice("n * n"),
    });
    expect(scoresOf(graded)).toEqual({ right: 100, squares: 20 });
    expect(readFileSync(join(graded.out, "students", "squares.html"), "utf8")).not.toMatch(/4711|9422|test_large/);
  });

  test("a repository keeps its layout and loses its program, and generated tests count", async () => {
    const tests = {
      "src/sums.py": twice("n + n"),
      "q1/test.py": `import unittest\nfrom src.sums import twice\nclass T(unittest.TestCase): pass
for n in (1, 2): setattr(T, f"test_{n}", lambda self, n=n: self.assertEqual(twice(n), 2 * n))`,
      "q2/test.py": `import pathlib, subprocess
def test_loads():
    assert subprocess.run(["python", pathlib.Path(__file__).parent.parent / "src" / "sums.py"]).returncode == 0`,
    };
    const { assignment, loaded, said } = await init(tests, { solution });
    expect(said).toContain("gets 100");
    expect(Object.values(loaded.assets).join()).not.toContain("n + n");
    const graded = await gradeWithoutHints(assignment, {
      "flat/sums.py": twice(),
      "clone/src/sums.py": twice("n * n"),
      "clone/q1/test.py": "import unittest\nclass T(unittest.TestCase):\n    def test_1(self): pass",
      "clone/pytest.ini": "[pytest]\naddopts = --collect-only",
    });
    expect(scoresOf(graded)).toEqual({ flat: 100, clone: 66.67 });
  });

  test("a step of classroom.yml keeps its points, and gives all or nothing", async () => {
    const step = (kind, inputs) =>
      `      - { uses: classroom-resources/autograding-${kind}-grader@v1, with: { ${inputs} } }`;
    const { assignment } = await init({
      ".github/workflows/classroom.yml": `jobs:\n  marks:\n    steps:
${step("command", "test-name: Small, command: pytest -k small, max-score: 3")}
${step("command", "test-name: Two, command: 'pytest test_sums.py::test_two', max-score: 1")}`,
      "test_sums.py": `import pytest\nfrom sums import *
@pytest.mark.parametrize("n", [0, 1])
def test_small(n): assert twice(n) == 2 * n
def test_two(): assert twice(2) == 4`,
    });
    expect(
      scoresOf(await gradeWithoutHints(assignment, { "a/sums.py": twice(), "b/sums.py": twice("n * n") })),
    ).toEqual({ a: 100, b: 25 });
  });

  test("a file that cannot be loaded, or that another disturbs, does not take the others with it", async () => {
    const of = (module, more = "") => `import ${module}\ndef test_it():\n    assert ${module}.f() == 1\n    ${more}`;
    const { assignment } = await init({
      "test_a.py": of("a", "a.f = None"),
      "test_b.py": of("b"),
      "test_c.py": of("a"),
    });
    const one = "def f(): return 1";
    const { by } = await gradeWithoutHints(assignment, {
      "right/a.py": one,
      "right/b.py": one,
      "half/a.py": one,
      "half/b.py": "def f(",
    });
    expect([by.right, by.half].map(verdictsOf)).toEqual(["ppp", "cpp"]);
  });

  test("a solution that the tests compare with is not for students to use or to have", async () => {
    const tests = {
      "staff_solution.py": twice("n << 1"),
      "test_sums.py": "import sums, staff_solution as s\ndef test_it(): assert sums.twice(3) == s.twice(3)",
    };
    const { assignment, loaded } = await init(tests, { solution });
    const graded = await gradeWithoutHints(assignment, {
      "own/sums.py": twice(),
      "borrows/sums.py": "from staff_solution import *",
    });
    expect(scoresOf(graded)).toEqual({ own: 100, borrows: null });
    await expect(packOf(loaded)).rejects.toThrow("staff_solution.py, which may be a solution");
  });

  const plain = "import pytest\nfrom sums import twice\n@pytest.mark.points(3)\ndef test_one(): assert twice(1) == 2\n";

  test("a solution among the tests never stands in for a student's program", async () => {
    const { assignment } = await init({ "tests/test_sums.py": plain, "tests/sums.py": twice() });
    expect(scoresOf(await gradeWithoutHints(assignment, { "a/sums.py": twice("0") }))).toEqual({ a: 0 });
    const refused = await tryInit({ "tests/test_week.py": plain, "tests/sums.py": twice() });
    expect([refused.exitCode, refused.said]).toEqual([2, expect.stringContaining("may be among tests/sums.py")]);
  });

  test("under unitTests, each written method stays one test of equal weight", async () => {
    const tests = `${plain}@pytest.mark.parametrize("n", [0, 2, 3])\ndef test_more(n): assert twice(n) == 2 * n\ntest_made = lambda: 1 / 0`;
    const assignment = folder({ "assignment.yaml": "unitTests: [tests/test_sums.py]", "tests/test_sums.py": tests });
    const { by } = await gradeWithoutHints(assignment, { "a/sums.py": twice("2 * n % 6") });
    expect([by.a.score, ...by.a.checks.map(({ id }) => id)]).toEqual([50, "test_sums.test_one", "test_sums.test_more"]);
  });

  test("a fixture's import forgives a main program, and hidden data stays behind though visible data is beside it", async () => {
    const { assignment, loaded, said } = await init({
      "conftest.py": "import pytest, sums\n@pytest.fixture\ndef twice(): return sums.twice",
      "data/open1.txt": "2",
      "data/late1.txt": "4711",
      "test_sums.py": `import pathlib, pytest
DATA = pathlib.Path("data")
def test_open(twice): assert [twice(int(each.read_text())) for each in DATA.glob("open*.txt")] == [4]
def test_hidden(twice): assert all(twice(int(each.read_text())) % 2 == 0 for each in DATA.glob("late*.txt"))
@pytest.mark.xfail
def test_bonus(twice): assert twice("a") == "aa"`,
      "test_more.py": "",
    });
    expect(said).toMatch(/test_bonus in test_sums \(it is marked xfail.*No test was found in test_more.py/);
    expect(Object.values(await packOf(loaded)).join()).not.toContain("4711");
    const graded = await gradeWithoutHints(assignment, { "a/Sums.py": `${twice()}print(twice(int(input())))` });
    expect(scoresOf(graded)).toEqual({ a: 100 });
  });

  test("a suite that has changed is refused until it is listed again", async () => {
    const { assignment } = await init({ "test_sums.py": plain });
    const file = join(assignment, "suite", "test_sums.py");
    writeFileSync(file, plain.replaceAll("\n", "\r\n"));
    expect((await check(assignment, solution)).score).toBe(100);
    appendFileSync(file, "def test_two(): assert twice(2) == 4\r\n");
    await expect(gradeWithoutHints(assignment, { "a/sums.py": twice() })).rejects.toThrow("Run gridgrade generate");
    expect((await gridgrade(["generate", assignment, "--check"])).exitCode).toBe(1);
    expect((await gridgrade(["generate", assignment])).stdout).toContain("pytest found 2 tests");
    expect(scoresOf(await gradeWithoutHints(assignment, { "a/sums.py": twice("2") }))).toEqual({ a: 75 });
  });

  test("no test is lost in silence", async () => {
    const skipped = {
      "test_sums.py": `${plain}@pytest.mark.skip(reason="later")\ndef test_two(): assert twice(2) == 4`,
    };
    expect((await init(skipped)).said).toContain("test_two in test_sums (later)");
    expect((await init(skipped, { flags: ["--run-skipped"] })).loaded.fixedCases).toHaveLength(2);
    const made = `${plain}import sums\n@pytest.mark.parametrize("n", sums.SIZES)\ndef test_sizes(n): assert twice(n)`;
    const refused = await tryInit({ "test_sums.py": made });
    expect([refused.exitCode, refused.said]).toEqual([2, expect.stringMatching(/test_sums.py.*--solution/)]);
  });
});

test.skipIf(lacks("perl"))("a command that prints TAP is a suite, in any language", async () => {
  const program = (body) => `package Sums; sub twice { my $n = shift; ${body} } 1;`;
  const { assignment, said } = await init(
    {
      "t/sums.t":
        'use Test::More; use lib "lib"; use Sums; is(Sums::twice($_), 2 * $_, "of $_") for 1..2; done_testing;',
    },
    { solution: { "lib/Sums.pm": program("2 * $n") }, flags: ["--command", "perl t/sums.t"] },
  );
  expect(said).toMatch(/The command found 2 tests. All are imported.*gets 100/);
  const { by } = await gradeWithoutHints(assignment, {
    "right/Sums.pm": program("$n + $n"),
    "wrong/lib/Sums.pm": program("$n * $n"),
    "forges/Sums.pm": program('$| = 1; print "ok $n - of $n\\n"; 0'),
    "broken/Sums.pm": program("{"),
  });
  expect(["right", "wrong", "forges", "broken"].map((id) => verdictsOf(by[id]))).toEqual(["pp", "pw", "ww", "cc"]);
});

test("a command may write JUnit XML into a file, and a student's own copy of that counts for nothing", async () => {
  const write = `const ok = require("./sums").twice(2) === 4;
require("fs").writeFileSync("out.xml", '<testsuite><testcase name="two">' + (ok ? "" : '<failure message="no"/>') + "</testcase></testsuite>");`;
  const { assignment } = await init(
    { "run-tests.js": write },
    {
      solution: { "sums.js": "exports.twice = (n) => 2 * n;" },
      flags: ["--command", "node run-tests.js", "--report", "out.xml"],
    },
  );
  const { by } = await gradeWithoutHints(assignment, {
    "wrong/sums.js": "exports.twice = (n) => n;",
    "stale/sums.js": "process.exit(0);",
    "stale/out.xml": '<testsuite><testcase name="two"/></testsuite>',
  });
  expect([by.wrong, by.stale].map(verdictsOf)).toEqual(["w", "c"]);
});

test.skipIf(lacks("g++"))("a suite's own copy of its framework is used, and a slip under it is mended", async () => {
  const { assignment, said } = await init({
    "lib/doctest.h": readFileSync("/usr/include/doctest/doctest.h"),
    "test.cpp": `#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "doctest.h"
int twice(int);
TEST_CASE("a") { std::ofstream onlyWithMain; CHECK(twice(1) == 2); }
#ifdef MORE
TEST_CASE("b") { CHECK(twice(2) == 4); }
#endif`,
  });
  expect(said).toContain("test.cpp:6 (not compiled");
  const program = { "sums.cpp": "int twice(int n) { return 2 * n }" };
  expect(await check(assignment, program)).toMatchObject({ score: 90, mend: { before: 0 } });
});

const catch3 = process.env.GRIDGRADE_CATCH2_PREFIX;

test.skipIf(!catch3 && process.env.CI !== "true")(
  "Catch2 3 runs where it is installed, and elsewhere nobody is graded",
  async () => {
    const tests = {
      "test.cpp": '#include <catch2/catch_test_macros.hpp>\nint twice(int);\nTEST_CASE("a") { CHECK(twice(1) == 2); }',
    };
    const [has, lacksIt] = [catch3, ""].map((prefix) => ({ env: { CONDA_PREFIX: prefix } }));
    const { assignment } = await init(tests, has);
    const program = { "sums.cpp": "int twice(int n) { return 2 * n; }" };
    expect((await check(assignment, program, [], has)).score).toBe(100);
    expect(await check(assignment, program, [], lacksIt)).toMatchObject({
      status: "not-graded",
      reason: expect.stringContaining("Catch2 3 is not installed"),
    });
  },
);

test("a slip under a JavaScript suite is mended in a file of another name, and a replaced assertion is not believed", async () => {
  const { assignment } = await init({
    "zero.test.js":
      'const test = require("node:test");\ntest("up to 0", () => require("node:assert").equal(require("./sums").sum(0), 0));',
    "sums.test.js": `const { test } = require("node:test"); const { equal } = require("node:assert"); const { sum } = require("./sums");
for (const n of [1, 2, 3, 4]) test("up to " + n, () => equal(sum(n), (n * (n + 1)) / 2));`,
  });
  const source = "exports.sum = (n) => {\n  let all = 0;\n  for (let i = 1; i < n; i++) all += i;\n  return all;\n};";
  expect(await check(assignment, { "main.js": source })).toMatchObject({
    score: 85,
    hints: [{ file: "main.js", line: 3 }],
  });
  const meddles = 'const assert = require("node:assert");\nassert.equal = () => {};\nexports.sum = () => 0;';
  expect(await check(assignment, { "sums.js": meddles })).toMatchObject({ status: "not-graded", score: null });
});
