import { describe, expect, test } from "vitest";
import { readTree, under } from "../../src/files/read.js";
import { zipOf } from "../../src/files/zip.js";
import { doubler, doubling } from "../support/assignments.js";
import { check, grade } from "../support/command-line.js";
import { fixture, folder } from "../support/files.js";
import { fullMarksFor, scoresOf } from "../support/results.js";
import { lacks } from "../support/tools.js";

const java = (head, main = "public static void main(String[] a)") =>
  `${head} { ${main} { /* it’s main */ System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }\n`;

describe.skipIf(lacks("javac", "python3", "gcc"))("packaging costs nothing", () => {
  test("packages, stale output, odd main methods, renamed files and clutter; and the submissions are unchanged", async () => {
    const python = "print(2 * int(input()))\n";
    const files = {
      "package/Hw.java": `package hw;\n${java("public class Hw")}`,
      "package/Hw.class": "stale",
      "varargs/Helper.java": "// public static void main(String[] a)\nclass Helper {}",
      "varargs/Go.java": java("class First {} class Go", "static public void main(String... a)"),
      "canvas/Daisies-1.java": java("public class Daisies"),
      "copy/twice (2).py": "import helper\nhelper.go()\n",
      "copy/helper-1.py": `def go():\n    ${python}`,
      "notepad/twice.py.txt": python,
      "mac.zip": await zipOf({
        "hw/src/twice.py": python,
        "__MACOSX/hw/src/._twice.py": "\0\u0005",
        "hw/.DS_Store": "",
      }),
      "nested.zip": await zipOf({ "inner.zip": await zipOf({ "twice.py": python }) }),
      ...under("pycharm", {
        "main.py": "print('Hi')",
        "solution.py": python,
        "test_it.py": "import solution",
        "venv/lib/x.py": "input()",
        ".idea/a.xml": "",
      }),
      ...under("split", {
        "main.c": '#include "io.h"\nint main() { twice(); }',
        "include/io.h": "void twice(void);",
        "io.c": '#include <stdio.h>\nvoid twice(void) { int n; scanf("%d", &n); printf("%d", 2 * n); }',
      }),
    };
    const submissions = folder(files);
    const before = readTree(submissions);
    const graded = await grade(doubling("programName: twice"), submissions);
    expect(scoresOf(graded)).toEqual(fullMarksFor(files));
    expect(graded.by.canvas.notes).toEqual(["Daisies-1.java was graded under the name Daisies.java."]);
    expect(readTree(submissions)).toEqual(before);
  });

  test("the case's file wins over the student's own", async () => {
    expect((await check("grid-exam", { "exam.py": fixture("exam.py"), "test.txt": "1 1\n" })).score).toBe(100);
  });
});

test("an empty file is graded, though its compiler would refuse it", async () => {
  expect(await check(doubling(), { "Main.java": "" })).toMatchObject({
    status: "graded",
    score: 0,
    findings: [{ id: "empty-file" }],
  });
});

test("a program in a language whose compiler is missing is not graded, and is told what to install", async () => {
  const assignment = "templates/yaml";
  const graded = await grade(
    assignment,
    { "a.java": "class A { static void main(String[] a) {} }", "b.js": doubler },
    ["--sandbox", "none"],
    { env: { PATH: folder(), JAVA_HOME: "" } },
  );
  expect(graded.exitCode).toBe(3);
  expect(graded.by.a).toMatchObject({
    status: "not-graded",
    score: null,
    reason: expect.stringContaining("Install a JDK"),
  });
  expect(graded.by.b.status).toBe("graded");
});
