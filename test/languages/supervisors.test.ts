import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { assignmentOf } from "../support/assignments.js";
import { grade } from "../support/command-line.js";
import { folder, isLinux } from "../support/files.js";
import { fullMarksFor, scoresOf } from "../support/results.js";
import { withGrader } from "../support/runs.js";
import { stopsEarly, summing } from "../support/summing.js";
import { lacks, pathOf } from "../support/tools.js";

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
      "method.py":
        "class A:\n    def __del__(self): print(twice(n))\ndef twice(n): return 2 * n\nn, a = int(input()), A()",
      "generator.py": "def g(n):\n    try: yield\n    finally: print(2 * n)\nkept = g(int(input()))\nnext(kept)",
      "rewinds.py": "import sys\nsys.stdin.read()\nsys.stdin.seek(0)\nprint(2 * int(input()))",
      "orphan.py": "import os\nprint(2 * int(input()), flush=True)\nif os.getppid() > 1: os.kill(os.getppid(), 9)",
      "descriptor.py": "print(2 * int(open(0).read()))",
    }));

  test("a file that is left open is written, and a warning comes with every run", async () => {
    const yaml = 'cases: { "*": { writes: { out.txt: out.txt } } }';
    const files = assignmentOf({ a: ["", ""], b: ["", ""] }, yaml, { "cases/a/out.txt": "x", "cases/b/out.txt": "x" });
    expect(
      scoresOf(await grade(files, { "a.py": "def f(): pass\nout = open('out.txt', 'w')\nout.write('x')" })),
    ).toEqual({ a: 100 });
    const runs = await withGrader((runsOf) => runsOf({ "a.py": "print(1 is 1)" }, "", ["piped", "piped"]));
    expect(runs.map(({ stderr }) => stderr.includes("SyntaxWarning"))).toEqual([true, true]);
  });

  test("packages from pip install --user are found", async () => {
    const env = { HOME: folder(), PYTHONUSERBASE: "" };
    const { stdout: site } = await execa("python3", ["-c", "import site; print(site.USER_SITE)"], { env });
    mkdirSync(site, { recursive: true });
    writeFileSync(join(site, "doubling.py"), "def twice(n): return 2 * n");
    const program = { "a.py": "from doubling import twice\nprint(twice(int(input())))" };
    expect(scoresOf(await grade(assignment, program, [], { env }))).toEqual({ a: 100 });
  });
});

describe.skipIf(!isLinux || lacks("bwrap", "python3", "gcc"))("one sandbox", () => {
  test("serves all runs of a wrong program, and those of its edited copies", async () => {
    const tools = folder();
    const log = join(tools, "log");
    writeFileSync(
      join(tools, "bwrap"),
      `#!/bin/sh\necho "$*" | grep -c launch.py >> ${log}\nexec ${pathOf("bwrap")} "$@"\n`,
      { mode: 0o755 },
    );
    const { by } = await grade(summing(), { "a.py": stopsEarly }, [], {
      env: { PATH: `${tools}:${process.env.PATH}` },
    });
    // The solution is run for the proof, and for the inputs that an edit is tried on.
    expect([by.a.hints[0].kind, readFileSync(log, "utf8").match(/^[1-9]/gm).length]).toEqual(["edit", 3]);
  });

  test("is replaced when a run leaves anything behind in it", () => {
    const unless = (isThere, leave) => `import os\nprint(2 * int(input()) + ${isThere}, flush=True)\n${leave}`;
    return expectFullMarks({
      "tmp.py": unless("os.path.exists('/tmp/k')", "open('/tmp/k', 'w')"),
      "shm.py": unless("os.path.exists('/dev/shm/k')", "os.mkdir('/dev/shm/k')"),
      "home.py": unless("os.path.exists(os.path.expanduser('~/k'))", "open(os.path.expanduser('~/k'), 'w')"),
      "way.py": unless("os.path.exists('../k')", "try: open('../k', 'w')\nexcept OSError: pass"),
      "process.py": unless("(sum(name.isdigit() for name in os.listdir('/proc')) > 3)", "os.system('sleep 60 &')"),
      "memory.c":
        '#include <stdio.h>\n#include <sys/shm.h>\nint main() { int n; scanf("%d", &n); printf("%d", 2 * n + (shmget(7, 8, IPC_CREAT | IPC_EXCL | 0600) < 0)); }',
    });
  });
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
