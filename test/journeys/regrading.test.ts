import { chmodSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { writeFiles } from "../../src/files/write.js";
import { alwaysFour, doubler, doubling, template } from "../support/assignments.js";
import { bin, grade, start, until } from "../support/command-line.js";
import { folder, isLinux, isRoot } from "../support/files.js";
import { scoresOf } from "../support/results.js";
import { lacks } from "../support/tools.js";

const ran = ({ stdout }) => Number(/Ran (\d+) of/.exec(stdout)[1]);
const rubric = (first, second) =>
  `rubric: [{ id: a, points: ${first}, cases: [two] }, { id: b, points: ${second}, cases: [five] }]`;
const classOf = (count) =>
  folder(
    Object.fromEntries(
      Array.from({ length: count }, (_, n) => [`s${n}.js`, `// ${n}\n${n % 2 ? doubler : alwaysFour}`]),
    ),
  );

test("a second grade reruns only what changed, and new points rerun nothing", async () => {
  const [assignment, submissions, out] = [doubling(rubric(50, 50)), classOf(2), folder()];
  const again = (...flags) => grade(assignment, submissions, flags, { out });
  expect([ran(await again()), ran(await again()), ran(await again("--no-cache"))]).toEqual([2, 0, 2]);

  writeFiles(assignment, { "assignment.yaml": `format: 1\nid: double\n${rubric(80, 20)}` });
  const repriced = await again();
  expect([ran(repriced), repriced.stdout]).toEqual([0, expect.stringContaining("s0: 50 -> 80")]);

  writeFiles(submissions, { "s0.js": doubler });
  expect(ran(await again())).toBe(1);
  writeFiles(assignment, { "cases/five/stdout.txt": "11\n" });
  expect([ran(await again()), ran(await again("--seed", "2"))]).toEqual([2, 2]);
});

test("a new cost beside an assignment.ts reruns nothing either", async () => {
  const source = template.replaceAll("1) },", "1), count: 2 },").replace("-99) },", "-99), count: 2 },");
  const program =
    'for (const row of require("fs").readFileSync(0, "utf8").trim().split("\\n").slice(1)) console.log(row.split(" ").slice(0, -1).reduce((a, b) => a + +b, 0));';
  const [assignment, submissions, out] = [folder({ "assignment.ts": source }), folder({ "a.js": program }), folder()];
  expect(scoresOf(await grade(assignment, submissions, [], { out }))).toEqual({ a: 80 });
  writeFiles(assignment, { "assignment.yaml": "costs: { skips-last-column: 5 }" });
  const repriced = await grade(assignment, submissions, [], { out });
  expect([ran(repriced), scoresOf(repriced)]).toEqual([0, { a: 95 }]);
});

test.skipIf(!isLinux || lacks("gcc"))("another toolchain reruns its submissions", async () => {
  const tools = folder({ gcc: '#!/bin/sh\n[ "$1" = --version ] && echo "gcc 99" || exec /usr/bin/gcc "$@"\n' });
  chmodSync(join(tools, "gcc"), 0o755);
  const [assignment, submissions, out] = [doubling(), folder({ "a.c": "int main() {}", "b.js": doubler }), folder()];
  await grade(assignment, submissions, [], { out });
  expect(ran(await grade(assignment, submissions, [], { out, env: { PATH: `${tools}:${process.env.PATH}` } }))).toBe(1);
});

test("--only regrades one student and keeps the rest", async () => {
  const [assignment, submissions, out] = [doubling(), classOf(3), folder()];
  await grade(assignment, submissions, [], { out });
  writeFiles(submissions, { "s0.js": doubler, "s2.js": doubler });
  expect(scoresOf(await grade(assignment, submissions, ["--only", "s2"], { out }))).toEqual({
    s0: 50,
    s1: 100,
    s2: 100,
  });
});

test("after kill -9 it goes on where it stopped, and two runs at once agree", async () => {
  const [assignment, submissions, out] = [doubling(), classOf(10), folder()];
  const killed = start(["grade", assignment, submissions, "--out", out, "--jobs", "1"]);
  await until(() => killed.output.includes("Graded 2 of"));
  killed.child.kill("SIGKILL");
  await killed.ended;
  const [first, second, fresh] = await Promise.all(
    [{ out }, { out }, {}].map((options) => grade(assignment, submissions, [], options)),
  );
  expect(ran(first) + ran(second)).toBeLessThanOrEqual(8);
  expect([first.results, second.results]).toEqual([fresh.results, fresh.results]);
});

test.skipIf(!isLinux || !isRoot || lacks("bwrap"))("a full disk is said plainly, and loses nothing", async () => {
  const [assignment, submissions, out, kept] = [doubling(), classOf(6), folder(), folder()];
  const script = '"$0" "$1" grade "$2" "$3" --out "$4" --sandbox none; echo "exit $?"; cp -r "$4/." "$5"';
  const smallDisk = ["--dev-bind", "/", "/", "--size", "20480", "--tmpfs", out];
  const { stdout, stderr } = await execa("bwrap", [
    ...smallDisk,
    "sh",
    "-c",
    script,
    process.execPath,
    bin,
    assignment,
    submissions,
    out,
    kept,
  ]);
  expect([stdout, stderr]).toEqual(["exit 3", expect.stringContaining("The disk is full")]);
  const resumed = await grade(assignment, submissions, ["--sandbox", "none"], { out: kept });
  expect(ran(resumed)).toBeLessThan(6);
  expect(Object.values(scoresOf(resumed))).toEqual([50, 100, 50, 100, 50, 100]);
});

test("a damaged cache entry is run again, and a student who has left loses their pages", async () => {
  const [assignment, submissions, out] = [doubling(), classOf(2), folder()];
  await grade(assignment, submissions, [], { out });
  for (const name of readdirSync(join(out, ".gridgrade"))) writeFileSync(join(out, ".gridgrade", name), '{"status":');
  rmSync(join(submissions, "s0.js"));
  const again = await grade(assignment, submissions, [], { out });
  expect([ran(again), scoresOf(again), readdirSync(join(out, "students"))]).toEqual([1, { s1: 100 }, ["s1.html"]]);
  expect(again.stdout).toContain("s0: 50 -> no longer in the class");
});
