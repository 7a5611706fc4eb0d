import { expect, test } from "vitest";
import { loadAssignment } from "../../../src/assignment/load.js";
import { writeFiles } from "../../../src/files/write.js";
import { doubling } from "../../support/assignments.js";

test.each([
  ["absent", /libraries\.python\[0\]: there is nothing at/],
  [".", /holds no case and no solution/],
  ["..", /holds no case and no solution/],
  ["cases/two", /holds no case and no solution/],
  ["key", /holds no case and no solution/],
])("a library at %j is refused", async (path, message) => {
  const assignment = doubling(`solution: key/s.py\nlibraries: { python: ["${path}"] }`, { "key/s.py": "" });
  await expect(loadAssignment(assignment)).rejects.toThrow(message);
});

test("a changed library grades again, and leaves the rubric the same", async () => {
  const assignment = doubling("libraries: { python: [vendor] }", { "vendor/a/b.py": "" });
  const before = await loadAssignment(assignment);
  writeFiles(assignment, { "vendor/a/b.py": "x = 1" });
  const after = await loadAssignment(assignment);
  expect([after.fingerprint === before.fingerprint, after.rubricId === before.rubricId]).toEqual([false, true]);
});
