import { describe, expect, test } from "vitest";
import { faultsAgainst, readLabels } from "../src/authoring/labels.js";
import { grade, gridgrade, lacks } from "./support.js";

const compilers = { python: "python3", java: "javac", c: "gcc", cpp: "g++" };

describe.each(["grid-scan", "grid-exam", "daisies"])("%s", (assignment) => {
  test("every example gets the result that it should", async () => {
    const warm = await grade(assignment, `submissions/${assignment}`);
    const labels = readLabels(`submissions/${assignment}`);
    expect(Object.keys(warm.by).sort()).toEqual(Object.keys(labels).sort());
    for (const [id, label] of Object.entries(labels)) {
      const compiler = compilers[warm.by[id].language];
      if (!compiler || !lacks(compiler)) expect(faultsAgainst(label, warm.by[id]), id).toEqual([]);
    }
  });

  test("the fixed cases' expected output is up to date", async () => {
    expect((await gridgrade(["generate", assignment, "--check"])).exitCode).toBe(0);
  });
});
