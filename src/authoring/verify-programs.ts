import { join } from "node:path";
import type { LoadedAssignment } from "../assignment/load.js";
import { defaultJobs, Grader, type GraderOptions } from "../batch/grader.js";
import { mapLimited } from "../batch/pipeline.js";
import { resultOf } from "../batch/result.js";
import { openDownload } from "../intake/download.js";
import { projectOf } from "../intake/project.js";
import { unpack } from "../intake/unpack.js";
import { messageOf } from "../model/errors.js";
import { installed } from "../model/installation.js";
import type { Project } from "../model/submission.js";
import { maxScoreOf } from "../score/rubric.js";
import { solutionOf } from "./generate.js";
import { faultsAgainst, type Label, readLabels } from "./labels.js";
import type { Verification } from "./verify-mistakes.js";

interface Sample {
  name: string;
  label: Label;
  project(): Promise<Project>;
}

const idleShare = 0.1;

/** Programs that do no work. They are JavaScript, since Node is the one toolchain that is sure to be here. */
function idlers({ fixedCases, hasReference, rubric }: LoadedAssignment): Sample[] {
  // Where every case is a check of its own, copying one case's output rightly passes that one.
  const constant = (hasReference && fixedCases[0]?.expected) || "The answer is 42.\n";
  const sources = {
    "an empty program": "void 0;",
    "a constant output": `process.stdout.write(${JSON.stringify(constant)});`,
    "an echo": 'require("readline").createInterface({ input: process.stdin }).on("line", (line) => console.log(line));',
  };
  return Object.entries(sources).map(([name, text]) => ({
    name,
    label: { score: [0, idleShare * maxScoreOf(rubric)] },
    project: async () => projectOf([{ path: "main.js", bytes: Buffer.from(text) }], {}),
  }));
}

async function examples(loaded: LoadedAssignment): Promise<Sample[]> {
  // A built-in assignment's examples are labelled for its own points, so they say nothing of a changed one.
  const folder = loaded.folder ? join(loaded.folder, "submissions") : installed("submissions", loaded.name);
  const labels = readLabels(folder);
  const { deliveries } = labels ? await openDownload(folder) : { deliveries: [] };
  return Object.entries(labels ?? {}).map(([name, label]) => ({
    name,
    label,
    project: async () =>
      projectOf(await unpack(deliveries.find(({ id }) => id === name)?.entries ?? []), loaded.assignment),
  }));
}

/** Builds and runs real programs whose results are known. */
export async function verifyPrograms(loaded: LoadedAssignment, options: GraderOptions): Promise<Verification[]> {
  const solution: Sample = {
    name: "the solution",
    label: { score: maxScoreOf(loaded.rubric) },
    project: () => solutionOf(loaded),
  };
  const samples = [...(loaded.settings.solution ? [solution] : []), ...(await examples(loaded)), ...idlers(loaded)];
  const grader = await Grader.open(loaded, options);
  try {
    return await mapLimited(
      samples,
      options.jobs ?? defaultJobs(),
      async ({ name, label, project: load }): Promise<Verification> => {
        const project = await load().catch(messageOf);
        if (typeof project === "string")
          return { program: name, scores: [], faults: label.status === "not-graded" ? [] : [project] };
        const missing = await grader.toolbox.toolchain(project.language).then(() => undefined, messageOf);
        if (missing) return { program: name, scores: [], faults: [], skipped: missing };
        const result = resultOf(
          { id: name, student: {}, fingerprint: "", project },
          await grader.assess(project),
          loaded,
        );
        return {
          program: name,
          scores: result.score === null ? [] : [result.score],
          faults: faultsAgainst(label, result),
        };
      },
    );
  } finally {
    await grader.close();
  }
}
