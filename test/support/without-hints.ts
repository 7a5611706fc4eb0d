// Grades with real compilers and sandboxes, but leaves out work that a test of running does not look at.

import { setFlagsFromString } from "node:v8";
import { vi } from "vitest";
import { loadAssignment } from "../../src/assignment/load.js";
import { gradeLoadedClass } from "../../src/pipeline/grade-class.js";
import { folder } from "./files.js";
import { byId } from "./results.js";

// The sources would not know the classes of an assignment from dist/.
vi.mock("../../src/assignment/code.js", async (original) => ({
  ...(await original()),
  importBuiltIn: async (id) => (await import(`../../reference/${id}/assignment.ts`)).default,
}));

// As in the command: optimising the parsers takes longer than all the parsing.
setFlagsFromString("--liftoff-only");

async function graded(loaded, submissions, options) {
  const out = folder();
  const path = typeof submissions === "string" ? submissions : folder(submissions);
  const { results } = await gradeLoadedClass(loaded, path, { ...options, out, hints: false });
  return { out, results, by: byId(results) };
}

export async function gradeWithoutHints(assignment, submissions, options = {}) {
  return graded(await loadAssignment(assignment), submissions, options);
}

/** Every check still has its fixed cases, and one random case from each of its groups. */
export async function gradeOnFewCases(assignment, submissions, options = {}) {
  const loaded = await loadAssignment(assignment);
  const groups = Object.entries(loaded.assignment.groups).map(([id, group]) => [id, { ...group, count: 1 }]);
  const thinned = { ...loaded.assignment, groups: Object.fromEntries(groups) };
  return graded({ ...loaded, assignment: thinned }, submissions, options);
}
