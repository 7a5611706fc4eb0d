import { loadAssignment } from "../../src/assignment/load.js";
import { Grader } from "../../src/pipeline/grader.js";
import { inputOf } from "../../src/run/invocation.js";
import { doubling } from "./assignments.js";
import { projectOf } from "./projects.js";

/**
 * Lends out a grader's means to build programs, and to run them with no judging and no second try. A run is `piped`,
 * `typed`, or `trial`: typed to a build whose results are not confirmed, so that a reused runtime shows as it is.
 */
export async function withGrader(use, { yaml = "", ...options } = {}) {
  const grader = await Grader.open(await loadAssignment(doubling(yaml)), options);
  const runsOf = async (files, input, kinds) => {
    const project = await projectOf(files);
    return grader.withProgram(project, async (program, { bench }) => {
      const [runs, trial] = [[], bench.programOf(project, "trial")];
      for (const kind of kinds) {
        const invocation = { files: {}, input: input.kind ? input : inputOf(input, kind === "piped" ? kind : "typed") };
        runs.push(await (kind === "trial" ? trial : program)(invocation));
      }
      return runs;
    });
  };
  try {
    return await use(runsOf, grader);
  } finally {
    await grader.close();
  }
}
