import { beforeAll, describe, expect, test } from "vitest";
import { faultsAgainst, readLabels } from "../../src/authoring/labels.js";
import { grade } from "../support/command-line.js";
import { everyLanguage } from "../support/languages.js";
import { lacks } from "../support/tools.js";

const outline = ({ id, score, items, findings, checks }) => ({
  id,
  score,
  items,
  findings: findings.map((finding) => [finding.id, finding.cost]),
  checks: checks.map((check) => [check.id, check.verdict]),
});

describe.each(["grid-scan", "grid-exam", "daisies"])("%s", (assignment) => {
  const submissions = `submissions/${assignment}`;
  let warm: Awaited<ReturnType<typeof grade>>;
  beforeAll(async () => {
    warm = await grade(assignment, submissions);
  });

  test("every example gets the result that it should", () => {
    const labels = readLabels(submissions);
    expect(Object.keys(warm.by).sort()).toEqual(Object.keys(labels).sort());
    for (const [id, label] of Object.entries(labels)) {
      const needs = everyLanguage.find((language) => language.id === warm.by[id].language)?.needs ?? [];
      if (!lacks(...needs)) expect(faultsAgainst(label, warm.by[id]), id).toEqual([]);
    }
  });

  test("fresh processes give the same results as warm runners", { timeout: 600_000 }, async () => {
    const cold = await grade(assignment, submissions, ["--cold"]);
    expect([warm.exitCode, cold.results.submissions.map(outline)]).toEqual([0, warm.results.submissions.map(outline)]);
  });
});
