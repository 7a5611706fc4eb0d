import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readTree } from "../../src/files/read.js";
import { check, doubler, edited, fixture, folder, grade, gridgrade, lacks, lostItems, scoresOf } from "../support.js";

const exam = fixture("exam.py");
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

describe.skipIf(lacks("python3"))("reading answers", () => {
  test("a number in a prompt is not the count, and neither is a longer number", async () => {
    for (const wrong of ["4", '"1" + str(count)']) {
      expect(
        lostItems(await check("grid-exam", { "a.py": edited(exam, '"We found", count', `"We found", ${wrong}`) })),
      ).toEqual(["count"]);
    }
  });

  test("after a prompt with no line ending, the report points at the wrong cell", async () => {
    const program = edited(
      exam,
      "        show()",
      '        first = grid[0][0]\n        grid[0][0] = "#"\n        show()\n        grid[0][0] = first',
    );
    const { stdout } = await gridgrade(["check", "grid-exam", folder({ "a.py": program })]);
    const lines = stdout.split("\n");
    const row = lines.findIndex((line) => /^ {5}\S.* # /.test(line));
    expect(lines[row + 1]).toBe(`${" ".repeat(lines[row].indexOf("#"))}^`);
    expect(lines.filter((line) => line.length > 80 && !line.includes("gridgrade replay"))).toEqual([]);
  });

  test("printing the grid both ways round fails", async () => {
    const result = await check("grid-exam", {
      "a.py": edited(exam, "for row in grid:", "for row in grid + list(zip(*grid)):"),
    });
    expect(lostItems(result)).toEqual(["load", "orientation", "print"]);
  });

  test("ignoring q is still-waiting, and costs only the quit check", async () => {
    const result = await check("grid-exam", { "a.py": edited(exam, "break", "pass") });
    expect(result.checks.filter(({ verdict }) => verdict !== "passed")).toMatchObject([
      { id: "quits", verdict: "still-waiting" },
    ]);
    expect(result.score).toBe(95);
  });

  test("a menu that does not repeat costs the menu, and what cannot be seen", async () => {
    const result = await check("grid-exam", { "a.py": edited(exam, "while True:", "for once in [1]:") });
    expect(lostItems(result)).toEqual(["add", "one-character", "menu"]);
  });

  test("trailing spaces, CRLF and a missing final newline pass", async () => {
    const program = `import sys\nout = []\nprint = lambda text="": out.append(text + " ")\n${fixture("scan.py")}sys.stdout.write("\\r\\n".join(out))\n`;
    expect((await check("grid-scan", { "a.py": program })).score).toBe(100);
  });

  test("cases that were checked out with CRLF give the same scores", async () => {
    const assignment = folder({ "assignment.yaml": "extends: grid-scan\r\n" });
    cpSync("cases/grid-scan", join(assignment, "cases"), { recursive: true });
    for (const [path, bytes] of Object.entries(readTree(join(assignment, "cases")))) {
      writeFileSync(join(assignment, "cases", path), String(bytes).replaceAll("\n", "\r\n"));
    }
    const strict = edited(
      fixture("scan.py"),
      "open(input()).read().split()",
      'open(input(), newline="").read().strip().split("\\n")',
    );
    expect(readdirSync(join(assignment, "cases")).length).toBeGreaterThan(5);
    expect((await check(assignment, { "a.py": strict })).score).toBe(100);
    expect((await gridgrade(["generate", assignment, "--check"])).exitCode).toBe(0);
  });
});

describe.skipIf(lacks("javac"))("daisies in Java", () => {
  test("any source of random numbers, ties, a Scanner for every read, and any locale get full marks", async () => {
    const planting = (expression) => edited(solved, "random.nextInt(500)", expression);
    const graded = await grade(
      "daisies",
      {
        "scanners/Daisies.java": edited(solved, "INPUT.next", "new Scanner(System.in).next"),
        "math/Daisies.java": planting("(int) (Math.random() * 500)"),
        "ties/Daisies.java": planting("Math.min(450, java.util.concurrent.ThreadLocalRandom.current().nextInt(500))"),
        "curly/Daisies.java": edited(solved, "That's", "That’s"),
        "all-five/Daisies.java": edited(solved, "return all[", 'return String.join(" ", all) + all['),
        "starter/Daisies.java": starter,
      },
      [],
      { env: { LANG: "de_DE.ISO-8859-1", LC_ALL: "de_DE", JAVA_TOOL_OPTIONS: "-Duser.language=de" } },
    );
    expect(scoresOf(graded)).toEqual({ scanners: 100, math: 100, ties: 100, curly: 100, "all-five": 70, starter: 10 });
  });
});

test("a program in a language whose compiler is missing is not graded, and is told what to install", async () => {
  const assignment = "templates/yaml";
  const graded = await grade(
    assignment,
    { "a.java": "class A { static void main(String[] a) {} }", "b.js": doubler },
    [],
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
