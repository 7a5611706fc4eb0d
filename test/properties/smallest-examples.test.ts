import { expect, test } from "vitest";
import { orientations } from "../../src/compare/orientation.js";
import { bench } from "../support/in-process.js";

const exam = await bench("grid-exam");

test.each(["y-from-top", "xy-swapped", "count-off-by-one", "square-only", "negative-wrap", "edge-off-by-one"])(
  "%s is shown on a grid of at most 6 cells",
  async (id) => {
    for (const seed of [1, 2, 3]) {
      const { having, specimens } = await bench("grid-scan", seed);
      const [finding] = (await having(specimens[id])).findings;
      expect(finding.id).toBe(id);
      expect(Object.values(finding.example.files).join("").replace(/\s/g, "").length).toBeLessThanOrEqual(6);
    }
  },
);

test.each(orientations)("$id is shown on a grid that tells it from the other flips", async ({ id }) => {
  const { expected, actual } = (await exam.having(exam.specimens[id])).findings[0].example.difference;
  expect(
    orientations.filter(({ apply }) => apply(expected).join("|") === actual.join("|")).map((flip) => flip.id),
  ).toEqual([id]);
});
