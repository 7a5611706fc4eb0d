import type { Witness } from "../3-observe/confirm.js";
import { beforeDeadline } from "../3-observe/deadline.js";
import type { Evidence } from "../3-observe/evidence.js";
import { type Observation, wasCutOff } from "../3-observe/observation.js";
import type { Look } from "../model/assignment.js";
import { type NamedCase, sizeOf } from "../model/case.js";
import { takesIn } from "../model/checks.js";
import { kinOf, type MistakeForm, without } from "./hypothesis.js";
import type { Judgement } from "./judgement.js";

const runsPerSearch = 30;
const runsPerProgram = 200;

/** Visible before hidden, then small before large. */
function bySize(a: NamedCase, b: NamedCase): number {
  return Number(a.hidden) - Number(b.hidden) || sizeOf(a) - sizeOf(b);
}

function smallestOf(witnesses: Witness[]): Witness | undefined {
  return witnesses.toSorted((a, b) => bySize(a.observation.kase, b.observation.kase))[0];
}

/** Looks for the smallest case that shows a failure. What it runs is only shown: it never changes a score. */
export class SmallestFailures {
  private readonly tried = new Map<NamedCase, Observation>();

  constructor(private readonly evidence: Evidence) {}

  /** For failures that no mistake explains: small cases are run until one fails. */
  async unexplained(judgement: Judgement, misfits: Witness[]): Promise<Witness | undefined> {
    const { hypothesis, facts } = judgement;
    const looks = [...new Set(misfits.map(({ look }) => look))];
    return this.improve(smallestOf(misfits), looks, {
      worthRunning: async (kase, look) => (await facts.oracle.prediction(hypothesis, kase, look)) !== undefined,
      shows: async ({ observation, look }) => !(await facts.oracle.fits(hypothesis, observation, look)),
    });
  }

  /** For a named mistake: the reference's variants say which small cases would show it, and a real run confirms one. */
  async showing(judgement: Judgement, form: MistakeForm): Promise<Witness | undefined> {
    const { hypothesis, facts } = judgement;
    const { oracle } = facts;
    const rest = without(hypothesis, form);
    const looks = await judgement.looksExplained(rest);
    const shows = async ({ observation, look }: Witness): Promise<boolean> =>
      (await oracle.fits(hypothesis, observation, look)) &&
      !(await oracle.fits(rest, observation, look)) &&
      !(await oracle.fits([], observation, look));
    const seen: Witness[] = [];
    for (const look of looks) {
      for (const observation of facts.evidence.of(look))
        if (!observation.unfinished && (await shows({ look, observation }))) seen.push({ look, observation });
    }
    const isTelling = async (kase: NamedCase, look: Look): Promise<boolean> => {
      const prediction = await oracle.prediction(hypothesis, kase, look);
      if (prediction === undefined || prediction === (await oracle.prediction(rest, kase, look))) return false;
      return !(await this.looksLikeKin(judgement, form, kase, look));
    };
    // The mistake itself teaches more than a crash that follows from it, so that is shown wherever it can be.
    const telling: Witness[] = [];
    for (const witness of seen) if (await isTelling(witness.observation.kase, witness.look)) telling.push(witness);
    if (telling.length > 0) return this.improve(smallestOf(telling), looks, { worthRunning: isTelling, shows });
    return this.improve(smallestOf(seen), looks, {
      worthRunning: async (kase, look) => (await oracle.prediction(hypothesis, kase, look)) === undefined,
      shows,
    });
  }

  /** Whether another mistake of its family would give the same answer, as several flips do on a thin grid. */
  private async looksLikeKin(judgement: Judgement, form: MistakeForm, kase: NamedCase, look: Look): Promise<boolean> {
    const { hypothesis, facts } = judgement;
    const own = await facts.oracle.prediction(hypothesis, kase, look);
    for (const kin of kinOf(form, facts.plan.assignment.mistakes ?? [])) {
      const swapped = hypothesis.map((other) => (other === form ? kin : other));
      if ((await facts.oracle.prediction(swapped, kase, look)) === own) return true;
    }
    return false;
  }

  private async improve(
    known: Witness | undefined,
    looks: Look[],
    test: { worthRunning(kase: NamedCase, look: Look): Promise<boolean>; shows(witness: Witness): Promise<boolean> },
  ): Promise<Witness | undefined> {
    const { evidence } = this;
    if (!known || wasCutOff(known.observation) || evidence.isSlow) return known;
    const candidates = looks
      .flatMap((look) => evidence.observer.plan.cases.small(look.group).map((kase) => ({ kase, look })))
      .filter(({ kase, look }) => bySize(kase, known.observation.kase) < 0 && takesIn(look, kase))
      .sort((a, b) => bySize(a.kase, b.kase));
    const limit = Math.min(this.tried.size + runsPerSearch, runsPerProgram);
    for (const { kase, look } of candidates) {
      if (this.tried.size >= limit) break;
      if (!(await test.worthRunning(kase, look))) continue;
      const observation = this.tried.get(kase) ?? (await beforeDeadline(evidence.observer.observe(kase)));
      if (!observation || observation.unfinished) break;
      this.tried.set(kase, observation);
      if (await test.shows({ observation, look })) return { observation, look };
      if (wasCutOff(observation)) break;
    }
    return known;
  }
}
