// What release 0.1.0 took and wrote must keep working as it is.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { grade, gridgrade } from "../support/command-line.js";
import { fixture, folder } from "../support/files.js";
import { storedResults } from "../support/results.js";
import { compileScripts } from "../support/typescript.js";

function released() {
  const cwd = folder();
  cpSync("test/fixtures/release-0.1.0", cwd, { recursive: true });
  return cwd;
}

test("its results and overrides are exported, and grading into them again changes nothing that they held", async () => {
  const cwd = released();
  const exported = await gridgrade(["export", "markdown", "out/results.json"], { cwd });
  expect(exported.stdout).toMatch(/miscounts \| 80\.5 \/ 100.*paper \| 60 \/ 100/s);

  // A symptom and a slip now explain one failure, at no cost, which takes it off the review list.
  const outline = ({ submissions }) =>
    submissions.map(({ sandbox, reason, problem, notes, signature, findings, review, ...rest }) => ({
      ...rest,
      line: problem?.line,
      findings: findings.filter(({ id, cost }) => !["output-cut-short", "one-slip"].includes(id) || cost > 0),
      review: rest.id === "miscounts" ? [] : review,
    }));
  for (const flags of [["--only", "turned"], []]) {
    const { results, stderr } = await grade("yaml", "class", flags, { cwd, out: join(cwd, "out") });
    expect(outline(results)).toMatchObject(outline(storedResults()));
    expect(stderr).not.toContain("has changed");
  }
  expect(readFileSync(join(cwd, "out/overrides.csv"), "utf8")).toBe(fixture("release-0.1.0/out/overrides.csv"));
});

test.each(["yaml", "typescript"])("its %s assignment is up to date and passes verify", async (name) => {
  const cwd = released();
  for (const args of [
    ["generate", name, "--check"],
    ["verify", name],
  ]) {
    const { exitCode, stdout } = await gridgrade(args, { cwd });
    expect(exitCode, stdout).toBe(0);
  }
});

test("its script on the API type-checks, and prints what it printed", async () => {
  const cwd = released();
  await compileScripts(cwd, ["script.mts"]);
  const { stdout } = await execa(process.execPath, ["script.mjs"], { cwd });
  expect(JSON.parse(stdout)).toEqual(JSON.parse(fixture("release-0.1.0/script-output.json")));
});
