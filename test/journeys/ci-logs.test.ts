import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../src/files/write.js";
import { assignmentOf, template } from "../support/assignments.js";
import { gridgrade } from "../support/command-line.js";
import { folder } from "../support/files.js";

// The last line is wrapped in a report, so that a command would start the next one.
const nasty = `::error::a\n  ::warning file=x::b\rc\r::error::d ##[error]e\n${"::error::".repeat(30)}`;
const program = `console.log(${JSON.stringify(nasty)}); console.error(${JSON.stringify(nasty)});`;
const commandsIn = (log) => log.split(/[\r\n]/).filter((line) => /^\s*::|##\[/.test(line));
// As in a container that a workflow starts.
const options = { all: true, env: { GITHUB_ACTIONS: undefined, CI: undefined } };

test("what a program prints or throws is a command in no output", async () => {
  const assignment = assignmentOf({ one: ["", "4\n"] });
  const [out, submission] = [folder(), folder({ "a.js": `${program} throw new Error(${JSON.stringify(nasty)});` })];
  const formats = ["junit", "markdown", "gradescope", "classroom50-release"];
  for (const args of [
    ["replay", assignment, submission, "one"],
    ["check", assignment, submission, "--out", out],
    ["check", assignment, submission, "--json"],
    ...formats.map((format) => ["export", format, out]),
  ]) {
    const { all } = await gridgrade(args, options);
    expect([commandsIn(all), all], args.join(" ")).toEqual([[], expect.stringContaining("warning file=x")]);
  }
  const { stdout } = await gridgrade(["export", "github-annotations", out], options);
  for (const line of stdout.trimEnd().split(/[\r\n]/))
    expect(line).toMatch(/^::\w+ (file=a\.js,line=1,)?title=(?!.*##\[)/);
});

test("nor is what a solution or a reference prints in run", async () => {
  const solved = assignmentOf({ one: ["", "4\n"] }, "solution: solution.js", { "solution.js": program });
  const coded = join(folder(), "coded");
  await gridgrade(["init", coded]);
  const source = template.replace(
    /(async )?reference\b.*\{\n/,
    (start) => `${start}io.print(${JSON.stringify(nasty)});`,
  );
  writeFiles(coded, { "assignment.ts": source });
  for (const assignment of [solved, coded]) {
    const { all } = await gridgrade(["run", assignment], { ...options, input: "" });
    expect([commandsIn(all), all]).toEqual([[], expect.stringContaining("::error::a")]);
  }
});
