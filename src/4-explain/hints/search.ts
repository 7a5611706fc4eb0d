import type { Sample } from "../../3-observe/observation.js";
import { shipped } from "../../languages/index.js";
import { BuildFailure } from "../../languages/launch.js";
import type { Project } from "../../model/project.js";
import { repaired } from "../../model/project.js";
import type { Runnable } from "../../run/invocation.js";
import type { Judgement } from "../judgement.js";
import type { FormFaults } from "../output/form-faults.js";
import { Budget, BudgetSpent } from "./budget.js";
import { type Candidate, withText } from "./candidates.js";
import { Copies } from "./copies.js";
import { sanitizerReport } from "./crashes.js";
import { isMended } from "./proof.js";
import { type Demand, Screen } from "./screen.js";
import type { Workbench } from "./workbench.js";

export interface Slip extends Candidate {
  /** A hidden case had a say in which edit it is. */
  hidden: boolean;
}

export interface Search {
  project: Project;
  bench: Workbench;
  judgement: Judgement;
  failures: Sample[];
  formFaults?: FormFaults;
}

/** Multiples of the usual number of steps. The first under which the program itself gets to its end is taken. */
const stepFactors = [1, 100];
const casesToCalibrate = 6;
const maxProofs = 2;
/** With fewer further cases than this, an edit that passes may only fit the tests. */
const leastFurtherCases = 4;
/** Then only the surest edits are believed, and only on so many tests with different answers. */
const leastTestsAlone = 4;

async function orFalse(trial: Promise<boolean>): Promise<boolean> {
  try {
    return await trial;
  } catch (error) {
    if (error instanceof BuildFailure) return false;
    throw error;
  }
}

async function copiesThatFinish(
  { project, bench, judgement }: Search,
  screen: Screen,
  first: Candidate,
  budget: Budget,
): Promise<Copies | undefined> {
  const { evidence } = judgement.facts;
  const ended = screen.demands
    .map(({ kase }) => kase)
    .filter((kase) => evidence.about(kase)?.transcript.ending === "exited");
  // The last of them are the largest.
  const cases = ended.filter(({ start }) => start?.id === ended[0]?.start?.id).slice(-casesToCalibrate);
  for (const stepFactor of stepFactors) {
    const copies = new Copies(project, bench, budget, stepFactor);
    const program = await copies.programOf(first.file, first.file.text);
    let finishes = program !== undefined;
    for (const kase of cases)
      finishes &&= program !== undefined && (await screen.observe(program, kase)).transcript.ending === "exited";
    if (finishes) return copies;
  }
  return undefined;
}

/** Of the same change in many places, those that are needed. */
async function fewest(
  found: Candidate,
  copies: Copies,
  passes: (program: Runnable) => Promise<boolean>,
): Promise<Candidate> {
  const { changes } = found;
  const fewer =
    changes.length > 2
      ? changes.map((change) => ({ ...found, changes: changes.filter((other) => other !== change) }))
      : [];
  for await (const [candidate, program] of copies.of(fewer))
    if (await passes(program)) return fewest(candidate, copies, passes);
  return found;
}

async function firstThatMends(search: Search, all: Candidate[]): Promise<Slip | undefined> {
  const { project, bench, judgement, failures, formFaults } = search;
  const { plan, evidence } = judgement.facts;
  const screen = await Screen.create(judgement, failures, formFaults);
  const derived = (await bench.derivedCases()).map((kase): Demand => ({ kase, looks: plan.looksAt(kase) }));
  const fresh = screen.freshDemands();
  const isGated = derived.length + fresh.length >= leastFurtherCases || plan.exploredGroups.length > 0;
  const answers = new Set([...plan.classCases].map(({ id, expected, test }) => (test ? id : expected)));
  const candidates = isGated ? all : all.filter(({ rule }) => rule.isSure && answers.size >= leastTestsAlone);
  const copies =
    candidates[0] && (await copiesThatFinish(search, screen, candidates[0], new Budget(bench.decidesPoints)));
  const firstFailure = failures.find(({ observation }) => !observation.kase.hidden) ?? failures[0];
  if (!copies || !firstFailure) return undefined;

  // What a student is shown must not depend on a hidden case, so those come last.
  let hidden = failures.every(({ observation }) => observation.kase.hidden);
  const [early, late] = [
    screen.demands.filter(({ kase }) => hidden || !kase.hidden),
    screen.demands.filter(({ kase }) => !hidden && kase.hidden),
  ];
  const passes = async (program: Runnable): Promise<boolean> => {
    const isRight =
      (await screen.meets(program, early)) &&
      (await screen.meets(program, fresh)) &&
      (await screen.meets(program, derived, true));
    if (!isRight || !(await screen.survivesSteering(program))) return false;
    const isRightInSecret = await screen.meets(program, late);
    hidden ||= !isRightInSecret;
    return isRightInSecret;
  };
  let proofs = 0;
  for await (const [found, program] of copies.of(candidates)) {
    if (!(await orFalse(passes(program)))) continue;
    const candidate = found.rule.isEverywhere ? await fewest(found, copies, (other) => orFalse(passes(other))) : found;
    const edited = withText(project, candidate.file, repaired(candidate.file.text, candidate.changes));
    // In C an edit can pass by what happens to lie outside an array.
    const isLuck =
      shipped(project.entry)?.trials.hasSanitizers &&
      (await sanitizerReport(bench.programOf(edited, "sanitized"), firstFailure.observation.kase.id, evidence));
    if (!isLuck && (await orFalse(isMended(bench.programOf(edited), judgement, formFaults))))
      return { ...candidate, hidden };
    hidden ||= late.length > 0;
    if (++proofs === maxProofs) break;
  }
  return undefined;
}

/** The first of some edits that makes every test pass, and further cases too. */
export async function findSlip(search: Search, candidates: Candidate[]): Promise<Slip | undefined> {
  try {
    return await firstThatMends(search, candidates);
  } catch (error) {
    if (error instanceof BudgetSpent || error instanceof BuildFailure) return undefined;
    throw error;
  }
}
