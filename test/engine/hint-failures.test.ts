import { expect, test } from "vitest";
import { loadAssignment } from "../../src/assignment/load.js";
import { Examiner } from "../../src/pipeline/examine.js";
import { doubling } from "../support/assignments.js";
import { projectOf } from "../support/projects.js";

/** Examines a program that is right in one case of two, on a bench that does not work. */
async function examined(yaml, decidesPoints = false) {
  const broken = () => Promise.reject(new Error("no room for 5"));
  const bench = { decidesPoints, derivedCases: broken, warnings: broken, programOf: () => broken };
  const program = async () => ({ turns: [{ printed: "4\n" }], ending: "exited", stderr: "" });
  const examiner = await Examiner.create(await loadAssignment(doubling(yaml)), 1);
  return examiner.examine(program, { bench, project: await projectOf({ "a.py": "print(4)" }) });
}

test("a failure in the search for hints is told once as ours, and changes no verdict", async () => {
  const { notes, lacksHints, checks } = await examined("");
  expect([notes, lacksHints]).toEqual([[expect.stringMatching(/^gridgrade itself failed.*no room for 5/)], true]);
  expect(checks.filter(({ id }) => id === "two")).toMatchObject([{ verdict: "passed" }]);
});

test("its words are kept back where they could quote a hidden case", async () => {
  expect((await examined("hidden: [five]")).notes).toEqual([expect.stringMatching(/^gridgrade itself failed\D+$/)]);
});

test("where points depend on the search, there is no grade", async () => {
  await expect(examined("", true)).rejects.toThrow("no room");
});
