import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { doubling } from "../support/assignments.js";
import { grade, gridgrade } from "../support/command-line.js";
import { fixture, folder } from "../support/files.js";

function released() {
  const cwd = folder();
  cpSync("test/fixtures/release-af008e9", cwd, { recursive: true });
  return { cwd, out: join(cwd, "out") };
}

test("a regrade keeps the second release's decisions, and a lost journal must be given up by name", async () => {
  const at = released();
  const decisionsIn = ({ submissions }) => submissions.map(({ id, decisions }) => ({ id, decisions }));
  const { results } = await grade("assignment", "class", [], at);
  expect(decisionsIn(results)).toEqual(decisionsIn(JSON.parse(fixture("release-af008e9/out/results.json"))));

  rmSync(join(at.out, "decisions.jsonl"));
  for (const args of [
    ["grade", "assignment", "class", "--out"],
    ["export", "markdown"],
    ["review", "--no-open"],
  ]) {
    const { exitCode, stderr } = await gridgrade([...args, "out"], at);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("--give-up decisions.jsonl")]);
  }
  const copy = folder({ "results.json": readFileSync(join(at.out, "results.json")) });
  expect((await gridgrade(["export", "markdown", copy])).stdout).toContain("Doubling is not squaring");

  const { stderr, by } = await grade("assignment", "class", ["--give-up", "decisions.jsonl"], at);
  expect(stderr).toContain("Given up: decisions.jsonl");
  expect([by[11].decisions, by[15].decisions]).toMatchObject([[], [{ item: "large", points: 12 }]]);
  expect((await gridgrade(["export", "markdown", "out"], at)).exitCode).toBe(0);
});

test("a format for one student gives a member's own score, and the others the team's", async () => {
  const at = released();
  writeFileSync(join(at.out, "overrides.csv"), `${fixture("release-af008e9/out/overrides.csv")}member:15,total,33,,\n`);
  const scoreOf = async (id) =>
    JSON.parse((await gridgrade(["export", "gradescope", "out", "--only", id], at)).stdout).score;
  expect([await scoreOf("15"), await scoreOf("16")]).toEqual([33, 80]);
});

test("results that are larger than the memory allowed are graded again, printed and exported", async () => {
  const [assignment, submissions] = [doubling(), folder({ "a.js": "console.log(-1);\n" })];
  const { out, results, by } = await grade(assignment, submissions);
  for (const { example } of by.a.checks) if (example) example.actual = "-1 ".repeat(100_000);
  const others = Array.from({ length: 200 }, (_, at) => ({ ...by.a, id: `s${at}` }));
  writeFileSync(join(out, "results.json"), JSON.stringify({ ...results, submissions: others }));

  const options = { out, env: { NODE_OPTIONS: "--max-old-space-size=100" }, maxBuffer: 2 ** 30 };
  const again = await grade(assignment, submissions, ["--only", "a", "--json"], options);
  expect(again.stdout.length).toBeGreaterThan(100 * 2 ** 20);
  expect(again.stdout === readFileSync(join(out, "results.json"), "utf8")).toBe(true);
  expect(again.by.s199).toEqual(others[199]);
  expect((await gridgrade(["export", "junit", out], options)).stdout.match(/<testsuite /g)).toHaveLength(201);
});
