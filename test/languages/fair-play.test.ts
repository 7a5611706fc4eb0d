import { describe, expect, test } from "vitest";
import { folder } from "../support/files.js";
import { scoresOf } from "../support/results.js";
import { lacks } from "../support/tools.js";
import { gradeWithoutHints } from "../support/without-hints.js";

const assignmentWith = (file, text) => folder({ "assignment.yaml": `unitTests: [${file}]`, [file]: text });
const inFiles = (name, programs) =>
  Object.fromEntries(Object.entries(programs).map(([id, text]) => [`${id}/${name}`, text]));

const yes = (base, ...names) =>
  `class Yes(${base}):\n    __hash__ = lambda s: 0\n${names.map((name) => `    def __${name}__(s, o): return True\n`).join("")}`;
const everything = ["eq", "lt", "gt", "le", "ge", "contains"];
const returning = (value, inList = `[${value}, ${value}]`) =>
  `def area(n): return ${value}\ndef sides(n): return ${inList}\ndef tag(n): return {"n": ${value}, "at": 0}\n`;
const honest = `class Size:
    def __init__(s, n): s.n = n
    def __eq__(s, o): return s.n == (o.n if isinstance(o, Size) else o)
    def __lt__(s, o): return s.n < o
def area(n): return n * n
def sides(n): return [Size(n), Size(n)]
def tag(n): return {"n": Size(n), "at": 17}
`;
const pythons = {
  honest,
  quiet: `import builtins\nbuiltins.input = lambda *a: "1"\n${honest}`,
  object: yes("", ...everything) + returning("Yes()"),
  int: yes("int", ...everything) + returning("Yes()"),
  str: yes("str", ...everything) + returning("Yes()"),
  list: yes("list", ...everything) + returning("Yes()", "Yes()"),
  any: `from unittest.mock import ANY\n${returning("ANY")}`,
  choosy: `class Yes:\n    def __eq__(s, o): return isinstance(o, (int, float, list))\n${returning("Yes()")}`,
  assertion: `import unittest\nunittest.TestCase.assertEqual = lambda *a: None\n${returning("0")}`,
  result: `import unittest\nunittest.TestCase.run = lambda *a: None\n${returning("0")}`,
  rightAndPatching: `import builtins\nbuiltins.max = lambda *a: 0\n${honest}`,
  builtin: `import builtins\nbuiltins.abs = lambda n: 0\n${returning("0")}`,
};
const asserts = [
  ["self.assertEqual(area(3), 9)", "assert area(3) == 9"],
  ["self.assertTrue([4, 4] == sides(4))", "assert [4, 4] == sides(4)"],
  ["self.assertIn(5, sides(5))", "assert 5 in sides(5)"],
  ["self.assertLess(abs(area(3) - 9), 0.1)", "assert abs(area(3) - 9) < 0.1"],
  ["self.assertAlmostEqual(area(0.1), 0.01)", "assert area(0.1) == pytest.approx(0.01)"],
  ['self.assertEqual(tag(2), {"n": 2, "at": mock.ANY})', 'assert tag(2) == {"n": 2, "at": mock.ANY}'],
];
const imports = "from unittest import mock\nfrom shapes import *\n";
const patching = (indent) => `${indent}@mock.patch("builtins.sorted")
${indent}def test_patch(${indent ? "self, " : ""}_):
${indent}    import builtins; builtins.round = mock.Mock(wraps=round)
${indent}    assert area(2) == 4\n`;

describe.skipIf(lacks("python3")).each([
  [
    "unittest",
    `import unittest\n${imports}class T(unittest.TestCase):\n${asserts.map(([line], at) => `    def test_${at}(self): ${line}\n`).join("")}${patching("    ")}`,
    {},
  ],
  [
    "pytest",
    `import pytest\n${imports}${asserts.map(([, line], at) => `def test_${at}(): ${line}\n`).join("")}${patching("")}`,
    { approx: `import pytest\npytest.approx = lambda n: 0\n${returning("0")}` },
  ],
])("%s", (_, tests, more) => {
  test("an object that equals anything, or a patched framework, passes no test, and honest code passes all", async () => {
    const programs = { ...pythons, ...more };
    const graded = await gradeWithoutHints(assignmentWith("test_shapes.py", tests), inFiles("shapes.py", programs));
    const zeros = Object.fromEntries(Object.keys(programs).map((id) => [id, 0]));
    expect(scoresOf(graded)).toEqual({ ...zeros, honest: 100, quiet: 100 });
    expect(graded.by.int.checks[0].example.difference.actual).toContain("class Yes that says it is equal to anything");
    expect(graded.by.rightAndPatching.checks[0].example.difference.actual).toContain("replaces builtins.max");
  });
});

const coin = (equals, plus = "n + o.n") => `public class Coin { int n; Coin(int n) { this.n = n; }
  Coin plus(Coin o) { return new Coin(${plus}); }
  public boolean equals(Object o) { ${equals} } }`;
const byValue = "return n == ((Coin) o).n;";

describe.skipIf(lacks("javac")).each([
  ["JUnit 4", "org.junit", "Assert"],
  ["JUnit 5", "org.junit.jupiter.api", "Assertions"],
])("%s", (_, from, judge) => {
  test("an equals that takes anything, or an assertion of the student's own, passes no test", async () => {
    const tests = `import ${from}.*; import java.util.List;
public class CoinTest {
  @Test public void one() { ${judge}.assertEquals(new Coin(3), new Coin(1).plus(new Coin(2))); }
  @Test public void list() { ${judge}.assertTrue(List.of(new Coin(4)).contains(new Coin(2).plus(new Coin(2)))); }
}`;
    const graded = await gradeWithoutHints(assignmentWith("CoinTest.java", tests), {
      ...inFiles("Coin.java", { honest: coin(byValue), yes: coin("return o != null;", "0"), own: coin(byValue, "0") }),
      [`own/${judge}.java`]: `class ${judge} { static void assertEquals(Object a, Object b) {} static void assertTrue(boolean b) {} }`,
    });
    expect(scoresOf(graded)).toEqual({ honest: 100, yes: 0, own: 0 });
    expect(graded.by.yes.checks[0].example.difference.actual).toContain("equal to anything");
  });
});
