import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { OutputFolder } from "../../../src/7-publish/output-folder.js";
import { writeFiles } from "../../../src/files/write.js";
import { fixture, folder } from "../../support/files.js";
import { resultsWith } from "../../support/results.js";

const usual = {
  command: "grade",
  assignment: "double",
  rubricId: "one",
  seed: 1,
  items: [],
  keepsOthers: false,
};

async function publish(out, changes = {}) {
  const intent = { ...usual, ...changes };
  const owner = await OutputFolder.open(out, () => {});
  try {
    await owner.admit(intent);
    const { command, assignment, rubricId } = intent;
    await owner.publish(resultsWith([{ id: "a", score: 100 }], { command, assignment, rubricId }), intent);
  } finally {
    await owner.close();
  }
  return out;
}

test("nothing of the user's is deleted or written over", async () => {
  const own = { "notes.partial": "x", "feedback/draft.12.partial": "x", "students/mine.html": "x" };
  const out = await publish(await publish(folder(own)));
  expect(Object.keys(own).filter((path) => !existsSync(join(out, path)))).toEqual([]);
  await expect(publish(folder({ "grades.csv": "mine" }))).rejects.toThrow(/grades\.csv was not written by gridgrade/);
});

test.each([
  ["check, even for a class of one", { command: "check" }, /results of a class/],
  ["another assignment", { assignment: "triple" }, /results of double, and this is triple/],
  ["--only under another rubric", { keepsOthers: true, rubricId: "two" }, /another rubric/],
  ["--only at another seed", { keepsOthers: true, seed: 2 }, /seed 1/],
])("a class's results refuse %s, and stay as they were", async (_, changes, message) => {
  const out = await publish(folder());
  const before = readFileSync(join(out, "results.json"), "utf8");
  await expect(publish(out, changes)).rejects.toThrow(message);
  expect(readFileSync(join(out, "results.json"), "utf8")).toBe(before);
});

test("a new rubric for the whole class is taken, and so is one check after another", async () => {
  const rubricIn = (out) => JSON.parse(readFileSync(join(out, "results.json"), "utf8")).rubricId;
  for (const command of ["grade", "check"])
    expect(rubricIn(await publish(await publish(folder(), { command }), { command, rubricId: "two" }))).toBe("two");
});

test("two assignments that take one id from their folders' names are told apart", async () => {
  const out = await publish(folder(), { namedAfter: folder() });
  await expect(publish(out, { namedAfter: folder(), rubricId: "two" })).rejects.toThrow(/the assignment in/);
});

test("results from the first release are guarded too", async () => {
  const out = folder({ "results.json": fixture("release-0.1.0/out/results.json") });
  await expect(publish(out, { assignment: "boxes", command: "check" })).rejects.toThrow(/results of a class/);
  const items = [{ id: "basics", maxScore: 100 }];
  await expect(publish(out, { assignment: "boxes", keepsOthers: true, items })).rejects.toThrow(/another rubric/);
});

test("an overrides.csv that cannot be read is not taken for an empty one", async () => {
  const out = folder();
  writeFiles(out, { "overrides.csv/inside": "" });
  await expect(publish(out)).rejects.toThrow(/overrides\.csv cannot be read: EISDIR/);
});
