import type { Sample } from "../../../3-observe/observation.js";
import { numberInText } from "../../../compare/numbers.js";
import { BuildFailure } from "../../../languages/launch.js";
import { showAnswer } from "../../../model/answers.js";
import type { Proof } from "../../../model/proof.js";
import type { Runnable } from "../../../run/invocation.js";
import type { Workbench } from "../../workbench.js";
import type { Budget } from "../budget.js";
import type { Draft } from "../draft.js";
import { stepFactors } from "../step-limit.js";
import type { Trial } from "../trial.js";
import { type Candidate, candidatesOf } from "./candidates.js";
import { Copies } from "./copies.js";
import { allowedIn } from "./limits.js";
import { type Demand, type Progress, Screen } from "./screen.js";

/** A draft with one more edit. */
export interface Step {
  draft: Draft;
  /** `right`: it passes all that it was tried on. `tested`: only a further input fails. Otherwise it is nearer. */
  reach: "right" | "tested" | "nearer";
  /** How many failed tests it passes. */
  mended: number;
}

export interface Means {
  bench: Workbench;
  budget: Budget;
  proof?: Proof;
}

interface Tried extends Progress {
  candidate: Candidate;
  program: Runnable;
}

const [casesToCalibrate, maxErrors] = [6, 3];
/** With fewer further cases than this, an edit that passes may only fit the tests. */
const leastFurtherCases = 4;
/** So many of the edits that came nearer on one test are run on the others, and so many of those are gone on from. */
const [maxMeasured, maxKept, measuredFailures] = [12, 3, 8];
const reservedShare = 0.45;
const nowhere: Progress = { passes: false, mended: 0, gain: 0 };

/** By how much the numbers of some failed runs are out, where that is a whole number. A wrong constant often is too. */
function errorsIn(failures: Sample[]): number[] {
  const numbersIn = (text = ""): number[] => text.slice(0, 1000).match(numberInText)?.map(Number) ?? [];
  const errors = failures.flatMap(({ observation: { kase, answers }, look }) => {
    const [own, right] = [numbersIn(showAnswer(answers[look.answer])), numbersIn(kase.hidden ? "" : kase.expected)];
    return own.length === right.length ? own.map((number, at) => Math.abs(number - (right[at] ?? 0))) : [];
  });
  return [...new Set(errors.filter((error) => Number.isSafeInteger(error) && error > 1))].slice(0, maxErrors);
}

function unlessRefused<T>(work: Promise<T>, otherwise: T): Promise<T> {
  return work.catch((error: unknown) => {
    if (error instanceof BuildFailure) return otherwise;
    throw error;
  });
}

/** Copies with the fewest steps under which the program itself still gets to its end. */
async function copiesThatFinish(
  { draft, judgement }: Trial,
  screen: Screen,
  demands: Demand[],
  { file }: Candidate,
  means: Means,
): Promise<{ copies: Copies; unedited: Runnable } | undefined> {
  const ended = demands
    .map(({ kase }) => kase)
    .filter((kase) => judgement.facts.evidence.about(kase)?.transcript.ending === "exited");
  // The last of them are the largest.
  const cases = ended.filter(({ start }) => start?.id === ended[0]?.start?.id).slice(-casesToCalibrate);
  for (const stepFactor of stepFactors) {
    const copies = new Copies(draft.project, means.bench, means.budget, stepFactor);
    const program = await copies.programOf(file, file.text);
    let finishes = program !== undefined;
    for (const kase of cases)
      finishes &&= (await unlessRefused(screen.observe(kase, program), undefined))?.transcript.ending === "exited";
    if (finishes && program) return { copies, unedited: program };
  }
  return undefined;
}

/** Of the same edit in many places, those that are needed. */
async function fewest(
  found: Candidate,
  copies: Copies,
  passes: (program: Runnable) => Promise<boolean>,
): Promise<Candidate> {
  const { edits } = found;
  const fewer =
    edits.length > 2 ? edits.map((edit) => ({ ...found, edits: edits.filter((other) => other !== edit) })) : [];
  for await (const [candidate, program] of copies.of(fewer))
    if (await passes(program)) return fewest(candidate, copies, passes);
  return found;
}

const byProgress = (a: Progress, b: Progress): number => b.mended - a.mended || b.gain - a.gain;

/** Runs the edits that came nearest on one test on the others too. Of equals, the likelier edit comes first. */
async function furthestOf(nearer: Tried[], screen: Screen, demands: Demand[], budget: Budget): Promise<Tried[]> {
  const nearest = new Set(nearer.toSorted(byProgress).slice(0, maxMeasured));
  const measured: Tried[] = [];
  for (const tried of nearer.filter((each) => nearest.has(each))) {
    if (budget.isSpent) break;
    measured.push({
      ...tried,
      ...(await unlessRefused(screen.progress(tried.program, demands, measuredFailures), nowhere)),
    });
  }
  return measured
    .filter(({ gain }) => gain > 0)
    .sort(byProgress)
    .slice(0, maxKept);
}

/**
 * Tries each edit of a program that runs. Those that pass everything come as they are found, and then the few that get
 * furthest. `untested` are derived inputs that it fails, if it passes every test.
 */
export async function* stepsFrom(trial: Trial, means: Means, untested: Demand[] = []): AsyncIterable<Step> {
  const { draft, judgement, failures, explanation } = trial;
  const { bench, budget, proof } = means;
  const screen = new Screen(judgement, failures, explanation.formFaults);
  const demands = [...untested, ...(await screen.demands())];
  const further = [...screen.freshDemands(), ...screen.derivedDemands(await bench.derivedCases())];
  const hasFurtherCases = further.length >= leastFurtherCases || judgement.facts.plan.exploredGroups.length > 0;
  const candidates = (await candidatesOf(draft.project, errorsIn(failures))).filter(
    allowedIn(trial, hasFurtherCases, proof?.starter),
  );
  const { copies, unedited } =
    (candidates[0] && (await copiesThatFinish(trial, screen, demands, candidates[0], means))) ?? {};
  if (!copies || !unedited) return;

  // What a student is shown must not depend on a hidden case, so those come last.
  const isSecret = untested.length === 0 && failures.every(({ observation }) => observation.kase.hidden);
  const [early, late] = [
    demands.filter(({ kase }) => isSecret || !kase.hidden),
    demands.filter(({ kase }) => !isSecret && kase.hidden),
  ];
  const meets = async (program: Runnable, some: Demand[]): Promise<boolean> =>
    (await unlessRefused(screen.progress(program, some), nowhere)).passes;
  const isRight = async (program: Runnable): Promise<boolean> =>
    (await meets(program, further)) && unlessRefused(screen.survivesSteering(program), false);
  const stepOf = async ({ candidate, mended }: Tried, reach: Step["reach"], hidden: boolean): Promise<Step> => ({
    draft: await draft.with({
      ...candidate,
      hidden: hidden || isSecret,
      untested: untested.length > 0,
      onTestsAlone: !hasFurtherCases,
    }),
    reach,
    mended,
  });

  // Where a copy with no edit passes, so would any harmless edit, and be charged as a slip.
  if ((await meets(unedited, [...early, ...late])) && (await isRight(unedited))) return;

  const queue = copies.of(candidates)[Symbol.asyncIterator]();
  let hiddenHadASay = false;
  // Once there is somewhere to go on from, some of the budget is kept for that. What it leaves goes to the other edits.
  for (const reserve of [reservedShare * budget.left, 0]) {
    const [tested, nearer]: [Tried[], Tried[]] = [[], []];
    const hasLead = (): boolean => tested.length > 0 || nearer.some(({ candidate }) => !candidate.kind.guessesValue);
    while (budget.left > (hasLead() ? reserve : 0)) {
      const { done, value } = await queue.next();
      if (done) break;
      const [candidate, program] = value;
      const tried = { ...(await unlessRefused(screen.progress(program, early), nowhere)), candidate, program };
      if (!tried.passes) {
        if (tried.gain > 0) nearer.push(tried);
      } else if (!(await isRight(program))) {
        // Where cases are steered, most copies pass the few fixed ones.
        if (tried.mended > 0) tested.push(tried);
      } else if (!(await meets(program, late))) {
        tested.unshift(tried);
        hiddenHadASay = true;
      } else {
        const passesAll = async (other: Runnable): Promise<boolean> => (await meets(other, demands)) && isRight(other);
        yield await stepOf({ ...tried, candidate: await fewest(candidate, copies, passesAll) }, "right", hiddenHadASay);
        hiddenHadASay ||= late.length > 0;
      }
    }
    for (const tried of tested.slice(0, maxKept - 1)) yield await stepOf(tried, "tested", false);
    for (const tried of await furthestOf(nearer, screen, early, budget)) yield await stepOf(tried, "nearer", false);
  }
}
