import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { assignmentOf, doubler, doubling } from "../support/assignments.js";
import { bin, check, grade, gridgrade } from "../support/command-line.js";
import { folder, isLinux, isRoot } from "../support/files.js";
import { lacks, pathOf, withOnly } from "../support/tools.js";

/** A class whose one program leaves a file behind if it is run. */
function telltale() {
  const places = folder();
  chmodSync(places, 0o777);
  const mark = join(places, "ran");
  const submissions = folder({ "a.js": `require("fs").writeFileSync(${JSON.stringify(mark)}, "");\n${doubler}` });
  return { submissions, ran: () => existsSync(mark) };
}

const refusal = /No program was run\..*To get one.*--sandbox none/s;

describe("where nothing can confine", () => {
  test("grade, suggest with a class and worker refuse before any program runs", async () => {
    const { submissions, ran } = telltale();
    const assignment = doubling("solution: solution.js", { "solution.js": doubler });
    for (const args of [
      ["grade", assignment, submissions, "--out", folder()],
      ["suggest", assignment, submissions],
      ["worker", "--queue", "redis://127.0.0.1:0"],
    ]) {
      const { exitCode, stdout, stderr } = await gridgrade(args, { ...withOnly(), input: "y\n" });
      expect([exitCode, stdout, stderr, ran()], args[0]).toEqual([3, "", expect.stringMatching(refusal), false]);
    }
    const { by, stderr } = await grade(assignment, submissions, ["--sandbox", "none"], withOnly());
    expect([by.a.score, ran(), stderr]).toEqual([100, true, expect.stringContaining("run unconfined")]);
  });

  test("so does the API", async () => {
    const { submissions, ran } = telltale();
    const script = `const { grade } = await import("${pathToFileURL("dist/index.js")}"); await grade(...process.argv.slice(1));`;
    const args = ["--input-type=module", "-e", script, doubling(), submissions];
    const { stderr } = await execa(process.execPath, args, { ...withOnly(), reject: false });
    expect([stderr, ran()]).toEqual([expect.stringMatching(refusal), false]);
  });

  test.skipIf(!isLinux || lacks("script")).each([
    ["y", 0, true],
    ["", 3, false],
  ])("grade asks at a terminal, and is told %j", async (answer, status, runs) => {
    const { submissions, ran } = telltale();
    const command = `${process.execPath} ${bin} grade ${doubling()} ${submissions} --out ${folder()}`;
    const options = { env: { ...withOnly().env, SHELL: "/bin/sh" }, input: `${answer}\n`, reject: false };
    const { exitCode, stdout } = await execa(pathOf("script"), ["-qec", command, "/dev/null"], options);
    expect([exitCode, stdout, ran()]).toEqual([status, expect.stringContaining("unconfined? [y/N]"), runs]);
  });

  test("one's own program and solution run, unless a sandbox is required", async () => {
    const assignment = doubling("solution: solution.js", { "solution.js": doubler });
    expect(await check(assignment, { "a.js": doubler }, [], withOnly())).toMatchObject({ score: 100, sandbox: "none" });
    expect((await gridgrade(["verify", assignment], withOnly())).exitCode).toBe(0);
    const refused = await gridgrade(
      ["check", assignment, folder({ "a.js": doubler }), "--sandbox", "require"],
      withOnly(),
    );
    expect([refused.exitCode, refused.stderr]).toEqual([3, expect.stringContaining("--sandbox require")]);
    expect((await gridgrade(["doctor", "--sandbox"], withOnly())).exitCode).toBe(1);
  });

  test.skipIf(!isLinux)("npm start grades the examples, and nothing that was put among them", async () => {
    const cwd = folder({ "submissions/daisies/expected.json": '{ "submissions": { "example": { "score": 0 } } }' });
    writeFileSync(join(cwd, "submissions/daisies/example.js"), "");
    symlinkSync(resolve("dist"), join(cwd, "dist"));
    const start = () =>
      execa(process.execPath, [resolve("scripts/grade-examples.mjs")], { ...withOnly(), cwd, reject: false });
    expect((await start()).exitCode).toBe(0);
    expect(JSON.parse(readFileSync(join(cwd, "reports/daisies/results.json"), "utf8")).sandbox).toBe("none");
    const { submissions, ran } = telltale();
    cpSync(submissions, join(cwd, "submissions/daisies/stranger"), { recursive: true });
    const { exitCode, stderr } = await start();
    expect([exitCode, stderr, ran()]).toEqual([1, expect.stringMatching(refusal), false]);
  });
});

describe.skipIf(!isLinux || !isRoot)("as root with only another user to run programs as", () => {
  test("a class is refused by default", async () => {
    const { submissions, ran } = telltale();
    const { stderr } = await gridgrade(["grade", doubling(), submissions, "--out", folder()], withOnly("setpriv"));
    expect([stderr, ran()]).toEqual([expect.stringMatching(refusal), false]);
  });

  test("--sandbox user runs a class only once the expected output is closed to that user", async () => {
    const [assignment, closed] = [assignmentOf({ one: ["", "EACCES\n"] }), folder()];
    const expected = JSON.stringify(join(assignment, "cases/one/stdout.txt"));
    const [submissions, out] = [join(closed, "class"), join(closed, "out")];
    mkdirSync(submissions);
    writeFileSync(
      join(submissions, "spy.js"),
      `try { require("fs").readFileSync(${expected}); } catch (error) { console.log(error.code); }`,
    );
    chmodSync(closed, 0o700);
    const refused = await gridgrade(["grade", assignment, submissions, "--out", out, "--sandbox", "user"]);
    expect([refused.exitCode, refused.stderr]).toEqual([3, expect.stringContaining(`could read ${assignment}.`)]);
    chmodSync(assignment, 0o700);
    const { results, by } = await grade(assignment, submissions, ["--sandbox", "user"], { out });
    expect([results.sandbox, by.spy.score]).toEqual(["user", 100]);
  });
});
