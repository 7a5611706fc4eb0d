import { expect, test } from "vitest";
import { loadAssignment } from "../../src/assignment/load.js";
import { Examiner } from "../../src/pipeline/examine.js";

test("a seed always gives the same cases, and a case's id gives the case", async () => {
  const loaded = await loadAssignment("grid-scan");
  const [first, again, other] = await Promise.all(
    [1, 1, 2].map(async (seed) => (await Examiner.create(loaded, seed)).plan),
  );
  const cases = first.cases.forClass("east-inside");
  expect(again.cases.forClass("east-inside")).toEqual(cases);
  expect(other.cases.forClass("east-inside").at(-1).files).not.toEqual(cases.at(-1).files);
  expect(other.cases.byId(cases.at(-1).id)).toEqual(cases.at(-1));
});
