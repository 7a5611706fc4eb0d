import { chmodSync, cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { alwaysFour, doubler, doubling } from "../support/assignments.js";
import { gridgrade } from "../support/command-line.js";
import { edited, folder, isLinux } from "../support/files.js";
import { lacks } from "../support/tools.js";

const action = readFileSync("action.yml", "utf8");

/** Runs the action's step as a runner would, in a workspace with the student's checkout in submission/. */
async function runAction(workspace, given, more = {}) {
  const { inputs, runs } = parse(action);
  const [step] = runs.steps;
  const evaluate = (expression) => {
    const name = /inputs\.([\w-]+)/.exec(expression)?.[1];
    return name ? (given[name] ?? inputs[name].default) : resolve(".");
  };
  const temp = folder({ summary: "", output: "" });
  const runner = {
    GITHUB_ACTIONS: "true",
    RUNNER_TEMP: temp,
    GITHUB_STEP_SUMMARY: join(temp, "summary"),
    GITHUB_OUTPUT: join(temp, "output"),
  };
  const env = {
    ...runner,
    ...more,
    ...Object.fromEntries(Object.entries(step.env).map(([name, value]) => [name, evaluate(value)])),
  };
  const run = await execa("bash", ["-e", "-o", "pipefail", "-c", step.run], { cwd: workspace, env, reject: false });
  return {
    ...run,
    summary: readFileSync(runner.GITHUB_STEP_SUMMARY, "utf8"),
    output: readFileSync(runner.GITHUB_OUTPUT, "utf8"),
  };
}

describe.skipIf(!isLinux || lacks("git"))("the action's script", () => {
  async function workspaceWith(assignmentAt) {
    const program =
      'const n = Number(require("fs").readFileSync(0, "utf8"));\nif (n > 2) throw new Error("100%\\n::warning::x");\nconsole.log(4);';
    const workspace = folder({ "submission/src/a.js": program });
    await execa("git", ["init", "-q", join(workspace, "submission")]);
    cpSync(doubling(), join(workspace, assignmentAt), { recursive: true });
    return workspace;
  }

  test("the example workflow finds the assignment in the pack that it tells you to make", async () => {
    const example = readFileSync("examples/ci/github.yml", "utf8");
    const [, command] = /`gridgrade (pack .*)`/.exec(example);
    const [student, course, step] = parse(example).jobs.check.steps.map((each) => each.with);
    const workspace = folder({ [`${student.path}/a.js`]: doubler });
    const cwd = join(workspace, course.path);
    cpSync(doubling(), join(cwd, "week-3"), { recursive: true });
    writeFileSync(join(cwd, "week-3/assignment.yaml"), "format: 1\nid: week-3\n");
    await gridgrade(command.split(" "), { cwd });
    rmSync(join(cwd, "week-3"), { recursive: true });
    expect(await runAction(workspace, step)).toMatchObject({
      exitCode: 0,
      output: expect.stringContaining("score=100"),
    });
  });

  test("writes a summary, annotates the student's line, and holds the minimum score", async () => {
    const workspace = await workspaceWith("course");
    const short = await runAction(workspace, { assignment: "course", path: "submission/src" });
    expect([short.exitCode, short.summary, short.output]).toEqual([
      1,
      expect.stringContaining("50 / 100"),
      expect.stringMatching(/^score=50\n/),
    ]);
    expect(short.summary).toContain("replay course src/ five");
    expect(short.stdout).toMatch(/^::error file=src\/a\.js,line=2,title=Failed%3A Test five::.*100%25/m);
    expect((await runAction(workspace, { assignment: "course", path: "submission", "min-score": "50" })).exitCode).toBe(
      0,
    );
  });

  test("refuses an assignment from the student's checkout", async () => {
    const refused = await runAction(await workspaceWith("submission/tests"), {
      assignment: "submission/tests",
      path: "submission/src",
    });
    expect([refused.exitCode, refused.stdout]).toEqual([2, expect.stringContaining("outside the student's checkout")]);
  });

  test("refuses one through a link too, without GNU's realpath, and says that other systems are untried", async () => {
    const [workspace, tools] = [await workspaceWith("course"), folder({ realpath: "#!/bin/sh\nexit 1\n" })];
    chmodSync(join(tools, "realpath"), 0o755);
    symlinkSync("../course", join(workspace, "submission/out"));
    symlinkSync("submission/src", join(workspace, "in"));
    for (const assignment of ["submission/out", "in"]) {
      const mac = { RUNNER_OS: "macOS", PATH: `${tools}:${process.env.PATH}` };
      const { stdout } = await runAction(workspace, { assignment, path: "submission/src" }, mac);
      expect(stdout).toMatch(/^::warning::.*only on Linux.*\n::error::.*outside the student's checkout/);
    }
  });
});

test.skipIf(lacks("actionlint", "git"))(
  "actionlint accepts the example workflow together with the action",
  async () => {
    const lint = async (workflow) => {
      const cwd = folder({ "action/action.yml": action, ".github/workflows/check.yml": workflow });
      await execa("git", ["init", "-q", cwd]);
      return (await execa("actionlint", { cwd, reject: false })).stdout;
    };
    const workflow = edited(readFileSync("examples/ci/github.yml", "utf8"), "YOUR-COURSE/gridgrade@main", "./action");
    expect(await lint(workflow)).toBe("");
    expect(await lint(edited(workflow, "min-score:", "minimum:"))).toContain('input "minimum" is not defined');
  },
);

test.skipIf(lacks("actionlint"))("actionlint accepts the project's own workflow", async () => {
  const { exitCode, stdout } = await execa("actionlint", [".github/workflows/test.yml"], { reject: false });
  expect([exitCode, stdout]).toEqual([0, ""]);
});

test.skipIf(!isLinux)("the GitLab example writes its report, and still fails the job", async () => {
  const { script } = parse(readFileSync("examples/ci/gitlab.yml", "utf8")).check;
  const installed = script.filter((line) => !/git clone|set-up/.test(line)).join("\n");
  const places = { "/opt/gridgrade": resolve("."), "/tmp/results": folder(), "grid-scan": doubling() };
  const lines = Object.entries(places).reduce((text, [from, to]) => edited(text, from, to), installed);
  const cwd = folder({ "a.js": alwaysFour });
  expect((await execa("bash", ["-e", "-c", lines], { cwd, reject: false })).exitCode).toBe(1);
  expect(readFileSync(join(cwd, "gridgrade.xml"), "utf8")).toContain('tests="2" failures="1"');
});
