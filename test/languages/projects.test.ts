// Correct programs in ordinary styles and layouts. Each reads a number and prints it doubled. All are model-written.
import { describe, expect, test } from "vitest";
import { under } from "../../src/files/read.js";
import { zipOf } from "../../src/files/zip.js";
import { assignmentOf, doubling } from "../support/assignments.js";
import { grade } from "../support/command-line.js";
import { scoresOf } from "../support/results.js";
import { lacks } from "../support/tools.js";

const java = (body, head = "", name = "Main") =>
  `${head} public class ${name} { public static void main(String[] a) throws Exception { java.util.Scanner in = new java.util.Scanner(System.in); int n = in.nextInt(); ${body} } }`;
const c = (head, value, tail = "") =>
  `#include <stdio.h>\n${head}\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", ${value}); ${tail} }\n`;
const cpp = (head, value) =>
  `#include <iostream>\n${head}\nint main() { int n; std::cin >> n; std::cout << ${value} << "\\n"; }\n`;
const readAll = 'Number(require("fs").readFileSync(0, "utf8"))';

/** A program is its files, and then what its report must note, if it needed a repair. */
const programs = {
  python3: {
    sameNames: [
      {
        "main.py": "from a.utils import f\nfrom b import (\n  utils,\n)\nprint(f(utils.n()))",
        "a/utils.py": "def f(n): return 2 * n",
        "b/utils.py": "def n(): return int(input())",
      },
    ],
    computedImport: [
      {
        "main.py": "import importlib\nprint(importlib.import_module('tw' + 'ice').f())",
        "twice.py": "def f(): return 2 * int(input())",
      },
    ],
    asModule: [
      {
        "app/__init__.py": "",
        "app/__main__.py": "from .random import f\nimport random\nprint(f() * random.randint(1, 1))",
        "app/random.py": "def f(): return 2 * int(input())",
      },
    ],
    folderNamedLikeHelper: [
      {
        "calc/__init__.py": "",
        "calc/main.py": "from calc import f\nraise SystemExit(f())",
        "calc/calc.py": "def f(): print(2 * int(input()))\nif __name__ == '__main__': print('demo')",
      },
    ],
    oddData: [
      {
        "main.py":
          "import zipfile\nprint(int(open('k.obj').read()) * len(zipfile.ZipFile('z.zip').namelist()) * int(input()))",
        "k.obj": "2",
        "z.zip": await zipOf({ "one.txt": "" }),
      },
    ],
    dataAbove: [
      {
        "src/main.py": "print(int(open('data/k.txt').read()) * int(open('../data/one').read()) * int(input()))",
        "data/k.txt": "2",
        "data/one": "1",
      },
    ],
    changesItsData: [
      { "main.py": "k = int(open('d/k').read())\nopen('d/k', 'w').write('3')\nprint(k * int(input()))", "d/k": "2" },
    ],
    homeAndTmp: [
      { "main.py": "import getpass\ngetpass.getuser()\nopen('/tmp/scratch', 'w')\nprint(2 * int(input()))" },
    ],
    codedHelper: [
      {
        "main.py": "import k\nprint(len(k.text) * int(input()))",
        "k.py": Buffer.from("# coding: latin-1\ntext = 'éé'", "latin1"),
      },
      /Windows-1252/,
    ],
    windowsPath: [
      { "main.py": "print(int(open('Data\\\\K.txt').read()) * int(input()))", "data/k.txt": "2" },
      /as on Windows/,
    ],
    lastEnter: [{ "main.py": "print(2 * int(input()))\ninput('\\nPress Enter to close')" }, /asking for a key/],
    msvcrt: [{ "main.py": "import msvcrt, subprocess\nmsvcrt.getch()\nprint(2 * int(input()))" }, /msvcrt/],
  },
  javac: {
    brokenDraft: [
      {
        "Main.java": java("System.out.println(Cell.twice(n));"),
        "Cell.java": "class Cell { static int twice(int n) { return 2 * n; } }",
        "Draft.java": "class Cell { int = }",
      },
    ],
    eclipse: [
      {
        "p/src/module-info.java": "module p {}",
        "p/src/hw/Main.java": java(
          'System.out.println(n * new java.util.Scanner(new java.io.File("k.txt")).nextInt());',
          "package hw;",
        ),
        "p/k.txt": "2",
      },
    ],
    resource: [
      {
        "src/main/java/Main.java": java('System.out.println(n * (Main.class.getResourceAsStream("/k").read() - 48));'),
        "src/main/resources/k": "2",
      },
    ],
    reflection: [
      {
        "Main.java": java('System.out.println(n * Class.forName("K" + "k").getName().length());'),
        "Kk.java": "class Kk {}",
      },
    ],
    consoleIfThere: [{ "Main.java": java("java.io.Console console = System.console(); System.out.println(2 * n);") }],
    lastEnter: [{ "Main.java": java("System.out.println(2 * n); in.nextLine(); in.nextLine();") }, /asking for a key/],
  },
  "g++": {
    folders: [
      {
        "src/main.cpp": cpp('#include "m/twice.h"', "twice(n)"),
        "include/m/twice.h": "int twice(int);",
        "src/t.cpp": "int twice(int n) { return 2 * n; }",
      },
    ],
    includedSource: [
      {
        "main.cpp": cpp('#include "lib/t.cpp"\n// #include "one.cpp"\nint one();', "twice(n) * one()"),
        "lib/t.cpp": "int twice(int n) { return 2 * n; }",
        "one.cpp": "int one() { return 1; }",
      },
    ],
    onlyAnOperator: [
      {
        "main.cpp": cpp("struct N { int v; }; int operator-(N);", "-N{n}"),
        "o.cpp": "struct N { int v; }; int operator-(N n) { return 2 * n.v; }",
      },
    ],
    draftsBeside: [
      {
        "main.c": c("int twice(int);", "twice(n)"),
        "t.c": "int twice(int n) { return 2 * n; }",
        "t_old.c": "int twice(int n) { return 0; }",
        "notes.c": "to do",
      },
    ],
    strayThatPrints: [{ "main.cpp": cpp("", "2 * n"), "notes.cpp": '#include <cstdio>\nint shown = puts("notes");' }],
    registersItself: [
      {
        "main.cpp": cpp('#include "k.h"\nint k = 0;', "k * n"),
        "k.h": "extern int k;",
        "two.cpp": '#include "k.h"\nint done = k = 2;',
      },
    ],
    ownByte: [{ "main.cpp": cpp("using namespace std;\ntypedef int byte;", "byte(2) * n") }],
    ownGetline: [{ "main.c": c("int getline(char *s, int n) { return 2 * n; }", "getline(0, n)") }],
    threads: [
      {
        "main.cpp": cpp(
          "#include <thread>\nint f(int n) { std::thread a([&] { n *= 2; }), b([] {}); a.join(); b.join(); return n; }",
          "f(n)",
        ),
      },
    ],
    makefile: [{ "main.c": c("", "K * n"), Makefile: "all:\n\tcc -DK=2 main.c\n" }, /-DK=2/],
    buildFolder: [{ "main.c": c("", '(fgetc(fopen("../k.txt", "r")) - 48) * n'), "k.txt": "2" }, /build folder/],
    letterCase: [
      { "main.c": c('#include <Stdlib.h>\n#include "String.h"\n#include "K.H"', "K * abs(n)"), "k.h": "#define K 2" },
      /K\.H.*k\.h/,
    ],
    conio: [
      {
        "main.c": c("#include <conio.h>\n#include <Windows.h>", "2 * n", 'Sleep(9); printf("Press any key"); getch();'),
      },
      /conio\.h, windows\.h/,
    ],
    secure: [
      {
        "main.c":
          '#include <stdio.h>\nint main() { char s[9], t[9]; __int64 n; scanf_s("%s", s, 9); sscanf_s(s, "%[0-9]%n", t, 9, (int *)s); sscanf_s(t, "%I64d", &n); printf_s("%I64d", 2 * n); }',
      },
      /scanf_s/,
    ],
    visualStudio: [
      {
        "main.cpp":
          '#include "stdafx.h"\n#include <iostream>\nvoid main() { int n; std::cin >> n; std::cout << fabs(2 * n); return; }',
      },
      /Visual Studio/,
    ],
  },
  node: {
    importData: [{ "a.js": `function importData() { console.log(2 * ${readAll}); }\nimportData();` }],
    wrongType: [{ "a.js": `console.log(2 * ${readAll});`, "package.json": '{ "type": "module" }' }],
    timer: [
      {
        "a.js":
          'const t = setInterval(() => {}, 9e6);\nprocess.stdin.on("data", (n) => console.log(2 * n)).on("end", () => clearInterval(t));',
      },
    ],
    handedInPackage: [
      { "a.js": `console.log(require("k") * ${readAll});`, "node_modules/k/index.js": "module.exports = 2;" },
    ],
    promptSync: [{ "a.js": 'console.log(2 * require("prompt-sync")()(""));' }, /prompt-sync/],
    readlineSync: [
      { "a.mjs": 'import ask from "readline-sync";\nconsole.log(2 * ask.questionInt(""));' },
      /readline-sync/,
    ],
    defaultImport: [
      {
        "a.ts":
          'import fs from "node:fs";\nconst k: number = +fs.readFileSync(new URL("k", import.meta.url));\nconsole.log(k * +fs.readFileSync(0));',
        k: "2",
      },
    ],
    aliases: [
      {
        "src/a.ts": `import { k } from "@/k";\nif (require.main === module) console.log(k * ${readAll});`,
        "src/k/index.ts": "export const k = 2;",
        "tsconfig.json": '{ /* c */ "compilerOptions": { "paths": { "@/*": ["./src/*"] }, } }',
      },
    ],
    decorator: [
      {
        "a.ts": `function twice(_: object, __: string, d: PropertyDescriptor) { const f = d.value; d.value = () => 2 * f(); }\nclass A { @twice n() { return ${readAll}; } }\nconsole.log(new A().n());`,
      },
    ],
  },
};

const classOf = (table) => Object.assign({}, ...Object.entries(table).map(([id, [files]]) => under(id, files)));
const allFull = (table) => Object.fromEntries(Object.keys(table).map((id) => [id, 100]));

describe.each(Object.entries(programs))("with %s", (tool, table) => {
  test.skipIf(lacks(tool))("each runs as it was handed in, and each repair is noted", async () => {
    const graded = await grade(doubling(), classOf(table));
    expect(scoresOf(graded)).toEqual(allFull(table));
    for (const [id, [, note]] of Object.entries(table))
      if (note) expect(graded.by[id].notes.join(" "), id).toMatch(note);
  });
});

describe.skipIf(lacks("python3", "javac", "g++"))("several lines of input", () => {
  const lines = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join("");
  const sums = (count) => [`${count}\n${lines(count, (n) => `${n} 1`)}`, lines(count, (n) => n + 1)];
  const inC = (body) => `#include <stdio.h>\nint main() { int n, a, b; char s[99]; scanf("%d", &n); ${body} }`;

  test("a program that is right only piped, or only typed, is right", async () => {
    const table = {
      oneDataEvent: [
        {
          "a.js":
            'process.stdin.once("data", (all) => { for (const l of String(all).trim().split("\\n").slice(1)) console.log(parseInt(l) + 1); });',
        },
      ],
      scannerPerLine: [
        { "Main.java": java("while (n-- > 0) System.out.println(new java.util.Scanner(System.in).nextInt() + 1);") },
      ],
      flushesStdin: [
        {
          "a.c": inC(
            'while (n--) { fflush(stdin); fgets(s, 99, stdin); sscanf(s, "%d", &a); printf("%d\\n", a + 1); scanf("%n", &b); }',
          ),
        },
      ],
      cinSync: [
        {
          "a.cpp":
            "#include <iostream>\nint main() { int n, a, b; std::cin >> n; while (n--) { std::cin.sync(); std::cin >> a >> b; std::cout << a + b << '\\n'; } }",
        },
      ],
    };
    expect(scoresOf(await grade(assignmentOf({ short: sums(2), long: sums(1200) }), classOf(table)))).toEqual(
      allFull(table),
    );
  });

  test("prompts are dropped however many there are, and wherever in a line they come", async () => {
    const table = {
      everyLine: [{ "a.py": "for _ in range(int(input('N: '))): print(sum(map(int, input('Pair: ').split())))" }],
      everyValue: [
        {
          "a.c": inC(
            'while (n--) { printf("A: "); scanf("%d", &a); printf("B: "); scanf("%d", &b); printf("%d\\n", a + b); }',
          ),
        },
      ],
      ownLines: [
        {
          "Main.java": java(
            'while (n-- > 0) { System.out.println("A?"); int x = in.nextInt(); System.out.println("B?"); System.out.println(x + in.nextInt()); }',
          ),
        },
      ],
    };
    const labelled = { "label/a.c": inC('while (n--) { scanf("%d %d", &a, &b); printf("Sum: %d\\n", a + b); }') };
    const assignment = assignmentOf({ short: sums(2), long: sums(1200) }, "compare: ignore-prompts");
    expect(scoresOf(await grade(assignment, { ...classOf(table), ...labelled }))).toEqual({
      ...allFull(table),
      label: 0,
    });
  });

  test("so are those of a program whose launcher cannot see it wait", async () => {
    const program =
      "import sys\nread = open(0).readline\nfor _ in range(int(read())):\n    print('Pair: ', end='', flush=True)\n    print(sum(map(int, read().split())))";
    const assignment = assignmentOf({ short: sums(3) }, "compare: ignore-prompts");
    expect(scoresOf(await grade(assignment, { "a.py": program }))).toEqual({ a: 100 });
  });

  test("no allowance passes a wrong program", async () => {
    const graded = await grade(assignmentOf({ unterminated: ["2\n3 1", "4\n"] }), {
      "readsTooFar.py": "input()\nwhile True: print(int(input().split()[0]) + 1)",
      "wrongThenPauses.py": "input(); input(); print(5); input('Press Enter')",
      "answersAfterEnter.py": "input(); input(); print(end=' '); input(); print(4)",
      "missesItsStop.py": "input(); input(); print(4)\nwhile input(): pass",
      "missesTheEnd.py": "import sys\ninput(); print(4)\nwhile sys.stdin.read(1)[0] != '\\n': pass",
      "wantsTwoLines.py": "input(); print(int(input()) + int(input()))",
    });
    expect(scoresOf(graded)).toEqual({
      readsTooFar: 0,
      wrongThenPauses: 0,
      answersAfterEnter: 0,
      wantsTwoLines: 0,
      missesItsStop: 0,
      missesTheEnd: 0,
    });
  });
});

test.skipIf(lacks("javac"))(
  "a program that fails through what cannot work here is not graded, and is no zero",
  async () => {
    const { by } = await grade(doubling(), {
      "console/Main.java": java("System.out.println(System.console().readLine());"),
      "field.ts": `class A { twice = 2 * this.n; constructor(private n: number) {} }\nconsole.log(new A(${readAll}).twice);`,
    });
    expect([by.console, by.field]).toMatchObject([
      { score: null, reason: expect.stringContaining("System.console()") },
      { score: null, reason: expect.stringContaining("constructor's parameters") },
    ]);
  },
);
