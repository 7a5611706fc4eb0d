import { expect, test } from "vitest";
import { notGraded } from "../../../src/pipeline/assessor.js";

test("a write of our own to a full disk is said in plain words, as our fault", () => {
  const error = Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" });
  expect(notGraded(error, "the grader failed")).toEqual({
    status: "not-graded",
    graderFault: true,
    reason: "The grader failed: the disk is full. Free some space, and grade again.",
  });
});
