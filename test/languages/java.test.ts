import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { doubling } from "../support/assignments.js";
import { grade } from "../support/command-line.js";
import { edited } from "../support/files.js";
import { scoresOf } from "../support/results.js";
import { lacks } from "../support/tools.js";
import { gradeWithoutHints } from "../support/without-hints.js";

const starter = readFileSync("reference/daisies/starter/Daisies.java", "utf8");
const messages = [
  "What? no daisies picked",
  "That isn't too many daisies",
  "That's an acceptable number of daisies!",
  "Fantastic!",
  "That's getting to be too much!",
];

let solved = edited(
  starter,
  "// TODO: print the row and column that hold the most daisies.",
  `int best = 0;
        for (int at = 0; at < 100; at++) best = field[at / 10][at % 10] >= field[best / 10][best % 10] ? at : best;
        System.out.println("Most at column " + best % 10 + ", row " + best / 10);`,
);
solved = edited(
  solved,
  'return "";',
  `String[] all = {${messages.map((text) => JSON.stringify(text))}};
        return all[total == 0 ? 0 : total < 500 ? 1 : total < 1000 ? 2 : total < 2000 ? 3 : 4];`,
);
solved = edited(
  solved,
  "return INPUT.nextInt();",
  `int index = INPUT.nextInt();
        return index >= 0 && index < SIZE ? index : askIndex("another " + name);`,
);

describe.skipIf(lacks("javac"))("daisies in Java", () => {
  test("any source of random numbers, ties, a Scanner for every read, and any locale get full marks", async () => {
    vi.stubEnv("LANG", "de_DE.ISO-8859-1")
      .stubEnv("LC_ALL", "de_DE")
      .stubEnv("JAVA_TOOL_OPTIONS", "-Duser.language=de");
    onTestFinished(() => void vi.unstubAllEnvs());
    const planting = (expression) => edited(solved, "random.nextInt(500)", expression);
    const graded = await gradeWithoutHints("daisies", {
      "scanners/Daisies.java": edited(solved, "INPUT.next", "new Scanner(System.in).next"),
      "math/Daisies.java": planting("(int) (Math.random() * 500)"),
      "ties/Daisies.java": planting("Math.min(450, java.util.concurrent.ThreadLocalRandom.current().nextInt(500))"),
      "curly/Daisies.java": edited(solved, "That's", "That’s"),
      "all-five/Daisies.java": edited(solved, "return all[", 'return String.join(" ", all) + all['),
      "starter/Daisies.java": starter,
    });
    expect(scoresOf(graded)).toEqual({ scanners: 100, math: 100, ties: 100, curly: 100, "all-five": 70, starter: 10 });
  });
});

test.skipIf(lacks("javac"))("30 copies of a Java program with 16 jobs get 30 equal scores", async () => {
  const program = (n) =>
    `class Main${n} { public static void main(String[] a) { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }`;
  const copies = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`s${n}.java`, program(n)]));
  const graded = await grade(doubling("limits: { cpuSeconds: 1, wallSeconds: 1 }"), copies, ["--jobs", "16"]);
  expect(Object.values(scoresOf(graded))).toEqual(new Array(30).fill(100));
});
