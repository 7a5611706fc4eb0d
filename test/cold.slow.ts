import { expect, test } from "vitest";
import { grade } from "./support.js";

const outline = ({ id, score, items, findings, checks }) => ({
  id,
  score,
  items,
  findings: findings.map((finding) => [finding.id, finding.cost]),
  checks: checks.map((check) => [check.id, check.verdict]),
});

test.each(["grid-scan", "grid-exam", "daisies"])(
  "%s: fresh processes give the same results as warm runners",
  async (assignment) => {
    const [warm, cold] = await Promise.all(
      [[], ["--cold"]].map((flags) => grade(assignment, `submissions/${assignment}`, flags)),
    );
    expect([warm.exitCode, cold.results.submissions.map(outline)]).toEqual([0, warm.results.submissions.map(outline)]);
  },
);
