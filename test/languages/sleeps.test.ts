import { describe, expect, test } from "vitest";
import { printedText } from "../../src/model/transcript.js";
import { isLinux } from "../support/files.js";
import { withGrader } from "../support/runs.js";
import { lacks } from "../support/tools.js";

/** Each sleeps so many seconds before each of two lines that it reads, and then prints their sum. */
const sleepers = [
  [
    "a.py",
    "python3",
    (s) => `from time import sleep\nsleep(${s})\na = input()\nsleep(${s})\nprint(int(a) + int(input()))`,
  ],
  [
    "a.c",
    "gcc",
    (s) => `#include <stdio.h>\n#include <unistd.h>
      int main() { int a, b; sleep(${s}); scanf("%d", &a); usleep(${s}000000); scanf("%d", &b); printf("%d\\n", a + b); }`,
  ],
  [
    "a.cpp",
    "g++",
    (s) => `#include <iostream>\n#include <thread>
      int ask() { std::this_thread::sleep_for(std::chrono::seconds(${s})); int n; std::cin >> n; return n; }
      int main() { std::cout << ask() + ask() << "\\n"; }`,
  ],
  [
    "A.java",
    "javac",
    (s) => `import java.util.concurrent.TimeUnit; class A { public static void main(String[] args) {
      var in = new java.util.Scanner(System.in);
      try { Thread.sleep(${s}000); int a = in.nextInt(); TimeUnit.SECONDS.sleep(${s}); System.out.println(a + in.nextInt()); }
      catch (InterruptedException e) { Thread.currentThread().interrupt(); } } }`,
  ],
  [
    "a.js",
    "node",
    (s) => `const ask = require("prompt-sync")();
      require("timers/promises").setTimeout(${s}000).then(() => { const a = ask(); setTimeout(() => console.log(+a + +ask()), ${s}000); });`,
  ],
];
/** No test would wait so long, so one that ends has skipped its sleeps. */
const patient = { yaml: "limits: { wallSeconds: 3000 }" };

describe.skipIf(!isLinux)("sleeps", () => {
  for (const [file, tool, sleeping] of sleepers)
    test.skipIf(lacks(tool))(`${file}: they are skipped, and count towards the limit all the same`, () =>
      withGrader(async (runsOf) => {
        const runs = await runsOf({ [file]: sleeping(2000) }, "2\n3\n", ["trial", "typed", "piped"]);
        // Piped, no line is typed between the two.
        expect(runs.map((run) => [run.ending, printedText(run)]).slice(0, 2)).toEqual(Array(2).fill(["exited", "5\n"]));
        expect([runs[0].startedSlowly, runs[2].ending]).toEqual([undefined, "timed-out"]);
        const [tooLong] = await runsOf({ [file]: sleeping(4000) }, "2\n3\n", ["typed"]);
        expect(tooLong.limit).toBe("sleep");
      }, patient),
    );

  test.for([
    ["a.py", "python3", "import time\nnow = time.time\nt = now()\ntime.sleep(0.2)\nprint(int(now() - t > 0.15))"],
    [
      "b.py",
      "python3",
      "import time, datetime as d\nt = d.datetime.now()\ntime.sleep(0.2)\nprint(int((d.datetime.now() - t).total_seconds() > 0.15))",
    ],
    [
      "a.c",
      "gcc",
      '#include <stdio.h>\n#include <time.h>\n#include <unistd.h>\nint main() { long t = time(0); sleep(1); usleep(50000); printf("%d\\n", time(0) > t); }',
    ],
    [
      "A.java",
      "javac",
      "class A { public static void main(String[] a) throws Exception { long t = System.nanoTime(); Thread.sleep(200); System.out.println(System.nanoTime() - t > 150e6 ? 1 : 0); } }",
    ],
    ["a.js", "node", "const t = Date.now(); setTimeout(() => console.log(+(Date.now() - t > 150)), 200);"],
  ])("%s: a program that reads a clock really sleeps", async ([file, tool, text], { skip }) => {
    skip(lacks(tool));
    const runs = await withGrader((runsOf) => runsOf({ [file]: text }, "", ["typed", "piped"]));
    expect(runs.map(printedText)).toEqual(["1\n", "1\n"]);
  });

  test("skipped timers keep their order, and can be cleared", async () => {
    const text = `const say = console.log; setTimeout(say, 900e3, "d"); clearTimeout(setTimeout(say, 5, "never"));
      setTimeout(() => { say("b"); setTimeout(say, 500e3, "e"); }, 400e3); setTimeout(say, 400e3, "c"); setTimeout(say, 0, "a");`;
    const runs = await withGrader((runsOf) => runsOf({ "a.js": text }, "", ["trial", "piped"]), patient);
    expect(runs.map(printedText)).toEqual(Array(2).fill("a\nb\nc\nd\ne\n"));
  });

  test.skipIf(lacks("python3"))("a class can keep Python's sleep as its own", async () => {
    const text = "import time\nclass Menu:\n    pause = time.sleep\nprint(Menu().pause(2000))";
    const runs = await withGrader((runsOf) => runsOf({ "a.py": text }, "", ["typed", "piped"]), patient);
    expect(runs.map(printedText)).toEqual(["None\n", "None\n"]);
  });

  test.skipIf(lacks("python3"))("--cold skips none, and a bad length is still an error", async () => {
    const text = "import time\nprint(type(time.sleep).__name__)\ntime.sleep(-1)";
    const seen = async (cold) => {
      const [run] = await withGrader((runsOf) => runsOf({ "a.py": text }, "", ["piped"]), { cold });
      return [printedText(run), run.problem.line];
    };
    expect([await seen(false), await seen(true)]).toEqual([
      ["method\n", 3],
      ["builtin_function_or_method\n", 3],
    ]);
  });
});
