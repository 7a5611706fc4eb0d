import { join } from "node:path";
import { openDownload } from "../1-intake/download.js";
import { unpack } from "../1-intake/unpack.js";
import { parse } from "../2-parse/project.js";
import { score } from "../5-score/result.js";
import { maxScoreOf } from "../5-score/rubric.js";
import type { LoadedAssignment } from "../assignment/load.js";
import { messageOf } from "../model/errors.js";
import { inParallel } from "../model/in-parallel.js";
import { installed } from "../model/installation.js";
import { isSlip } from "../model/mend.js";
import type { Project } from "../model/project.js";
import type { Start } from "../model/start.js";
import { defaultJobs, Grader, type GraderOptions } from "../pipeline/grader.js";
import { idleShare } from "../pipeline/proof/leniencies.js";
import { solutionOf } from "../pipeline/solution.js";
import { faultsAgainst, type Label, readLabels } from "./labels.js";
import { emptySubmission } from "./solution.js";
import type { Verification } from "./verify-mistakes.js";

interface Sample {
  name: string;
  label: Label;
  project(): Promise<Project>;
}

/** Programs that do no work. They are JavaScript, since Node is the one toolchain that is sure to be here. */
function idlers({ fixedCases, reference, rubric, assignment }: LoadedAssignment): Sample[] {
  // Where every case is a check of its own, copying one case's output rightly passes that one.
  const constant = (reference && fixedCases[0]?.expected) || "The answer is 42.\n";
  const sources = {
    "an empty program": "void 0;",
    "a constant output": `process.stdout.write(${JSON.stringify(constant)});`,
    "an echo": 'require("readline").createInterface({ input: process.stdin }).on("line", (line) => console.log(line));',
  };
  const { starts } = assignment;
  const names = ["main", ...(starts?.flatMap((start) => start?.program ?? []) ?? [])];
  const label: Label = { score: [0, idleShare * maxScoreOf(rubric)] };
  const programs = Object.entries(sources).map(([name, text]) => ({
    name,
    label,
    project: () =>
      parse(
        names.map((each) => ({ path: `${each}.js`, bytes: Buffer.from(text) })),
        { starts },
      ),
  }));
  const isDriven = (start?: Start): boolean => (start?.drivers ?? start?.calls) !== undefined;
  const noCode = { name: "no code for the tests to use", label, project: () => emptySubmission(assignment) };
  return [...(starts?.every(isDriven) ? [] : programs), ...(starts?.some(isDriven) ? [noCode] : [])];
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
      parse(await unpack(deliveries.find(({ id }) => id === name)?.entries ?? []), loaded.assignment),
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
  const grader = await Grader.open(loaded, { ...options, hints: Object.keys(loaded.rubric.costs ?? {}).some(isSlip) });
  try {
    return await inParallel(
      samples,
      options.jobs ?? defaultJobs(),
      async ({ name, label, project: load }): Promise<Verification> => {
        const project = await load().catch(messageOf);
        if (typeof project === "string")
          return { program: name, scores: [], faults: label.status === "not-graded" ? [] : [project] };
        const missing = await grader.toolbox.toolchain(project.entry).then(() => undefined, messageOf);
        if (missing) return { program: name, scores: [], faults: [], skipped: missing };
        const result = score(
          { id: name, student: {}, fingerprint: "", project },
          await grader.assess(project),
          loaded.rubric,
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
