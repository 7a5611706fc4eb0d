import { describe, expect, test } from "vitest";
import { assignmentOf } from "../support/assignments.js";
import { grade } from "../support/command-line.js";
import { fullMarksFor, scoresOf } from "../support/results.js";
import { lacks } from "../support/tools.js";

const assignment = assignmentOf(Object.fromEntries([1, 2, 3, 4].map((n) => [`n${n}`, [`${n}\n`, `${2 * n}\n`]])));
const java = (body, members = "") =>
  `import java.util.*; public class Main { ${members} public static void main(String[] a) throws Exception { Scanner in = new Scanner(System.in); int n = in.nextInt(); ${body} } }`;

async function expectFullMarks(programs) {
  expect(scoresOf(await grade(assignment, programs))).toEqual(fullMarksFor(programs));
}

describe.skipIf(lacks("python3"))("Python", () => {
  test("a forked run ends as a process would", () =>
    expectFullMarks({
      "exit.py": "import atexit\nn = int(input())\natexit.register(lambda: print(2 * n))",
      "thread.py": "import threading\nthreading.Timer(0.01, print, [2 * int(input())]).start()",
      "finaliser.py": "class A:\n    def __del__(self): print(2 * self.n)\na = A()\na.n = int(input())",
      "rebound.py": "import sys\nsys.stdout = open(1, 'w')\nprint(2 * int(input()))",
      "deep.py": "def f(d, n): return n if d == 0 else f(d - 1, n)\nprint(f(995, 2 * int(input())))",
      "shadow/main.py": "import random\nprint(random.twice(int(input())))",
      "shadow/random.py": "def twice(n): return 2 * n",
      "leftovers.py": "import os\nprint(2 * int(input()) + os.path.exists('seen'))\nopen('seen', 'w')",
      "descriptor.py": "print(2 * int(open(0).read()))",
    }));
});

test.skipIf(lacks("javac"))("Java starts each run afresh", () =>
  expectFullMarks({
    "statics.java": java("total += 2 * n; System.out.println(total);", "static int total;"),
    "exit.java": java('try { System.out.println(2 * n); System.exit(3); } finally { System.out.println("never"); }'),
    "closes.java": java("in.close(); System.out.println(2 * n); System.out.close();"),
    "hook.java": java("Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(2 * n)));"),
    "property.java": java('System.out.println(Integer.getInteger("k", 2) * n); System.setProperty("k", "3");'),
    "locale.java": java(
      'System.out.println(String.format("%.1f", 2.0 * n).replace(".0", "")); Locale.setDefault(Locale.GERMANY);',
    ),
  }),
);

test.skipIf(lacks("g++"))("C and C++ may read input in any way, and use any name", () =>
  expectFullMarks({
    "unsynced.cpp":
      "#include <iostream>\nint main() { std::ios::sync_with_stdio(false); int n; std::cin >> n; std::cout << 2 * n; }",
    "names.c":
      '#include <stdio.h>\nint read() { int n; scanf("%d", &n); return n; }\nvoid write(int n) { printf("%d", n); }\nint main() { write(2 * read()); }',
    "raw.c":
      '#include <stdio.h>\n#include <unistd.h>\nint main() { char c; read(0, &c, 1); printf("%d", 2 * (c - 48)); }',
  }),
);

test("JavaScript and TypeScript may read input in any way", () =>
  expectFullMarks({
    "events.js": 'let text = ""; process.stdin.on("data", (d) => (text += d)).on("end", () => console.log(2 * text));',
    "module.js":
      'import { createInterface } from "node:readline/promises";\nconst rl = createInterface(process.stdin);\nconsole.log(2 * (await rl.question("")));\nrl.close();',
    "device.js": 'console.log(2 * require("fs").readFileSync("/dev/stdin", "utf8"));',
    "typed/main.ts":
      'import { twice } from "./twice.js";\nfor await (const chunk of process.stdin) console.log(twice(Number(String(chunk))));',
    "typed/twice.ts": "export const twice = (n: number): number => 2 * n;",
  }));
