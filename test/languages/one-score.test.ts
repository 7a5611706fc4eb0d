// One program has one score: by default and with --cold, whatever its names, its comments, the jobs and the cases' names.
import fc from "fast-check";
import { expect, test } from "vitest";
import { assignmentOf } from "../support/assignments.js";
import { grade } from "../support/command-line.js";
import { lacks } from "../support/tools.js";

const inputs = [[1], [4, 9], [7, 2, 5], [3, 8, 6, 10]];

/** Each sums a list. `step` is what it does with each number, `before` and `after` are statements around all that. */
const languages = {
  py: {
    file: "main.py",
    source: ({ n, sum, note, step, before, after }) =>
      `import sys # ${note}\n${before}\n${n} = int(input())\n${sum} = 0\nfor x in map(int, input().split()):\n    ${sum} += ${step}\nprint(${sum})\n${after}\n`,
    crash: "(1 // (x - 9) * 0 + x)",
    prompt: 'print("How many? ", end="")',
    pause: 'input("Press Enter to exit")',
    exit: "sys.exit(3)",
    leftover: 'import os\nprint("again" * os.path.exists("/tmp/seen"), end="")\nopen("/tmp/seen", "w")',
  },
  c: {
    file: "main.c",
    source: ({ n, sum, note, step, before, after }) =>
      `#include <stdio.h>\n#include <stdlib.h> // ${note}\nint main() { int ${n}, x, ${sum} = 0; ${before}\nscanf("%d", &${n});\nwhile (${n}--) { scanf("%d", &x); ${sum} += ${step}; }\nprintf("%d\\n", ${sum}); ${after} }`,
    crash: "(x == 9 ? (abort(), 0) : x)",
    prompt: 'printf("How many? ");',
    pause: 'printf("Press Enter to exit"); getchar(); getchar();',
    exit: "exit(3);",
    leftover: 'if (fopen("/tmp/seen", "r")) puts("again"); fopen("/tmp/seen", "w");',
  },
  cpp: {
    file: "main.cpp",
    source: ({ n, sum, note, step, before, after }) =>
      `#include <cstdio>\n#include <cstdlib> // ${note}\nint main() { int ${n}, x, ${sum} = 0; ${before}\nscanf("%d", &${n});\nwhile (${n}--) { scanf("%d", &x); ${sum} += ${step}; }\nprintf("%d\\n", ${sum}); ${after} }`,
    crash: "(x == 9 ? throw 1 : x)",
    prompt: 'printf("How many? ");',
    pause: 'printf("Press Enter to exit"); getchar(); getchar();',
    exit: "exit(3);",
    leftover: 'if (fopen("seen", "r")) puts("again"); fopen("seen", "w");',
  },
  java: {
    file: "Main.java",
    source: ({ n, sum, note, step, before, after }) =>
      `class Main { static int ${sum}; // ${note}\npublic static void main(String[] a) throws Exception { var in = new java.util.Scanner(System.in); ${before}\nint ${n} = in.nextInt();\nwhile (${n}-- > 0) { int x = in.nextInt(); ${sum} += ${step}; }\nSystem.out.println(${sum}); ${after} } }`,
    crash: "(1 / (x - 9) * 0 + x)",
    prompt: 'System.out.print("How many? ");',
    pause: 'System.out.print("Press Enter to exit"); in.nextLine(); in.nextLine();',
    exit: "System.exit(3);",
    leftover: 'if (!new java.io.File("/tmp/seen").createNewFile()) System.out.println("again");',
  },
  ...Object.fromEntries(
    ["js", "ts"].map((extension) => [
      extension,
      {
        file: `main.${extension}`,
        source: ({ n, sum, note, step, before, after }) =>
          `const fs = require("fs"); // ${note}\n${before}\nconst ${n} = fs.readFileSync(0, "utf8").trim().split(/\\s+/).map(Number);\nlet ${sum} = 0;\nfor (const x of ${n}.slice(1)) ${sum} += ${step};\nconsole.log(${sum}); ${after}`,
        crash: "(x === 9 ? x.y.z : x)",
        prompt: 'process.stdout.write("How many? ");',
        pause: 'console.log("Press Enter to exit");',
        exit: "process.exit(3);",
        leftover: 'if (fs.existsSync("/tmp/seen")) console.log("again"); fs.writeFileSync("/tmp/seen", "");',
      },
    ]),
  ),
};

const program = fc.record({
  fault: fc.constantFrom("none", "crash", "x % 8", "x % 5"),
  before: fc.constantFrom("", "prompt", "leftover"),
  after: fc.constantFrom("", "pause", "exit"),
});
const plain = { n: "n", sum: "total", note: "" };
/** Words that say something of a program where they are a library's. */
const telling = { n: "parallel", sum: "socket", note: "Thread sleep(9) fork() while True: %.2f" };

function classWith(names) {
  const files = Object.entries(languages).flatMap(([id, language], at) =>
    fc.sample(program, { seed: 11 + at, numRuns: 2, unbiased: true }).map(({ fault, before, after }, index) => {
      const step = fault === "none" ? "x" : (language[fault] ?? fault);
      const text = language.source({ ...names, step, before: language[before] ?? "", after: language[after] ?? "" });
      return [`${id}${index}/${language.file}`, text];
    }),
  );
  return Object.fromEntries(files);
}

async function outcomes(names, nameOf, flags) {
  const cases = inputs.map((list, at) => [
    nameOf(at),
    [`${list.length}\n${list.join(" ")}\n`, `${list.reduce((a, b) => a + b)}\n`],
  ]);
  const { results } = await grade(
    assignmentOf(Object.fromEntries(cases), "costs: { extra-output: 5 }"),
    classWith(names),
    flags,
  );
  return results.submissions.map(({ id, status, score, checks, findings }) => ({
    id,
    status,
    score,
    verdicts: inputs.map((_, at) => checks.find((check) => check.id === nameOf(at)).verdict),
    findings: findings.map((finding) => finding.id),
  }));
}

test.skipIf(lacks("python3", "gcc", "g++", "javac", "bwrap"))("in all six languages", async () => {
  const usual = await outcomes(plain, (at) => `t${at}`, []);
  expect(await outcomes(plain, (at) => `t${at}`, ["--cold"])).toEqual(usual);
  expect(await outcomes(telling, (at) => `(${9 - at})`, ["--jobs", "12"])).toEqual(usual);
  // The class must be varied enough for that to mean something.
  expect(new Set(usual.map(({ status }) => status))).toEqual(new Set(["graded"]));
  expect(new Set(usual.flatMap(({ verdicts }) => verdicts))).toEqual(new Set(["passed", "wrong-output", "crashed"]));
  expect(new Set(usual.map(({ score }) => score)).size).toBeGreaterThan(3);
});
