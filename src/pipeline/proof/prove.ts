// A tolerance or a discount is safe only where a program that skips the task gains nothing by it, and a test is sound
// only where the solution passes it. Both are tried before anybody is graded.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Plan } from "../../3-observe/plan.js";
import type { LoadedAssignment } from "../../assignment/load.js";
import { withProof } from "../../assignment/with-proof.js";
import type { Assessment } from "../../model/assessment.js";
import { checksOf } from "../../model/checks.js";
import { GraderFault, UsageError } from "../../model/errors.js";
import type { Evaluation } from "../../model/evaluation.js";
import type { Project } from "../../model/project.js";
import { nothingProved, type Proof } from "../../model/proof.js";
import { Examiner } from "../examine.js";
import { assessAlone, defaultSeed, type GraderOptions } from "../grader.js";
import { projectAt } from "../solution.js";
import type { Outputs } from "./as-given.js";
import { type Decoy, decoysFor, decoyWith, programOf, sampleOf } from "./decoys.js";
import { unsafeFindings } from "./findings.js";
import { idleTests } from "./idle-tests.js";
import { unsafeLeniencies } from "./leniencies.js";
import { printersOf } from "./printers.js";
import { type SolutionTrial, trySolution } from "./solution-trial.js";
import { starterOf, starterOutputs } from "./starter-trial.js";
import { brokenWords } from "./words.js";

export interface Proven {
  /** The assignment as it is graded. */
  loaded: LoadedAssignment;
  proof: Proof;
  solution?: SolutionTrial;
}

export interface ProofOptions extends Pick<GraderOptions, "sandbox" | "jobs" | "host" | "toolbox"> {
  /** Further paths of code that students start from. */
  starter?: string[];
}

const theStarter = "the starter";

/** The assignment's own starter, and any that a command names besides. */
export function starterPathsOf({ folder = "", settings }: LoadedAssignment, more: string[] = []): string[] {
  if (settings.starter === undefined) return more;
  const path = join(folder, settings.starter);
  if (!existsSync(path))
    throw new UsageError(
      `${join(folder, "assignment.yaml")}: starter: there is nothing at ${path}. Correct the path, which starts from that folder.`,
    );
  return [path, ...more];
}

async function startersOf(loaded: LoadedAssignment, more?: string[]): Promise<Project[]> {
  // Starter code need not be a program that the tests can start.
  const projects = starterPathsOf(loaded, more).map((path) => projectAt(path, loaded.assignment).catch(() => []));
  return (await Promise.all(projects)).flat();
}

/** An assignment's own code may throw. It then does so for each student it bears on, who is not graded and is told why. */
function unlessItThrows<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: unknown) => {
    if (error instanceof UsageError) throw error;
    return undefined;
  });
}

/** Turns off what lifts a program, until nothing does: with one finding gone, another may take its place. */
async function withoutLifts(
  written: LoadedAssignment,
  start: Proof,
  decoy: Pick<Decoy, "name" | "copies">,
  evaluate: (loaded: LoadedAssignment) => Promise<Evaluation | undefined>,
  sample?: ReadonlySet<string>,
): Promise<Proof> {
  const loaded = withProof(written, start, sample);
  const evaluation = await evaluate(loaded);
  const found = evaluation ? unsafeFindings(loaded, decoy, evaluation) : [];
  const more = found.filter(({ id }) => !loaded.unforgiven?.includes(id));
  if (more.length === 0) return start;
  return withoutLifts(written, { ...start, turnedOff: [...start.turnedOff, ...more] }, decoy, evaluate, sample);
}

async function byDecoys(
  written: LoadedAssignment,
  start: Proof,
  options: GraderOptions,
  starters: Project[],
): Promise<Proof> {
  const sound = withProof(written, start);
  const hasCode = written.reference !== undefined;
  const drawn = hasCode ? await unlessItThrows(Plan.create(sound, defaultSeed)) : undefined;
  const cases = hasCode ? [...(drawn?.classCases ?? [])] : sound.fixedCases;
  const decoys = decoysFor(cases, hasCode);
  const printed: Outputs[] = [];
  for (const starter of hasCode ? [] : starters) {
    const outputs = await starterOutputs(sound, starter, options).catch((error: unknown) => {
      if (error instanceof GraderFault) return new Map<string, string>();
      throw error;
    });
    printed.push(outputs);
    decoys.push(decoyWith(theStarter, outputs));
  }
  let proof = { ...start, turnedOff: [...start.turnedOff, ...(hasCode ? [] : unsafeLeniencies(cases, decoys))] };
  // Explaining a failure in each of hundreds of long tests would take longer than grading a program.
  const sample = hasCode
    ? undefined
    : new Set([...sampleOf(cases), ...cases.filter(({ test, steps }) => test ?? steps)].map(({ id }) => id));
  for (const decoy of decoys)
    proof = await withoutLifts(
      written,
      proof,
      decoy,
      (loaded) => {
        const evaluation = Examiner.create(loaded, defaultSeed).then((examiner) => examiner.examine(programOf(decoy)));
        return hasCode ? unlessItThrows(evaluation) : evaluation;
      },
      sample,
    );
  // Only a real run can show how the starter fares in a dialog and at the end of its input.
  const assessments: Assessment[] = [];
  for (const starter of starters)
    proof = await withoutLifts(written, proof, { name: theStarter }, async (loaded) => {
      const assessment = await assessAlone(loaded, starter, { ...options, hints: false });
      assessments.push(assessment);
      return assessment.status === "graded" ? assessment.evaluation : undefined;
    });
  return starters.length > 0 ? { ...proof, starter: starterOf(starters, assessments, printed) } : proof;
}

/** Whether any test that carries points is left. */
export function hasSoundTests({ loaded: { rubric }, proof }: Proven): boolean {
  const earning = rubric.rubric.filter(({ points }) => points > 0);
  return proof.broken.length === 0 || checksOf({ rubric: earning }).some(({ looks, weight }) => looks && weight !== 0);
}

/** Tries an assignment on its solution and its decoys. A pack has no solution, and brings what that showed. */
export async function prove(
  written: LoadedAssignment,
  { starter, sandbox, jobs, host, toolbox }: ProofOptions = {},
): Promise<Proven> {
  const options = { sandbox, jobs, host, toolbox };
  const starters = await startersOf(written, starter);
  // The built-in assignments are tried on their decoys by `verify`, once for all users.
  const isBuiltIn = written.builtIn && !written.settings.costs && !written.settings.points;
  if (isBuiltIn && starters.length === 0) return { loaded: written, proof: nothingProved };

  const brought = written.settings.solution ? nothingProved : (written.broughtProof ?? nothingProved);
  const idle = written.reference ? [] : await idleTests(written.fixedCases);
  let proof: Proof = {
    ...brought,
    broken: [...new Map([...brought.broken, ...idle].map((each) => [each.id, each])).values()],
  };
  if (written.settings.solution && written.settings.calls) proof.printers = await printersOf(written, options);
  const sound = withProof(written, proof);
  if (!hasSoundTests({ loaded: sound, proof })) return { loaded: sound, proof };

  // The decoys go first, since the solution has to pass the tests by the comparisons that are left.
  proof = await byDecoys(written, proof, options, starters);
  const solution = written.settings.solution ? await trySolution(withProof(written, proof), options) : undefined;
  if (solution) {
    const { broken, ...shown } = solution.shows;
    proof = { ...proof, ...shown, broken: [...proof.broken, ...broken] };
    if (broken.length > 0) proof = await byDecoys(written, proof, options, starters);
  }
  return { loaded: withProof(written, proof), proof, solution };
}

/** As `prove`, for grading: an assignment with no sound test is refused. */
export async function proveForGrading(written: LoadedAssignment, options?: ProofOptions): Promise<Proven> {
  const proven = await prove(written, options);
  if (hasSoundTests(proven)) return proven;
  throw new UsageError(
    `${written.name} has no test that can tell a right program from a wrong one. ${brokenWords(proven).join(" ")}`,
  );
}
