// A teaching assistant who meets a missing semicolon adds it, runs the program again, and takes off a few points.
import type { Observation } from "../../3-observe/observation.js";
import { shipped } from "../../languages/index.js";
import { BuildFailure } from "../../languages/launch.js";
import { maxSlips } from "../../model/mend.js";
import type { Project } from "../../model/project.js";
import type { Runnable } from "../../run/invocation.js";
import type { Explanation, Material } from "../explainer.js";
import { sanitizerReport } from "../hints/crashes.js";
import type { Draft } from "./draft.js";
import { type Demand, Screen } from "./logic/screen.js";
import { type Means, type Step, stepsFrom } from "./logic/search.js";
import { withoutOvertakenRepair } from "./needless-repair.js";
import { failsAsStarter } from "./starter.js";
import { withStepLimit } from "./step-limit.js";
import { Repairer, type Stop, stopIn } from "./syntax/search.js";
import { type Trial, trialOf } from "./trial.js";

/** Grades a program as a submission is graded, short of looking for hints. */
export type Examine = (
  program: Runnable,
  project: Project,
) => Promise<{ material: Material; explanation: Explanation }>;

/** How far the search got, where it found no mend. */
export interface Lead {
  draft: Draft;
  /** `builds`: it gets past its errors. `tested`: it passes every test, but not the derived inputs. */
  reach: "builds" | "nearer" | "tested";
}

/** What is known of a draft before it is proved. */
interface Known {
  /** Its own trial, if it has been built plainly already. */
  plain?: Trial;
  /** The trial that its edit was found from, where it has passed the derived inputs already. */
  from?: Trial;
  /** The tests chose one of its edits, so it must pass every derived input. */
  isChosen?: boolean;
}

/** So many ways to get one program to build are graded, and so many edits that seem right are built plainly. */
const [maxRivals, maxProofs] = [8, 3];
const [maxEdits, failuresOfRivals, leastMended] = [8, 3, 2];
/**
 * The compiler, and not the tests, chose an edit that gets a program to build. Derived inputs then only have to show
 * that it does the task, since a classmate who passes the same tests is not tried on them at all.
 */
const shareThatRepairsMayFail = 0.25;
const reaches: Lead["reach"][] = ["builds", "nearer", "tested"];

/** No small edit supplies what is missing, and each run of a file with a hanging unit test would wait for that one. */
function isHopeless({ kase, transcript }: Observation): boolean {
  return transcript.notStarted === true || (kase.test !== undefined && transcript.ending === "timed-out");
}

const faultsIn = ({ explanation }: Trial): number =>
  explanation.checks.filter(({ verdict }) => verdict !== "passed").length;

async function isNearer(program: Runnable, { judgement, failures, explanation }: Trial): Promise<boolean> {
  const screen = new Screen(judgement, failures, explanation.formFaults);
  const { passes, gain } = await screen.progress(program, await screen.demands(), failuresOfRivals);
  return passes || gain > 0;
}

/** The search for one submission's mend. Each method returns the trial that proves one, if it finds that. */
export class Mender {
  lead?: Lead;
  private readonly repairer: Repairer;
  private proofsLeft = maxProofs;

  constructor(
    private readonly project: Project,
    private readonly means: Means,
    private readonly examine: Examine,
  ) {
    this.repairer = new Repairer(project, means.bench, means.proof);
  }

  /** From a program that does not build, or stops on a name. */
  async fromStop(draft: Draft, stop: Stop): Promise<Trial | undefined> {
    let [best, proof, rivals]: [Trial | undefined, Trial | undefined, number] = [undefined, undefined, 0];
    for await (const { draft: built, program, ends, isAmbiguous } of this.repairer.repairs(draft, stop)) {
      this.keep({ draft: built, reach: "builds" });
      if (built.count() > maxSlips || rivals++ === maxRivals || this.means.budget.isSpent) break;
      if (best && !best.isRight && !(await isNearer(program, best))) continue;
      const isPlain = ends && !best;
      const trial = await this.grade(built, isPlain ? undefined : await withStepLimit(built));
      if (trial?.isRight && (!proof || faultsIn(trial) < faultsIn(proof)))
        proof = (await this.prove(built, { plain: isPlain ? trial : undefined })) ?? proof;
      if (!best?.isRight) best = trial ?? best;
      // A fault of form may be the doing of a quotation mark that we put in the wrong place.
      if (!isAmbiguous || (proof && faultsIn(proof) === 0)) break;
    }
    if (proof) return proof;
    if (best && this.lead?.reach === "builds") this.lead = { draft: best.draft, reach: "builds" };
    const edited = best && (await this.from(best));
    const shorter = edited && (await withoutOvertakenRepair(edited.draft, this.project));
    return (shorter && (await this.prove(shorter, { isChosen: true }))) ?? edited;
  }

  /** From a program that has been graded, and is not proved right. */
  async from(trial: Trial): Promise<Trial | undefined> {
    const { draft, judgement } = trial;
    if (this.means.budget.isSpent) return undefined;
    const stop = trial.isRight ? undefined : stopIn(judgement.facts.evidence, draft.project);
    if (!stop) return this.fromFailures(trial);
    // A variable that is set in some runs and not in others is more likely the sign of a slip than the slip itself.
    if (stop.isOccasional) return (await this.fromFailures(trial)) ?? this.fromStop(draft, stop);
    const before = this.repairer.found;
    return (
      (await this.fromStop(draft, stop)) ?? (this.repairer.found === before ? this.fromFailures(trial) : undefined)
    );
  }

  private async fromFailures(trial: Trial): Promise<Trial | undefined> {
    const { judgement, failures, explanation } = trial;
    const { evidence } = judgement.facts;
    const starter = this.means.proof?.starter;
    if (explanation.unanswered !== undefined || evidence.all().some(isHopeless)) return undefined;
    if (failures.some(({ observation }) => failsAsStarter(observation, starter))) return undefined;
    const untested = trial.isRight ? await this.failedDerived(trial, 1) : [];
    if (failures.length + untested.length === 0) return undefined;
    for await (const step of stepsFrom(trial, this.means, untested)) {
      const found = await this.take(step, trial);
      if (found || this.proofsLeft <= 0) return found;
    }
    return undefined;
  }

  private async take({ draft, reach, mended }: Step, from: Trial): Promise<Trial | undefined> {
    const proof = reach === "right" && (await this.prove(draft, { from }));
    if (proof) return proof;
    // Short of a proof, a second edit or a small gain is too often chance to be shown.
    const failed = new Set(from.failures.map(({ observation }) => observation)).size;
    const isTelling = draft.count("one-slip") === 1 && mended >= Math.max(leastMended, failed / 2);
    if (reach !== "right" && isTelling) this.keep({ draft, reach });
    const edits = draft.steps.filter(({ finding }) => finding === "one-slip").length;
    const trial =
      this.means.budget.isSpent || edits >= maxEdits ? undefined : await this.grade(draft, await withStepLimit(draft));
    if (!trial?.isRight) return trial && this.from(trial);
    if (reach === "right") return undefined;
    return (await this.failedDerived(trial, 1)).length === 0 ? this.prove(draft, { from }) : this.from(trial);
  }

  /** Builds a draft plainly and grades it whole. */
  private async prove(
    draft: Draft,
    { plain, from, isChosen = draft.count("one-slip") > 0 }: Known,
  ): Promise<Trial | undefined> {
    if (from && (this.proofsLeft-- <= 0 || (await this.isLuck(draft, from)))) return undefined;
    const trial = plain ?? (await this.grade(draft));
    if (!trial?.isRight || trial.explanation.held !== undefined) return undefined;
    if (from) return trial;
    const allowed = isChosen ? 0 : Math.floor(shareThatRepairsMayFail * (await this.means.bench.derivedCases()).length);
    return (await this.failedDerived(trial, allowed + 1)).length <= allowed ? trial : undefined;
  }

  /** In C an edit can pass by what happens to lie outside an array. */
  private async isLuck({ project }: Draft, { failures, judgement }: Trial): Promise<boolean> {
    const [failure] = failures;
    if (!failure || !shipped(project.entry)?.trials.hasSanitizers) return false;
    const sanitized = this.means.bench.programOf(project, "sanitized");
    return (await sanitizerReport(sanitized, failure.observation.kase.id, judgement.facts.evidence)) !== undefined;
  }

  /** Up to so many derived inputs that a program fails. */
  private async failedDerived({ judgement, failures, explanation }: Trial, most: number): Promise<Demand[]> {
    const screen = new Screen(judgement, failures, explanation.formFaults);
    const failed: Demand[] = [];
    for (const demand of screen.derivedDemands(await this.means.bench.derivedCases())) {
      const observation = await judgement.facts.evidence.observer.observe(demand.kase);
      const distance = observation ? await screen.distance(observation, demand) : 1;
      if (distance > 0 && failed.push({ ...demand, distance }) >= most) break;
    }
    return failed;
  }

  /** `limited` is a copy that counts its steps, for a draft that may loop. Nothing comes of a draft that does not build. */
  private async grade(draft: Draft, limited?: Project): Promise<Trial | undefined> {
    const { bench, budget } = this.means;
    const trials = shipped(draft.project.entry)?.trials ?? draft.lastFile?.language.trials;
    const program = limited ? bench.programOf(limited, "repair") : bench.programOf(draft.project);
    try {
      const { material, explanation } = await this.examine(
        limited && trials ? budget.charging(program, trials) : program,
        draft.project,
      );
      return await trialOf(draft, material, explanation);
    } catch (error) {
      if (error instanceof BuildFailure) return undefined;
      throw error;
    }
  }

  private keep(lead: Lead): void {
    if (!this.lead || reaches.indexOf(lead.reach) > reaches.indexOf(this.lead.reach)) this.lead = lead;
  }
}
