import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../support/browser.js";
import { grade, gridgrade } from "../support/command-line.js";
import { edited, folder } from "../support/files.js";
import { reviewing } from "../support/review-server.js";
import { lacks } from "../support/tools.js";

async function made(name, solution, ...examples) {
  const cwd = folder({ [name]: solution });
  const args = ["init", "a", "--solution", name, ...examples.flatMap((each) => ["--example", each])];
  const run = await gridgrade(args, { cwd });
  return { ...run, cwd, path: join(cwd, "a"), said: `${run.stdout} ${run.stderr}`.replace(/\s+/g, " ") };
}
const passing = ({ results }) => results.submissions.filter(({ score }) => score === 100).map(({ id }) => id);

describe.skipIf(lacks("python3"))("an assignment from a solution alone", () => {
  test("the README's two commands lead to a graded class", async () => {
    const cwd = folder();
    cpSync("examples/streak", join(cwd, "examples/streak"), { recursive: true });
    const lines = readFileSync("README.md", "utf8").match(/^gridgrade \w+ streak\b[^#\n]*/gm);
    const [init, grading] = lines.map((line) => line.trim().split(" ").slice(1));
    const said = (await gridgrade(init, { cwd })).stdout.replace(/\s+/g, " ");
    expect(said).toMatch(
      /hidden.*Assumed about the inputs.*goal: whole numbers from 0 to 100.*every line.*tests catch/,
    );
    await gridgrade(grading, { cwd });
    const results = JSON.parse(readFileSync(join(cwd, "reports/streak/results.json"), "utf8"));
    expect([passing({ results }), results.submissions.length]).toEqual([["right"], 3]);
    expect((await reviewing(join(cwd, "reports/streak"))).address).toMatch(/^http/);
  });

  test("has both sides of a boundary and no forbidden input, and names a line that nothing reaches", async () => {
    const solution = `def postage(grams: int) -> int:
    assert 1 <= grams <= 2000
    if grams > 3000:
        return 99
    return 2 if grams <= 250 else 5
`;
    const { path, said } = await made("s.py", solution);
    const calls = ["calls.txt", "hidden-calls.txt"].map((name) => readFileSync(join(path, name), "utf8")).join();
    const grams = [...calls.matchAll(/postage\((-?\d+)\)/g)].map(([, number]) => Number(number));
    expect(grams).toEqual(expect.arrayContaining([250, 251]));
    expect(grams.filter((each) => each < 1 || each > 2000)).toEqual([]);
    expect(said).toContain("No test reaches s.py, line 4");
  });

  test.skipIf(lacks("gcc"))("for a console program with one example", async () => {
    const solution = `#include <stdio.h>
int main() {
  int n, x, runs = 0, last = 0;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) { scanf("%d", &x); if (i == 0 || x != last) runs++; last = x; }
  printf("%d\\n", runs);
}
`;
    const { path } = await made("s.c", solution, "4\\n3 3 8 1\\n");
    const reading = "n = int(input())\nrow = input().split()\nassert len(row) == n\n";
    const graded = await grade(path, {
      "right.py": `${reading}print(1 + sum(a != b for a, b in zip(row, row[1:])))\n`,
      "distinct.py": `${reading}print(len(set(row)))\n`,
    });
    expect(passing(graded)).toEqual(["right"]);
  });

  test.each([
    ["minds", "len(sys.stdin.read())", false],
    ["does not mind", "len(sys.stdin.read().strip())", true],
  ])("an example file has no last line break, and the solution %s", async (_, answer, isEnded) => {
    const { path } = await made("s.py", `import sys\nprint(${answer})\n`, join(folder({ "1.in": "word" }), "1.in"));
    expect(readFileSync(join(path, "cases/made-05/stdin.txt"), "utf8").endsWith("\n")).toBe(isEnded);
  });

  test.each([
    ["has nothing to go by", "def f(x):\n    return x\n", [], /an example is needed.*--example "f\(X\)"/],
    ["is random", "import random\ndef f(x):\n    return random.random()\n", ["f(1)"], /random/],
    ["fails its example", "def f(x):\n    return 1 // x\n", ["f(0)"], /example f\(0\).*ZeroDivisionError/],
    ["disagrees with its example", "def f(x):\n    return x\n", [">>> f(1)\n2"], /has 2, and the solution gives 1/],
    ["does not end", "n = input()\nwhile True:\n    print(n)\n", ["1"], /does not end/],
  ])("a solution that %s is refused, and no folder is left", async (_, solution, examples, words) => {
    const { exitCode, said, cwd } = await made("s.py", solution, ...examples);
    expect([exitCode, said, readdirSync(cwd)]).toEqual([2, expect.stringMatching(words), ["s.py"]]);
  });
});

describe.skipIf(lacks("python3"))("a made test that the class disagrees with", () => {
  const right = "def twice(n):\n    return 2 * n\n";
  const strict = edited(right, "    return", "    assert n >= 0\n    return");
  const files = { "ada.py": right, "bo.py": strict, "cy.py": `${strict}# mine\n` };
  const assignment = () =>
    folder({
      "assignment.yaml": "solution: s.py\ncalls: calls.txt\nmade: [made-*]\n",
      "s.py": right,
      "calls.txt": [3, 4, 7, -2].map((n) => `# name: made-${Math.abs(n)}\n>>> twice(${n})\n${2 * n}\n`).join("\n"),
    });
  const standing = ({ results }) => results.submissions.map(({ finalScore, held }) => (held ? "held" : finalScore));

  test("holds their scores, until it is dropped in overrides.csv", async () => {
    const path = assignment();
    const first = await grade(path, files);
    expect(standing(first)).toEqual([100, "held", "held"]);
    expect(first.stdout).toMatch(/A question for you.*twice\(-2\).*\*,test:made-2,drop,,/s);
    const overrides = join(first.out, "overrides.csv");
    writeFileSync(overrides, `${readFileSync(overrides, "utf8")}*,test:made-2,drop,,\n`);
    expect(standing(await grade(path, files, [], { out: first.out }))).toEqual([100, 100, 100]);
  });

  test.skipIf(lacks("chromium"))("is the first thing in the review app, and stands once it is kept", async () => {
    const path = assignment();
    const { out } = await grade(path, files);
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto((await reviewing(out)).address);
    await page.getByText("Does your handout ask for this?").waitFor({ timeout: 30_000 });
    await page.keyboard.press("s");
    await page
      .getByRole("dialog")
      .getByRole("button", { name: /^(Keep|Save)/ })
      .click();
    await page.getByText("Does your handout ask for this?").waitFor({ state: "detached", timeout: 30_000 });
    expect(standing(await grade(path, files, [], { out }))).toEqual([100, 75, 75]);
  });
});
