import { expect, test } from "vitest";
import { ciFormats } from "../../../../../src/7-publish/formats/ci/index.js";
import { resultsWith } from "../../../../support/results.js";

test("99.75 points are 99 where only integers go", () => {
  const items = [
    { id: "a", title: "a", score: 99.75, maxScore: 99.75 },
    { id: "b", title: "b", score: 0, maxScore: 0.25 },
  ];
  const { score, tests, ...result } = JSON.parse(
    ciFormats.classroom50(resultsWith([{ id: "a", score: 99.75, items }]), "."),
  );
  expect([score, result["max-score"], tests.reduce((sum, each) => sum + each.score, 0)]).toEqual([99, 100, 99]);
});
