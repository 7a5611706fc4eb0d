import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { zipOf } from "../../src/files/zip.js";
import { doubler, doubling } from "../support/assignments.js";
import { check, grade, gridgrade } from "../support/command-line.js";
import { folder } from "../support/files.js";
import { lacks } from "../support/tools.js";

const commands = `commands:
  perl: { files: "*.pl", run: [perl, "{main}"] }
  rust: { files: "*.rs", build: [rustc, -o, program, "{main}"], run: [./program] }
`;
const inPerl = 'print 2 * <STDIN>, "\\n";\n';
const inRust = (value) => `fn main() {
  let mut line = String::new();
  std::io::stdin().read_line(&mut line).unwrap();
  let n: i32 = line.trim().parse().unwrap();
  println!("{}", ${value});
}`;
const outcomesOf = ({ submissions }) =>
  Object.fromEntries(submissions.map(({ id, status, score }) => [id, status === "graded" ? score : status]));

describe.skipIf(lacks("perl", "rustc"))("a language that is given by its commands", () => {
  test("is graded beside the shipped ones", async () => {
    const { results, by, out } = await grade(doubling(`${commands}starter: start.pl`, { "start.pl": "<STDIN>;" }), {
      "node.js": doubler,
      "odd-name/-e $(x) 'y\".pl": inPerl,
      "status.pl": `${inPerl}warn "bye"; exit 3;`,
      "dies.pl": 'die "no luck";',
      "loops.pl": "1 while 1;",
      "zipped/work.zip": await zipOf({ "double.pl": inPerl }),
      "zipped/notes.txt": "",
      "modules/src/main (1).rs": `mod twice;\n${inRust("twice::of(n)")}`,
      "modules/src/twice.rs": "pub fn of(n: i32) -> i32 { 2 * n }",
      "panics.rs": inRust("vec![0, 2, 4][n as usize]"),
      "typo.rs": inRust("2 * m"),
    });
    expect(outcomesOf(results)).toEqual({
      ...{ node: 100, "odd-name": 100, status: 100, zipped: 100, modules: 100 },
      ...{ dies: 0, loops: 0, panics: 50, typo: "build-failed" },
    });
    expect([by.dies.language, by.modules.language]).toEqual(["perl", "rust"]);
    const report = (id) => readFileSync(join(out, "feedback", `${id}.txt`), "utf8");
    expect(report("dies")).toContain("no luck at dies.pl line 1");
    expect([by.dies.findings, by.dies.checks[0].verdict]).toEqual([[], "crashed"]);
    expect(report("panics")).toContain("index out of bounds");
    expect(report("typo")).toContain("cannot find value `m`");
  });

  test("costs a student nothing where its tools are missing or do not work in the sandbox", async () => {
    const tools = folder({ "bin/needy": '#!/bin/sh\ncat "$(dirname "$0")/../secret" && exec perl "$@"', secret: "" });
    chmodSync(join(tools, "bin/needy"), 0o755);
    const assignment = doubling(`commands:
  absent: { files: "*.a1", run: [no-such-tool, "{main}"] }
  interpreted: { files: "*.a2", run: ["${tools}/bin/needy", "{main}"] }
  compiled: { files: "*.a3", build: ["${tools}/bin/needy", -c, "{main}"], run: [perl, "{main}"] }
  misnamed: { files: "*.a4", build: [perl, -c, "{main}"], run: [./program] }
  unlinked: { files: "*.rs", build: [rustc, -Clinker=no-such-linker, "{main}"], run: [./e] }
`);
    const programs = { "a.a1": inPerl, "b.a2": inPerl, "c.a3": inPerl, "d.a4": inPerl, "e.rs": inRust("4") };
    const { results, by, out } = await grade(assignment, programs);
    expect(Object.values(outcomesOf(results))).toEqual(Array(5).fill("not-graded"));
    expect(by.a.reason).toContain("no-such-tool");
    expect((await grade(assignment, programs, [], { out })).stdout).toContain("Ran 5 of 5");
  });

  test("follows no link that a build leaves", async () => {
    const secret = join(folder({ secret: "4\n" }), "secret");
    const assignment = doubling(
      `commands: { sh: { files: "*.sh", build: [sh, "{main}"], run: [sh, -c, "cat answer; true"] } }`,
    );
    const script = `ln -s ${secret} answer`;
    expect(await check(assignment, { "main.sh": script })).toMatchObject({ score: 0 });
  });

  test("wins over a shipped language, and leaves rules about the source to a person", async () => {
    const assignment = doubling(`commands: { python: { files: "*.py", run: [perl, "{main}"] } }
rubric: [{ id: tests, points: 80, cases: ["*"] }, { id: form, points: 20, requires: [loops] }]`);
    const { by } = await grade(assignment, { "ada.py": inPerl });
    expect(by.ada).toMatchObject({ score: 100, held: expect.stringContaining("cannot be checked") });
  });

  test("can be that of the solution, and goes into a pack", async () => {
    const assignment = doubling(`${commands}solution: solution.pl\nlanguages: [perl]`, {
      "solution.pl": inPerl,
      "cases/seven/stdin.txt": "7\n",
    });
    const pack = join(folder(), "pack");
    for (const args of [["generate"], ["verify"], ["pack", "--for", "student", "--out", pack]]) {
      const { exitCode, stdout, stderr } = await gridgrade([args[0], assignment, ...args.slice(1)]);
      expect(exitCode, stdout + stderr).toBe(0);
    }
    expect(readFileSync(join(assignment, "cases/seven/stdout.txt"), "utf8")).toBe("14\n");
    expect(await check(join(pack, "assignment"), { "a.pl": inPerl })).toMatchObject({ score: 100 });
  });
});
