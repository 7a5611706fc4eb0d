import { expect, test } from "vitest";
import { Allowances } from "../../src/6-class/allowances.js";
import { lateWarnings } from "../../src/6-class/late.js";
import { loadAssignment } from "../../src/assignment/load.js";
import { proofWords } from "../../src/pipeline/proof/words.js";
import { doubling } from "../support/assignments.js";

test("costs that were not scaled down with the points get a warning", async () => {
  const wordsAt = async (points) => {
    const loaded = await loadAssignment(
      doubling(`costs: { one-slip: 15, wording: 1 }\nrubric: [{ id: t, points: ${points}, cases: ["*"] }]`),
    );
    return proofWords({ loaded, proof: { broken: [], disputed: [], turnedOff: [] } });
  };
  expect(await wordsAt(100)).toEqual([]);
  expect(await wordsAt(10)).toEqual([expect.stringMatching(/worth 10 points.*of: one-slip\./)]);
});

test("so does an extension that lifts a late mark, since no time was checked", () => {
  const policy = { percentPerDay: 10, maxPercent: 100, graceMinutes: 0, extensions: { a: "2027-02-06 23:59" } };
  const marked = ["a", "b", "c", "d"].map((id) => ({ id, student: { late: true } }));
  const allowances = [
    { id: "c", until: "2027-02-06 23:59" },
    { id: "d", extraDays: 1 },
  ];
  expect(lateWarnings(marked, policy, new Allowances({ allowances }))).toEqual(
    ["a", "c", "d"].map((id) => expect.stringContaining(`${id} is marked late and has an extension`)),
  );
});
