import { expect, test } from "vitest";
import { doubling } from "../support/assignments.js";
import { grade } from "../support/command-line.js";
import { folder } from "../support/files.js";
import { lacks } from "../support/tools.js";

test.skipIf(lacks("javac", "python3"))("a right program for a newer version gets all points, or no grade", async () => {
  const doubles = "System.out.println(2 * new java.util.Scanner(System.in).nextInt());";
  const { results } = await grade(doubling(), {
    "a/Main.java": `void main() { ${doubles} }`,
    "b/Main.java": `public class Main { static void main() { ${doubles} } }`,
    "c/main.py": 'd = {"n": int(input())}\nprint(f"{2 * d["n"]}")',
  });
  for (const { score, reason } of results.submissions)
    expect(`${score} ${reason}`).toMatch(/^100 |^null .*Install (Java 25|Python 3\.12) or newer/);
});

test.skipIf(lacks("gcc", "g++"))(
  "C23 and C++23 get all points or no grade, and a real error stays the student's",
  async () => {
    const main = (top, code) =>
      `#include <stdio.h>\n${top}\nint main() { int n; scanf("%d", &n);\n${code}\nprintf("%d", 2 * n); }`;
    const { by } = await grade(doubling(), {
      "constant.c": main("constexpr int k = 1;", "n *= k;"),
      "inferred.c": main("", "auto half = 0.5; n = n * half * 2;"),
      "expected.cpp": main("#include <utility>\nenum class E { a };", "n += std::to_underlying(E::a);"),
      "printing.cpp": main("#include <print>", 'std::print("");'),
      "slip.cpp": main("consteval int one() { return 1; }", "n *= won();"),
    });
    for (const { score, reason } of [by.constant, by.expected, by.printing])
      expect(`${score} ${reason}`).toMatch(/^100 |^null .*from C(\+\+)?2\d, .*Install a newer/);
    expect([by.inferred, by.slip]).toMatchObject([{ score: 100 }, { score: 0, problem: { line: 4 } }]);
  },
);

test.skipIf(lacks("python3"))("a pytest that does not work with this Python is nobody's zero", async () => {
  const assignment = folder({
    "assignment.yaml": "unitTests: [test_one.py]\nlibraries: { python: [vendor] }\ncompilerFlags: { python: [-S] }",
    "test_one.py": "from one import one\ndef test_one(): assert one() == 1",
    // With -S, this is the only pytest that there is.
    "vendor/pytest.py": "import ast\nast.NoLongerThere",
  });
  const { by } = await grade(assignment, { "a/one.py": "def one(): return 1" });
  expect(`${by.a.score} ${by.a.reason}`).toMatch(/^null pytest does not work on Python .*pip install/i);
});
