// The packed product on Windows builds of Node, Python, Java and GCC. Wine is not Windows, but it runs our Windows code.

import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { under } from "../../src/files/read.js";
import { assignmentOf, doubling } from "../support/assignments.js";
import { grade, gridgrade, until } from "../support/command-line.js";
import { courseTests, rightProgram } from "../support/course.js";
import { folder } from "../support/files.js";
import { byId, namesOf, scoresOf, verdictsOf } from "../support/results.js";
import { processesWith } from "../support/tools.js";
import { lacksWine, startWine, windowsTools } from "../support/wine.js";

const crossCompiler = "x86_64-w64-mingw32-g++";

describe.skipIf(lacksWine(crossCompiler))("under Wine", { timeout: 600_000 }, () => {
  let wine: Awaited<ReturnType<typeof startWine>>;
  let count = 0;
  beforeAll(async () => {
    wine = await startWine();
  });
  afterAll(() => wine?.stop());

  const placed = (content) => wine.place(`folder ${count++}`, content);
  const outcomes = ({ submissions }) =>
    submissions.map((each) => [each.id, each.score, each.reason, namesOf(each), verdictsOf(each).sort()]);

  function resultsOf({ stdout, stderr }) {
    expect(stdout, stderr).not.toBe("");
    return JSON.parse(stdout);
  }

  /** Grades a class on both systems, and returns the results of Windows once they are seen to be Linux's. */
  async function gradeOnBoth(assignment, files) {
    const args = ["grade", placed(assignment), placed(files), "--json", "--out", `out ${count++}`, "--sandbox", "none"];
    const results = resultsOf(await wine.gridgrade(...args));
    expect(outcomes(results)).toEqual(outcomes((await grade(assignment, files)).results));
    return results;
  }

  test("doctor finds every language, and leaves nothing in the temporary folder", async () => {
    const temp = await wine.run(["node", "-p", "os.tmpdir()"]);
    expect(temp.stdout.trim()).toBe("C:\\Zoé Étudiante\\Temp");
    const { stdout, stderr } = await wine.gridgrade("doctor");
    const working = [...stdout.matchAll(/│ (\S+) +│ works/g)].map(([, name]) => name);
    expect(working, stdout + stderr).toEqual(["Python", "Java", "C", "C++", "JavaScript", "TypeScript", "unittest"]);
    await until(() => !readdirSync(join(wine.home, "Temp")).some((name) => name.startsWith("gridgrade-")));
  });

  test.each([
    ["grid-scan", "correct-python"],
    ["grid-exam", "correct-c"],
    ["daisies", "max-swapped-java"],
  ])("check of %s gives %s what it gets on Linux", async (assignment, name) => {
    const program = resolve("submissions", assignment, name);
    const results = resultsOf(await wine.gridgrade("check", assignment, wine.place(name, program), "--json"));
    expect(outcomes(results)).toEqual(outcomes(resultsOf(await gridgrade(["check", assignment, program, "--json"]))));
    expect(results.submissions[0].score).toBeGreaterThan(0);
  });

  test("a student pack is made, made again and run", async () => {
    const pack = () => wine.gridgrade("pack", "grid-scan", "--for", "student", "--out", "mon café");
    expect([(await pack()).exitCode, (await pack()).exitCode]).toEqual([0, 0]);
    const program = placed(resolve("submissions/grid-scan/correct-java"));
    const { stdout, stderr } = await wine.run(["node", "mon café\\check.mjs", program]);
    expect(stdout, stderr).toContain("Estimated score: 100 / 100");
  });

  test("a loop is ended, though Wine's taskkill fails", async () => {
    const assignment = assignmentOf({ one: ["", "done\n"] }, "limits: { cpuSeconds: 1, wallSeconds: 1 }");
    const { submissions } = await gradeOnBoth(assignment, { "endless_on_wine.py": "while True: pass" });
    expect(verdictsOf(submissions[0])).toEqual(["timed-out"]);
    await until(() => processesWith("endless_on_wine.py").length === 0);
  });

  test("drivers, unit tests, arguments and written files", async () => {
    const assignment = join(folder(), "new");
    await gridgrade(["init", assignment, "--from-tests", folder(courseTests), "--provide", "unit.py"]);
    const results = await gradeOnBoth(assignment, {
      ...under("right", rightProgram),
      ...under("wrong", { ...rightProgram, "sums.py": "twice = abs" }),
    });
    expect(scoresOf({ results })).toEqual({ right: 100, wrong: 33.33 });
  });

  test("a file left open, and the student's own in other letter case, do not stand in a case's way", async () => {
    const cases = Object.fromEntries(["1", "2", "3"].map((n) => [n, ["", `${n}\n`]]));
    const given = Object.fromEntries(Object.keys(cases).map((n) => [`cases/${n}/g.txt`, `${n}\n`]));
    const java = (keep) => `import java.util.*;
public class Main { public static void main(String[] args) throws Exception {
  Scanner file = new Scanner(new java.io.File("g.txt")); ${keep}
  System.out.println(file.next()); } }`;
    const results = await gradeOnBoth(assignmentOf(cases, "", given), {
      "open/Main.java": java(""),
      // This one's file stays open for as long as its process lives.
      "held/Main.java": java("java.util.logging.Logger.getGlobal().setFilter(record -> file.hasNext());"),
      "cased/main.py": "print(open('g.txt').read().strip())",
      "cased/G.txt": "my own\n",
    });
    expect(scoresOf({ results })).toEqual({ open: 100, held: 100, cased: 100 });
  });

  test("nothing waits for a key at the console, and a crash has its cause", async () => {
    const c = (body) =>
      `#include <conio.h>\n#include <stdio.h>\n#include <stdlib.h>\nint main() { volatile int n; ${body} }`;
    const results = await gradeOnBoth(doubling(), {
      "pauses.c": c('system("cls"); system("pause"); scanf("%d", &n); printf("%d\\n", 2 * n); getch();'),
      "keys.py":
        "import getpass, msvcrt, os\nos.system('pause')\nprint(2 * int(getpass.getpass('')))\nmsvcrt.getch()\n",
      "prompts.js": 'console.log(2 * require("prompt-sync")()(""));',
      "divides.c": c('n = 0; printf("%d", 7 / n);'),
    });
    expect(scoresOf({ results })).toEqual({ pauses: 100, keys: 100, prompts: 100, divides: 0 });
    expect(byId(results).divides.checks[0].example.problem.message).toContain("divided by zero");
  });

  test.each(["msvcrt", "ucrt"])("the launcher, cross-compiled for %s, signals each wait", async (library) => {
    const cwd = join(
      wine.home,
      placed({
        "a.cpp": `#include <cstdio>\n#include <iostream>
int main() { int a, b; printf("a? "); scanf("%d", &a); std::cout << "b? "; std::cin >> b; printf("%d", a / b); }`,
      }),
    );
    // Debian's compiler has no flag for the newer C library, which MSYS2 links to.
    const { stdout: specs } = await execa(crossCompiler, ["-dumpspecs"]);
    writeFileSync(join(cwd, "specs"), specs.replaceAll("-lmsvcrt", `-l${library}`));
    const flags = ["-specs=specs", "-static", ...(library === "ucrt" ? ["-D_UCRT"] : [])];
    await execa(crossCompiler, [...flags, "a.cpp", "-x", "c", resolve("dist/runtime/c/launch.c")], { cwd });
    expect(readFileSync(join(cwd, "a.exe"), "latin1")).toMatch(library === "ucrt" ? /api-ms-win-crt/ : /msvcrt\.dll/);
    // That library is Microsoft's own here, and not Wine's.
    copyFileSync(join(windowsTools, "ucrtbase.dll"), join(cwd, "ucrtbase.dll"));
    const env = { GRIDGRADE_PACED: "10", WINEDLLOVERRIDES: "ucrtbase=n" };
    const shown = async (input) =>
      (await wine.run([join(cwd, "a.exe")], { input, env })).stdout.replaceAll("\0\x1bGG", "<").replaceAll("\n", ">");
    expect([await shown("6\n3\n"), await shown("6\n0\n")]).toEqual(["<R>a? <W>b? <W>2<Q>", "<R>a? <W>b? <W><S8 none>"]);
  });
});
