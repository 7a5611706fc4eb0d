import fc from "fast-check";
import { expect, test } from "vitest";
import { scoreMend } from "../../../src/5-score/mend.js";
import { sumOfPoints } from "../../../src/model/points.js";

const ids = ["a", "b", "c", "d", "e", "f"];
const rubricOf = (points) =>
  [ids.slice(0, 2), ids.slice(2)].map((some, at) => ({
    id: `item${at}`,
    title: "",
    points: points[at],
    checks: some.map((id) => ({ id, title: id })),
  }));
const failing = (failed) => ({
  checks: ids.map((id) => ({ id, verdict: failed.includes(id) ? "wrong-output" : "passed" })),
  findings: [],
});
const mendable = (failed, ...findings) => ({
  slips: findings.map((finding) => ({ finding, title: finding, diff: [] })),
  handedIn: failing(failed),
  mended: failing([]),
});

test("each slip is charged once, and the tests still show as failed", () => {
  const costs = { "syntax-slip": 10, "one-slip": 15 };
  const scored = scoreMend({ rubric: rubricOf([20, 80]), costs }, mendable(ids, "syntax-slip", "one-slip"));
  expect(scored).toMatchObject({
    score: 75,
    mend: { before: 0, after: 75, counts: true },
    findings: [{ cost: 10 }, { cost: 15 }],
  });
  expect(scored.checks.filter(({ verdict }) => verdict === "passed")).toEqual([]);
});

test("without a cost for each of its slips a mend is an offer, at the usual share of the points", () => {
  const scoring = { rubric: rubricOf([10, 40]), costs: { "one-slip": 1 } };
  const both = mendable(ids, "syntax-slip", "one-slip");
  expect(scoreMend(scoring, both)).toMatchObject({ score: 0, mend: { before: 0, after: 44, counts: false } });
  expect(scoreMend(scoring, both, true).score).toBe(44);
  expect(scoreMend(scoring, mendable(ids, "one-slip"), false).score).toBe(0);
});

test("a mend never lowers a score, and the items and costs always add up", () => {
  const slips = fc.array(fc.constantFrom("syntax-slip", "one-slip"), { minLength: 1, maxLength: 3 });
  const prices = fc.tuple(fc.nat(60), fc.nat(60), fc.integer({ min: 1, max: 70 }), fc.integer({ min: 1, max: 70 }));
  fc.assert(
    fc.property(fc.subarray(ids, { minLength: 1 }), slips, prices, (failed, findings, [syntax, other, ...points]) => {
      const scoring = { rubric: rubricOf(points), costs: { "syntax-slip": syntax, "one-slip": other } };
      const { score, mend, items, checks, findings: charged } = scoreMend(scoring, mendable(failed, ...findings));
      expect(score).toBe(mend.after);
      expect(score).toBeGreaterThanOrEqual(mend.before);
      expect(sumOfPoints(items.map((item) => item.score))).toBe(score);
      expect(sumOfPoints([score, ...[...checks, ...charged].map(({ cost }) => cost)])).toBe(sumOfPoints(points));
    }),
    { seed: 1 },
  );
});
