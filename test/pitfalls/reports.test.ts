import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { execa } from "execa";
import fc from "fast-check";
import { expect, test } from "vitest";
import { share } from "../../src/model/points.js";
import {
  alwaysFour,
  assignmentOf,
  bin,
  check,
  doubler,
  doubling,
  edited,
  fixture,
  folder,
  grade,
  gridgrade,
  lacks,
} from "../support.js";

test("30 points over 7 checks make exactly 30, and the parts shown add up", async () => {
  const cases = Object.fromEntries([2, 3, 4, 5, 6, 7, 8].map((n) => [`n${n}`, [`${n}\n`, `${2 * n}\n`]]));
  const assignment = assignmentOf(cases, 'rubric: [{ id: all, points: 30, cases: ["*"] }]');
  expect((await check(assignment, { "a.js": doubler })).score).toBe(30);
  const { score, checks } = await check(assignment, { "a.js": alwaysFour });
  expect(checks.reduce((sum, { cost }) => sum + Math.round(100 * cost), Math.round(100 * score))).toBe(3000);
});

test("shares are whole, even, and add up", () => {
  const property = fc.property(fc.nat(100_000), fc.integer({ min: 1, max: 300 }), (total, count) => {
    const parts = share(total, new Array(count).fill(1));
    expect(parts.reduce((sum, part) => sum + part)).toBe(total);
    expect(parts.every((part) => Number.isInteger(part) && Math.abs(part - total / count) < 1)).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});

test("99.75 points are 99 where only integers go", async () => {
  const assignment = doubling(
    "rubric: [{ id: a, points: 99.75, cases: [two] }, { id: b, points: 0.25, cases: [five] }]",
  );
  const { stdout } = await gridgrade(["check", assignment, folder({ "a.js": alwaysFour }), "--format", "classroom50"]);
  const { score, tests, ...result } = JSON.parse(stdout);
  expect([score, result["max-score"], tests.reduce((sum, each) => sum + each.score, 0)]).toEqual([99, 100, 99]);
});

test.skipIf(lacks("python3"))(
  "a failing random case shows its file and lines, and the command shown repeats it",
  async () => {
    const wrong = folder({ "my program/a.py": edited(fixture("scan.py"), '"SW": (-1, -1)', '"SW": (-1, 0)') });
    const { stdout, exitCode } = await gridgrade(["check", "grid-scan", join(wrong, "my program"), "--seed", "42"]);
    expect(exitCode).toBe(1);
    const [, typed, command] = /With this grid\d\.txt:.*?\| (SW \d+ \d+ \d+).*?gridgrade (replay [^\n]*)/s.exec(stdout);
    const replay = await execa(`node ${bin} ${command}`, { shell: true, reject: false });
    expect([replay.exitCode, replay.stdout]).toEqual([1, expect.stringContaining(`«${typed}»`)]);
    const fixed = await gridgrade(["replay", "grid-scan", "test/fixtures/scan.py", command.split(" ").at(-1)]);
    expect(fixed.exitCode).toBe(0);
  },
);

test.skipIf(process.platform === "win32")("names and output stay text in every format", async () => {
  const nasty = "<script>alert(1)</script>\n::error::x\n##[error]x\n</pre>![i](http://x)";
  const program = `console.log(${JSON.stringify(nasty)})`;
  const graded = await grade(doubling(), { "=1+1/a.js": program, "<img src=x>|##[error]/a.js": program });
  const read = (file) => readFileSync(join(graded.out, file), "utf8");
  expect(parse(read("grades.csv")).map(([id]) => id)).toContain("'=1+1");
  expect(read("index.html")).not.toMatch(/<script>alert|<img/);
  expect(read("results.json")).not.toContain("##[");
  for (const format of ["markdown", "junit"]) {
    const { stdout } = await gridgrade(["export", format, join(graded.out, "results.json")]);
    expect(stdout).toContain("alert(1)");
    expect(stdout).not.toMatch(/<script|<img|##\[|^\s*::|<\/pre>!/m);
  }
  const { stdout } = await gridgrade(["check", doubling(), folder({ "a.js": program })], {
    env: { GITHUB_ACTIONS: "true" },
  });
  expect(stdout).toMatch(/^::stop-commands::(\S+)\n.*##\[error\].*\n::\1::\n$/s);
});
