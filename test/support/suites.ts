// Imports suites with real frameworks.

import { join } from "node:path";
import { expect } from "vitest";
import { loadAssignment } from "../../src/assignment/load.js";
import { publicAssignment } from "../../src/pack/public-assignment.js";
import { withoutSolutions } from "../../src/pack/solutions.js";
import { gridgrade } from "./command-line.js";
import { folder } from "./files.js";

export function tryInit(tests, { solution, flags = [], env } = {}) {
  const assignment = join(folder(), "new");
  const args = [
    "init",
    assignment,
    "--from-tests",
    folder(tests),
    ...(solution ? ["--solution", folder(solution)] : []),
  ];
  return gridgrade([...args, ...flags], { env }).then((run) => ({
    ...run,
    assignment,
    said: (run.stdout + run.stderr).replace(/\s+/g, " "),
  }));
}

export async function init(tests, options) {
  const run = await tryInit(tests, options);
  expect(run.exitCode, run.said).toBe(0);
  return { ...run, loaded: await loadAssignment(run.assignment) };
}

export const packOf = async (loaded) => (await publicAssignment(withoutSolutions(loaded).safe, 1, false)).files;

/** One letter for each check: passed, wrong, crashed or timed out. */
export const verdictsOf = ({ checks, reason }) =>
  checks
    .map(({ verdict }) => verdict[0])
    .sort()
    .join("") || reason;
