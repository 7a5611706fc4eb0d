import type { Look } from "../model/assignment.js";
import { type NamedCase, sizeOf } from "../model/case.js";
import { takesIn } from "../model/checks.js";
import { withinBudget } from "./budget.js";
import { looksExplained } from "./confirm.js";
import { wasCutOff } from "./evidence.js";
import { kinOf, type Suspect, without } from "./hypothesis.js";
import type { Judgement, Sight } from "./judgement.js";
import type { Cases } from "./sampling.js";
import type { Observation } from "./subject.js";

const runsPerSearch = 30;
const runsPerProgram = 200;

/** Visible before hidden, then small before large. */
function bySize(a: NamedCase, b: NamedCase): number {
  return Number(a.hidden) - Number(b.hidden) || sizeOf(a) - sizeOf(b);
}

function smallestOf(sights: Sight[]): Sight | undefined {
  return sights.toSorted((a, b) => bySize(a.observation.kase, b.observation.kase))[0];
}

/** Looks for the smallest case that shows a failure. What it runs is only shown: it never changes a score. */
export class SmallestFailures {
  private readonly tried = new Map<NamedCase, Observation>();

  constructor(
    private readonly judgement: Judgement,
    private readonly cases: Cases,
  ) {}

  /** For failures that no mistake explains: small cases are run until one fails. */
  async unexplained(misfits: Sight[]): Promise<Sight | undefined> {
    const { hypothesis, trial } = this.judgement;
    const looks = [...new Set(misfits.map(({ look }) => look))];
    return this.improve(smallestOf(misfits), looks, {
      worthRunning: async (kase, look) => (await trial.oracle.prediction(hypothesis, kase, look)) !== undefined,
      shows: async ({ observation, look }) => !(await trial.oracle.fits(hypothesis, observation, look)),
    });
  }

  /** For a named mistake: the reference's variants say which small cases would show it, and a real run confirms one. */
  async showing(suspect: Suspect): Promise<Sight | undefined> {
    const { hypothesis, trial } = this.judgement;
    const { oracle } = trial;
    const rest = without(hypothesis, suspect);
    const looks = await looksExplained(this.judgement, rest);
    const shows = async ({ observation, look }: Sight): Promise<boolean> =>
      (await oracle.fits(hypothesis, observation, look)) &&
      !(await oracle.fits(rest, observation, look)) &&
      !(await oracle.fits([], observation, look));
    const seen: Sight[] = [];
    for (const look of looks) {
      for (const observation of trial.evidence.of(look))
        if (await shows({ look, observation })) seen.push({ look, observation });
    }
    const isTelling = async (kase: NamedCase, look: Look): Promise<boolean> => {
      const prediction = await oracle.prediction(hypothesis, kase, look);
      if (prediction === undefined || prediction === (await oracle.prediction(rest, kase, look))) return false;
      return !(await this.looksLikeKin(suspect, kase, look));
    };
    // The mistake itself teaches more than a crash that follows from it, so that is shown wherever it can be.
    const telling: Sight[] = [];
    for (const sight of seen) if (await isTelling(sight.observation.kase, sight.look)) telling.push(sight);
    if (telling.length > 0) return this.improve(smallestOf(telling), looks, { worthRunning: isTelling, shows });
    return this.improve(smallestOf(seen), looks, {
      worthRunning: async (kase, look) => (await oracle.prediction(hypothesis, kase, look)) === undefined,
      shows,
    });
  }

  /** Whether another mistake of its family would give the same answer, as several flips do on a thin grid. */
  private async looksLikeKin(suspect: Suspect, kase: NamedCase, look: Look): Promise<boolean> {
    const { hypothesis, trial } = this.judgement;
    const own = await trial.oracle.prediction(hypothesis, kase, look);
    for (const kin of kinOf(suspect, trial.mistakes)) {
      const swapped = hypothesis.map((other) => (other === suspect ? kin : other));
      if ((await trial.oracle.prediction(swapped, kase, look)) === own) return true;
    }
    return false;
  }

  private async improve(
    known: Sight | undefined,
    looks: Look[],
    test: { worthRunning(kase: NamedCase, look: Look): Promise<boolean>; shows(sight: Sight): Promise<boolean> },
  ): Promise<Sight | undefined> {
    const { evidence } = this.judgement.trial;
    if (!known || wasCutOff(known.observation) || evidence.isSlow) return known;
    const candidates = looks
      .flatMap((look) => this.cases.small(look.group).map((kase) => ({ kase, look })))
      .filter(({ kase, look }) => bySize(kase, known.observation.kase) < 0 && takesIn(look, kase))
      .sort((a, b) => bySize(a.kase, b.kase));
    const limit = Math.min(this.tried.size + runsPerSearch, runsPerProgram);
    for (const { kase, look } of candidates) {
      if (this.tried.size >= limit) break;
      if (!(await test.worthRunning(kase, look))) continue;
      const observation = this.tried.get(kase) ?? (await withinBudget(evidence.subject.observe(kase)));
      if (!observation) break;
      this.tried.set(kase, observation);
      if (await test.shows({ observation, look })) return { observation, look };
      if (wasCutOff(observation)) break;
    }
    return known;
  }
}
