import { expect, test } from "vitest";
import { gridgrade } from "../support/command-line.js";

test.each([
  [["grade", "grid-scam", "."], /no assignment called grid-scam/],
  [["grade", "grid-scan", "no/such/folder"], /no folder or zip/],
  [["grade", "grid-scan", "LICENSE"], /neither a folder nor a zip/],
  [["grade", "grid-scan", "submissions/grid-scan", "--only", "nobody"], /no student with the id nobody/],
  [["grade", "grid-scan", "submissions/grid-scan", "--out", "LICENSE"], /cannot be written/],
  [["check", "grid-scan", "--seed", "x"], /whole number/],
  [["check", "grid-scan", "--sead", "1"], /unknown option '--sead'/],
  [["check", "src"], /holds no assignment\.yaml/],
  [["replay", "grid-scan", "test/fixtures/scan.py", "nothing"], /no case called nothing/],
  [["export", "junit", "package.json"], /not a gridgrade results file/],
  [["init", "src"], /not an empty folder/],
  [["run", "grid-exam"], /reads test\.txt/],
  [["worker", "--queue", "localhost"], /redis:\/\//],
])("%j gets one sentence and exit 2", async (args, message) => {
  const { exitCode, stdout, stderr } = await gridgrade(args, { input: "" });
  expect([exitCode, stdout, stderr.trim().split("\n")]).toEqual([2, "", [expect.stringMatching(message)]]);
});
