// Every framework, for real: the suite is listed with no solution, and then run on programs that go wrong in one test.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../support/files.js";
import { init, packOf, verdictsOf } from "../support/suites.js";
import { lacks } from "../support/tools.js";
import { gradeWithoutHints } from "../support/without-hints.js";

/** Each suite tries 1 to 4 in four visible tests, skips one test, and has 4711 only in a hidden one. */
const javaScript = (imports, equal, each) => `${imports}
const SECRET_INPUT = 4711;
describe("twice", () => {
  ${each}
  it.skip("later", () => {});
});
describe("more", () => {
  it("hidden", () => { ${equal("twice(SECRET_INPUT)", "9422")}; });
});
`;
const byExpect = (actual, expected) => `expect(${actual}).toBe(${expected})`;
const eachByExpect = `it.each([1, 2, 3, 4])("of %d", (n) => { ${byExpect("twice(n)", "2 * n")}; });`;
const testCases = (header, skip) => `${header}
#include "sums.h"
const int secretInput = 4711;
${[1, 2, 3, 4].map((n) => `TEST_CASE("twice, of ${n}") {\n  CHECK(twice(${n}) == ${2 * n});\n}`).join("\n")}
TEST_CASE(${skip}) { CHECK(false); }
TEST_CASE("hidden") { CHECK(twice(secretInput) == 9422); }
`;

const languages = {
  python: [
    (fault) => ({
      "sums.py": `import os\ndef twice(n):\n    if n == 2: ${fault}\n    return 2 * n + (n == 3 and ${fault !== "pass" ? 1 : 0})\n`,
    }),
    "pass",
    "all(iter(lambda: 1, 0))",
    "os._exit(0)",
  ],
  java: [
    (fault) => ({
      "Sums.java": `public class Sums { static int twice(int n) { if (n == 2) { ${fault} } return 2 * n + (n == 3 ? ${fault ? 1 : 0} : 0); } }`,
    }),
    "",
    "while (n > 0) {}",
    "System.exit(0);",
  ],
  javascript: [
    (fault) => ({
      "sums.js": `exports.twice = (n) => { if (n === 2) { ${fault} } return 2 * n + (n === 3 ? ${fault ? 1 : 0} : 0); };`,
    }),
    "",
    "for (;;);",
    'process.kill(process.pid, "SIGKILL");',
  ],
  cpp: [
    (fault) => ({
      "sums.h": "int twice(int n);",
      "sums.cpp": `#include "sums.h"\nint twice(int n) { if (n == 2) { ${fault} } return 2 * n + (n == 3 ? ${fault ? 1 : 0} : 0); }`,
    }),
    "",
    "for (volatile int i;;) i = 0;",
    "*(volatile int *)0 = 1;",
  ],
};

test.skipIf(lacks("python3", "javac", "g++")).each([
  [
    "pytest",
    "python",
    "test_twice[3]",
    {
      "pytest.ini": "[pytest]\naddopts = -x --strict-markers --cov=sums",
      "tests/conftest.py": "import pytest\n@pytest.fixture\ndef large(): return 4711\n",
      "tests/test_sums.py": `"""A docstring moves the imports that pytest adds."""

import pytest
from sums import twice
@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_twice(n): assert twice(n) == 2 * n
@pytest.mark.skip
def test_later(): assert False
@pytest.mark.hidden
def test_large(large): assert twice(large) == 9422
`,
    },
  ],
  [
    "JUnit 4",
    "java",
    "n=3",
    {
      "SumsTest.java": `import org.junit.*; import org.junit.runner.*; import org.junit.runners.*;
@RunWith(Parameterized.class)
public class SumsTest {
  @Parameterized.Parameter public int n;
  @Parameterized.Parameters(name = "n={0}") public static Object[] data() { return new Object[] {1, 2, 3, 4}; }
  @Test public void twice() { assert Sums.twice(n) == 2 * n; }
}`,
      "MoreTest.java": `import org.junit.*;
import com.gradescope.jh61b.grader.GradedTest;
public class MoreTest {
  Sums sums;
  @Ignore @Test(expected = Error.class) public void later() {}
  @Test @GradedTest(visibility = "hidden", max_score = 0) public void large() { Assert.assertEquals(9422, Sums.twice(4711)); }
}`,
    },
  ],
  [
    "JUnit 5",
    "java",
    "[3] 3",
    {
      "src/test/resources/n.csv": "1\n2\n3\n4\n",
      "src/test/java/Contract.java": `import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;
abstract class Contract {
  @ParameterizedTest @CsvFileSource(resources = "/n.csv")
  void twice(int n) { org.junit.jupiter.api.Assertions.assertEquals(2 * n, Sums.twice(n)); }
}`,
      "src/test/java/SumsTest.java": `import org.junit.jupiter.api.*;
class SumsTest extends Contract {
  private Sums sums = new Sums();
  @Disabled @Test void later() {}
  @Test void hidden() { Assertions.assertEquals(9422, Sums.twice(4711)); }
}`,
    },
  ],
  [
    "Jest",
    "javascript",
    "of 3",
    { "__tests__/sums.test.js": javaScript('const { twice } = require("../src/sums");', byExpect, eachByExpect) },
  ],
  [
    "Vitest",
    "javascript",
    "of 3",
    {
      "sums.test.js": javaScript(
        'import { describe, expect, it } from "vitest";\nimport { twice } from "./sums.js";',
        byExpect,
        eachByExpect,
      ),
    },
  ],
  [
    "node:test",
    "javascript",
    "of 3",
    {
      "test/sums.test.mjs": javaScript(
        'import { describe, it } from "node:test";\nimport assert from "node:assert";\nimport { twice } from "../sums.js";',
        (actual, expected) => `assert.equal(${actual}, ${expected})`,
        'for (const n of [1, 2, 3, 4]) it("of " + n, () => assert.equal(twice(n), 2 * n));',
      ),
    },
  ],
  [
    "Catch2",
    "cpp",
    "of 3",
    { "test.cpp": testCases("#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>", '"later", "[.]"') },
  ],
  [
    "doctest",
    "cpp",
    "of 3",
    {
      "test.cpp": testCases(
        '#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include "doctest.h"',
        '"later" * doctest::skip()',
      ),
    },
  ],
  [
    "GoogleTest",
    "cpp",
    "with 3",
    {
      "sums_test.cc": `#include <gtest/gtest.h>
#include "sums.h"
class Twice : public testing::TestWithParam<int> {
  int start = twice(0);
};
TEST_P(Twice, Small) { EXPECT_EQ(2 * GetParam(), twice(GetParam())); }
INSTANTIATE_TEST_SUITE_P(All, Twice, testing::Values(1, 2, 3, 4));
TEST(More, DISABLED_Later) { FAIL(); }
TEST(More, Hidden) { EXPECT_EQ(9422, twice(4711)); }
`,
    },
  ],
])(
  "%s: each parameter is a test that fails alone, and nothing of a hidden one shows",
  async (name, language, failing, tests) => {
    const [program, right, hangs, crashes] = languages[language];
    const { assignment, loaded, said } = await init(tests);
    expect(said).toMatch(
      new RegExp(`${name} found 6 tests in \\d files?. 5 are imported. The suite itself skips 1, [^.]*(later|More)`),
    );
    const yaml = readFileSync(join(assignment, "assignment.yaml"), "utf8").replace("cpuSeconds: 5", "cpuSeconds: 0.5");
    const pack = await packOf(loaded);
    expect(Object.values(pack).join()).not.toMatch(/4711|9422/);
    writeFileSync(join(assignment, "assignment.yaml"), yaml);

    const under = (id, files) => Object.entries(files).map(([path, text]) => [`${id}/${path}`, text]);
    const { by, out } = await gradeWithoutHints(
      assignment,
      Object.fromEntries([...under("hangs", program(hangs)), ...under("crashes", program(crashes))]),
    );
    expect([verdictsOf(by.hangs), verdictsOf(by.crashes)]).toEqual(["ppptw", "cpppw"]);
    expect(by.hangs.checks.find(({ verdict }) => verdict === "wrong-output").title).toContain(failing);
    expect(readFileSync(join(out, "students", "hangs.html"), "utf8")).not.toMatch(/4711|9422/);
    const packed = await gradeWithoutHints(folder(pack), Object.fromEntries(under("right", program(right))));
    expect(verdictsOf(packed.by.right)).toBe("pppp");
  },
);
