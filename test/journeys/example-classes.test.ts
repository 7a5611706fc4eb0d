import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { faultsAgainst, readLabels } from "../../src/authoring/labels.js";
import { readTree, under } from "../../src/files/read.js";
import { grade } from "../support/command-line.js";
import { everyLanguage } from "../support/languages.js";
import { ownPrograms } from "../support/sandboxes.js";
import { lacks } from "../support/tools.js";
import { gradeOnFewCases, gradeWithoutHints } from "../support/without-hints.js";

const outline = ({ id, score, items, findings, checks }) => ({
  id,
  score,
  items,
  findings: findings.flatMap((finding) => (finding.id === "one-slip" ? [] : [[finding.id, finding.cost]])),
  checks: checks.map((check) => [check.id, check.verdict]),
});

/** The wrong programs, and the right ones of a language that has no wrong one. */
function worthRunningCold(all) {
  const hasWrongOne = (language) => all.some((other) => other.language === language && other.score < 100);
  return all.filter(({ language, score }) => score < 100 || !hasWrongOne(language));
}

// Daisies has few cases as it is.
describe.each([
  ["grid-scan", gradeOnFewCases],
  ["grid-exam", gradeOnFewCases],
  ["daisies", gradeWithoutHints],
])("%s", (assignment, gradeAgain) => {
  const submissions = `submissions/${assignment}`;
  let warm: Awaited<ReturnType<typeof grade>>;
  beforeAll(async () => {
    warm = await grade(assignment, submissions, ownPrograms);
  });

  test("every example gets the result that it should", () => {
    const labels = readLabels(submissions);
    expect(Object.keys(warm.by).sort()).toEqual(Object.keys(labels).sort());
    for (const [id, label] of Object.entries(labels)) {
      const needs = everyLanguage.find((language) => language.id === warm.by[id].language)?.needs ?? [];
      if (!lacks(...needs)) expect(faultsAgainst(label, warm.by[id]), id).toEqual([]);
    }
  });

  test("fresh processes give the same results as supervisors", async () => {
    const chosen = worthRunningCold(warm.results.submissions);
    const files = Object.assign({}, ...chosen.map(({ id }) => under(id, readTree(join(submissions, id)))));
    const cold = await gradeAgain(assignment, files, { cold: true });
    expect([warm.exitCode, cold.results.submissions.map(outline)]).toEqual([0, chosen.map(outline)]);
  });
});
