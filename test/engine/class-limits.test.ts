import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadAssignment } from "../../src/assignment/load.js";
import { gradeDownload } from "../../src/pipeline/grade-class.js";
import { assignmentOf } from "../support/assignments.js";
import { folder } from "../support/files.js";

test.each([
  [10_001, 2, /10001 submissions, and the limit is 10000\./],
  [5001, 79, /the limit is 5000 for an assignment with 80 checks/],
])("%i submissions with %i tests are refused before anything is read or written", async (size, tests, message) => {
  const cases = Array.from({ length: tests }, (_, n) => [`n${n}`, [`${n}\n`, `${2 * n}\n`]]);
  const loaded = await loadAssignment(assignmentOf(Object.fromEntries(cases)));
  const deliveries = Array.from({ length: size }, (_, at) => ({ id: `s${at}`, student: {}, entries: [] }));
  const out = join(folder(), "out");
  const download = { platform: "folder", deliveries, ignored: [], close: () => {} };
  await expect(gradeDownload(loaded, download, { out })).rejects.toThrow(message);
  expect(existsSync(out)).toBe(false);
});
