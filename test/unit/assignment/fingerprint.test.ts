import { expect, test } from "vitest";
import { codeFingerprint } from "../../../src/assignment/fingerprint.js";
import { template } from "../../support/assignments.js";
import { edited, folder } from "../../support/files.js";

const source = `${template}\nconst shop = [{ id: "tea", cost: 2, points: 4, message: "// cost: 6," }];\n`;
const fingerprintOf = (text, prices = "tea,2") =>
  codeFingerprint(folder({ "assignment.ts": text, "prices.csv": prices }));

test.each([
  ["cost: 20", "cost: 5", false],
  ["points: 80", "points: 70", false],
  ["cost: 2,", "cost: 3,", true],
  ["points: 4,", "points: 5,", true],
  ["cost: 6,", "cost: 7,", true],
])("changing %j to %j grades again: %s", async (before, after, regrades) => {
  expect((await fingerprintOf(edited(source, before, after))) !== (await fingerprintOf(source))).toBe(regrades);
});

test("so does a change to a data file beside the code", async () => {
  expect(await fingerprintOf(source, "tea,3")).not.toBe(await fingerprintOf(source));
});
