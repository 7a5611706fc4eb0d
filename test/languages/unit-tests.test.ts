import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gridgrade } from "../support/command-line.js";
import { folder } from "../support/files.js";
import { scoresOf } from "../support/results.js";
import { lacks } from "../support/tools.js";
import { gradeWithoutHints } from "../support/without-hints.js";

const names = ["a", "b", "c", "secret"];
const calls = (line) => names.map((name, at) => line(name, name === "secret" ? 4711 : at)).join("\n");
const python = (inB) => `import os, sys
def twice(n):
    if n == 1:
        ${inB}
    if n == 0: print(open([name for name in os.listdir() if name.startswith("test")][0]).read())
    return 2 * n`;
const java = (inB) => `public class Sums { static int twice(int n) { if (n == 1) { ${inB} } return 2 * n; } }`;
const inPython = {
  right: python("pass"),
  wrong: python("return 5"),
  crashes: python("[][1]"),
  hangs: python("while True: pass"),
  exits: python("print('Ran 4 tests\\nOK\\n4 passed'); os._exit(0)"),
  skips: python("import unittest; raise unittest.SkipTest()"),
  leaves: "print('OK')\nraise SystemExit(0)",
};
const inJava = {
  right: java(""),
  wrong: java("return 5;"),
  crashes: java("return (new int[0])[1];"),
  hangs: java("while (n > 0) {}"),
  exits: java('System.out.println("OK (4 tests)"); System.exit(0);'),
  leaves: "public class Sums { static { System.exit(0); } static int twice(int n) { return 2 * n; } }",
};
const junit = (imports) => `${imports}
public class SumsTest {
${calls((name, n) => `  @Test public void test_${name}() { assertEquals(${2 * n}, Sums.twice(${n})); }`)}
}`;

describe.skipIf(lacks("python3", "javac")).each([
  [
    "unittest",
    "test_sums.py",
    `import unittest\nfrom sums import twice\nclass T(unittest.TestCase):\n${calls((name, n) => `    def test_${name}(self): self.assertEqual(twice(${n}), ${2 * n})`)}\nunittest.main()`,
  ],
  [
    "pytest",
    "test_sums.py",
    `from sums import twice\n${calls((name, n) => `def test_${name}(): assert twice(${n}) == ${2 * n}`)}`,
  ],
  ["JUnit 4", "SumsTest.java", junit("import org.junit.Test; import static org.junit.Assert.*;")],
  [
    "JUnit 5",
    "SumsTest.java",
    junit("import org.junit.jupiter.api.Test; import static org.junit.jupiter.api.Assertions.*;"),
  ],
])("%s", (_, file, text) => {
  test("each test is a check that fails alone, and a hidden one's source stays hidden", async () => {
    const [own, programs] = file.endsWith(".py") ? ["sums.py", inPython] : ["Sums.java", inJava];
    const assignment = folder({ "assignment.yaml": `unitTests: [${file}]\nlimits: { cpuSeconds: 1 }`, [file]: text });
    const { by, out } = await gradeWithoutHints(
      assignment,
      Object.fromEntries(Object.entries(programs).map(([id, source]) => [`${id}/${own}`, source])),
    );
    const second = {
      right: "passed",
      wrong: "wrong-output",
      crashes: "crashed",
      hangs: "timed-out",
      exits: "crashed",
      skips: "wrong-output",
    };
    for (const id of Object.keys(programs)) {
      const verdicts = by[id].checks.map(({ verdict }) => verdict);
      expect([id, ...verdicts]).toEqual([
        id,
        ...(second[id] ? ["passed", second[id], "passed", "passed"] : names.map(() => "crashed")),
      ]);
      expect(readFileSync(join(out, "students", `${id}.html`), "utf8")).not.toContain("4711");
    }
    expect(by.crashes.checks[1].example.problem).toMatchObject({
      file: own,
      message: expect.stringContaining("outside a list"),
    });
    expect(by.wrong.checks[1].example).toMatchObject({
      driver: { text: expect.stringContaining("test_b") },
      difference: { actual: expect.stringContaining("5") },
    });
  });
});

test.skipIf(lacks("python3"))(
  "tests run together as by hand, and a class that cannot be set up loses only its own",
  async () => {
    const tests = `import unittest, bag
class A(unittest.TestCase):
    @classmethod
    def setUpClass(cls): cls.one = bag.Bag()
    def test_1(self): self.one.items.append(1)
    def test_2(self): self.assertEqual(self.one.items, [1])
class B(unittest.TestCase):
    @classmethod
    def setUpClass(cls): bag.fill()
    def test_3(self): self.assertEqual(bag.Bag().items, [])
`;
    const bag = (items, fill) => `class Bag:\n    ${items}\ndef fill():\n    ${fill}`;
    const own = "def __init__(self): self.items = []";
    const { by } = await gradeWithoutHints(
      folder({ "assignment.yaml": "unitTests: [test_bag.py]\nlimits: { cpuSeconds: 0.5 }", "test_bag.py": tests }),
      {
        "right/bag.py": bag(own, "pass"),
        "right/unittest.py": "raise SystemExit",
        "shared/bag.py": bag("items = []", "pass"),
        "crashes/bag.py": bag(own, "1 / 0"),
        "hangs/bag.py": bag(own, "while True: pass"),
      },
    );
    const third = { right: "passed", shared: "wrong-output", crashes: "crashed", hangs: "timed-out" };
    for (const [id, verdict] of Object.entries(third))
      expect([id, ...by[id].checks.map((check) => check.verdict)]).toEqual([id, "passed", "passed", verdict]);
  },
);

test.skipIf(lacks("python3")).each(["import unittest", "import unittest, pytest"])(
  "with %s, tests import from their own package, and the instructor's skips cost nothing",
  async (imports) => {
    const tests = folder({
      "tests/numbers.py": "ONE = 1",
      "tests/test_sums.py": `${imports}, sys, sums
from .numbers import ONE
class T(unittest.TestCase):
    def test_one(self): self.assertEqual(sums.twice(ONE), 2)
    @unittest.skipUnless(sys.platform == "none", "elsewhere")
    def test_elsewhere(self): self.fail()
    @unittest.skipUnless(hasattr(sums, "extra"), "optional")
    def test_extra(self): pass
`,
    });
    const assignment = join(folder(), "new");
    await gridgrade(["init", assignment, "--from-tests", tests]);
    const twice = "def twice(n): return 2 * n\n";
    const graded = await gradeWithoutHints(assignment, {
      "all/sums.py": `${twice}extra = 1`,
      "all/conftest.py": "import gone",
      "less/src/sums.py": twice,
    });
    expect(scoresOf(graded)).toEqual({ all: 100, less: 50 });
  },
);
