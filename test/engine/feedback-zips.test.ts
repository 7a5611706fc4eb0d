import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { openZip } from "../../src/1-intake/zip.js";
import { feedbackZip } from "../../src/7-publish/formats/gradebook/feedback-zip.js";
import { doubler, doubling } from "../support/assignments.js";
import { gradeInProcess } from "../support/in-process.js";

async function namesInFeedback(submissions, platform) {
  const { results } = await gradeInProcess(doubling(), submissions);
  const { entries } = await openZip(await buffer(feedbackZip(results, platform).content), "zip", 100);
  return entries.map(({ path }) => path);
}

test("Canvas's keeps both ids", async () => {
  const download = {
    "a_101_9001_x.js": doubler,
    "b_LATE_102_9002_x.js": doubler,
    "c_103_9003_x.pdf": "%PDF",
    "e_105_9005_x.js": doubler,
  };
  expect(await namesInFeedback(download, "canvas")).toEqual(
    ["a_101_9001", "b_102_9002", "c_103_9003", "e_105_9005"].map((name) => `${name}_feedback.txt`),
  );
});

test("Canvas's is plain text, and goes back under a source file and not under a PDF", async () => {
  const { results } = await gradeInProcess(doubling(), { "a_101_9001_notes.pdf": "%PDF", "a_101_9002_x.js": doubler });
  const { entries } = await openZip(await buffer(feedbackZip(results, "canvas").content), "zip", 100);
  expect(entries.map(({ path }) => path)).toEqual(["a_101_9002_feedback.txt"]);
  expect(String(await entries[0].read())).toMatch(/^\w+: 101\nScore: 100 \/ 100/);
});

test("Moodle's keeps each student's folder", async () => {
  const download = {
    "Student A_31_assignsubmission_file/a.js": doubler,
    "Student B_32_assignsubmission_file/a.pdf": "",
  };
  expect(await namesInFeedback(download, "moodle")).toContain("Student A_31_assignsubmission_file/feedback.html");
});

test("it warns of reports whose score is not final", async () => {
  const { results } = await gradeInProcess(doubling(), { "a_101_9001_x.js": doubler, "b_102_9002_x.js": doubler });
  results.submissions[0].items.push({ id: "design", title: "Design", score: 0, maxScore: 20, manual: "unmarked" });
  expect(feedbackZip(results, "canvas").warnings).toEqual([expect.stringContaining("not final: 101.")]);
});
