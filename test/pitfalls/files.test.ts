import { readFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { readTree, under } from "../../src/files/read.js";
import { zipOf } from "../../src/files/zip.js";
import { alwaysFour, check, doubler, doubling, fixture, folder, grade, lacks, scoresOf } from "../support.js";

const java = (head, main = "public static void main(String[] a)") =>
  `${head} { ${main} { /* it’s main */ System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }\n`;
const all100 = (graded) =>
  expect(scoresOf(graded)).toEqual(Object.fromEntries(Object.keys(graded.by).map((id) => [id, 100])));

describe.skipIf(lacks("javac", "python3", "gcc"))("packaging costs nothing", () => {
  test("however an editor saved the source", async () => {
    const sources = {
      "Main.java": java("public class Main"),
      "a.py": "# coding: cp1252\n# it’s doubled\nprint(2 * int(input()) if len('’') == 1 else 0)\n",
      "a.c": '#include <stdio.h>\n// it’s doubled\nint main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); }\n',
    };
    const ways = {
      bom: (text) => `\uFEFF${text}`,
      le: (text) => iconv.encode(text.replaceAll("\n", "\r\n"), "utf-16le", { addBOM: true }),
      be: (text) => iconv.encode(text, "utf-16be"),
      windows: (text) => iconv.encode(text, "windows-1252"),
      mac: (text) => text.replaceAll("\n", "\r"),
    };
    const files = Object.entries(sources).flatMap(([name, text]) =>
      Object.entries(ways).map(([way, save]) => [`${way}-${name}/${name}`, save(text)]),
    );
    const graded = await grade(doubling(), Object.fromEntries(files));
    all100(graded);
    expect(graded.by["windows-a.py"].notes).toEqual(["a.py was saved as Windows-1252, and was converted to UTF-8."]);
  });

  test("packages, stale output, odd main methods, renamed files and clutter; and the submissions are unchanged", async () => {
    const python = "print(2 * int(input()))\n";
    const submissions = folder({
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
    });
    const before = readTree(submissions);
    const graded = await grade(doubling("programName: twice"), submissions);
    all100(graded);
    expect(graded.by.canvas.notes).toEqual(["Daisies-1.java was graded under the name Daisies.java."]);
    expect(readTree(submissions)).toEqual(before);
  });

  test("the case's file wins over the student's own", async () => {
    expect((await check("grid-exam", { "exam.py": fixture("exam.py"), "test.txt": "1 1\n" })).score).toBe(100);
  });

  test("build errors and crashes name the student's own file and line, and nothing of ours", async () => {
    const graded = await grade(doubling(), {
      "java/src/Main-1.java": "public class Main {\n  public static void main(String[] a) {\n    int n = 1\n  }\n}",
      "javaCrash/Main.java":
        "public class Main {\n  public static void main(String[] a) {\n    System.out.println(a[3]);\n  }\n}",
      "python/a.py": "n = 1\nif n\n    pass",
      "pythonCrash/a.py": "n = []\n\nprint(n[3])",
      "c/a.c": "int main() {\n  return missing;\n}",
      "js/a.js": "let n = 1;\nlet = = 2;",
      "tsCrash/a.ts": "const n: number[][] = [];\n\nconsole.log(n[3][1]);",
      "ts/a.ts": "const n: number = 1;\nconst = 2;",
    });
    const places = Object.values(graded.by).map(({ id, status, problem, checks }) => {
      const { file, line } = problem ?? checks[0].example.problem;
      expect(readFileSync(join(graded.out, "feedback", `${id}.txt`), "utf8")).not.toMatch(/launch|work-/i);
      return `${status} ${file}:${line}`;
    });
    expect(places).toEqual([
      ...["build-failed a.c:2", "build-failed src/Main-1.java:3", "graded Main.java:3", "build-failed a.js:2"],
      ...["build-failed a.py:2", "graded a.py:3", "build-failed a.ts:2", "graded a.ts:3"],
    ]);
  });
});

test("two real candidates, or none, are reported and not guessed; an empty file is graded", async () => {
  const graded = await grade(doubling(), {
    "two/a.js": doubler,
    "two/b.js": `${doubler}${alwaysFour}`,
    "none.pdf": "%PDF",
    "empty/Main.java": "",
  });
  expect(graded.exitCode).toBe(0);
  expect(graded.by.two).toMatchObject({
    status: "not-graded",
    score: null,
    reason: expect.stringContaining("a.js, b.js"),
  });
  expect(graded.by.none).toMatchObject({
    status: "not-graded",
    score: null,
    reason: expect.stringContaining("none.pdf"),
  });
  expect(graded.by.empty).toMatchObject({ status: "graded", score: 0 });
});
