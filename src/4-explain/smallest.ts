import { beforeDeadline } from "../3-observe/deadline.js";
import type { Evidence } from "../3-observe/evidence.js";
import type { Sample } from "../3-observe/observation.js";
import { type Observation, wasCutOff } from "../3-observe/observation.js";
import type { Look } from "../model/assignment.js";
import { type NamedCase, sizeOf } from "../model/case.js";
import { takesIn } from "../model/checks.js";
import { kinOf, type MistakeForm, without } from "./hypothesis.js";
import type { Judgement } from "./judgement.js";

const runsPerSearch = 30;
const runsPerProgram = 200;
const cutsPerProgram = 80;

type Wish = (kase: NamedCase, look: Look) => Promise<boolean>;
type Test = (sample: Sample) => Promise<boolean>;

/** Visible before hidden, then small before large. */
function bySize(a: NamedCase, b: NamedCase): number {
  return Number(a.hidden) - Number(b.hidden) || sizeOf(a) - sizeOf(b);
}

function smallestOf(samples: Sample[]): Sample | undefined {
  return samples.toSorted((a, b) => bySize(a.observation.kase, b.observation.kase))[0];
}

/** Looks for the smallest case that shows a failure. What it runs is only shown: it never changes a score. */
export class SmallestFailures {
  private readonly tried = new Map<NamedCase, Observation>();
  private cutsTried = 0;

  constructor(private readonly evidence: Evidence) {}

  /** For failures that no mistake explains: small cases are run until one fails, and that one is cut down. */
  async unexplained({ hypothesis, facts: { oracle } }: Judgement, failures: Sample[]): Promise<Sample | undefined> {
    const looks = [...new Set(failures.map(({ look }) => look))];
    const shows = async ({ observation, look }: Sample): Promise<boolean> =>
      !(await oracle.fits(hypothesis, observation, look)) && !(await oracle.fits([], observation, look));
    const found = await this.best(failures, looks, shows, [
      async (kase, look) => !(await oracle.changes(hypothesis, kase, look)),
      async (kase, look) => (await oracle.prediction(hypothesis, kase, look)) !== undefined,
    ]);
    return found && this.cutDown(found, shows, (observation, look) => oracle.fits(hypothesis, observation, look));
  }

  /** For a named mistake: the reference's variants say which small cases would show it, and a real run confirms one. */
  async showing(judgement: Judgement, form: MistakeForm): Promise<Sample | undefined> {
    const { hypothesis, facts } = judgement;
    const { oracle } = facts;
    const rest = without(hypothesis, form);
    const isTelling: Wish = async (kase, look) => {
      const prediction = await oracle.prediction(hypothesis, kase, look);
      if (prediction === undefined || prediction === (await oracle.prediction(rest, kase, look))) return false;
      return !(await this.looksLikeKin(judgement, form, kase, look));
    };
    // The mistake alone teaches more than two at once, and either teaches more than a crash that follows from it.
    return this.best(
      await judgement.samplesOf(form),
      await judgement.looksExplained(rest),
      (sample) => judgement.shows(form, sample),
      [
        async (kase, look) => !(await oracle.changes(rest, kase, look)) && isTelling(kase, look),
        isTelling,
        async (kase, look) => (await oracle.prediction(hypothesis, kase, look)) === undefined,
      ],
    );
  }

  /** The smallest sample that has the first wish which any of them has. */
  private async best(seen: Sample[], looks: Look[], shows: Test, wishes: Wish[]): Promise<Sample | undefined> {
    for (const wish of wishes) {
      const good: Sample[] = [];
      for (const sample of seen) if (await wish(sample.observation.kase, sample.look)) good.push(sample);
      if (good.length > 0) return this.improve(smallestOf(good), looks, { worthRunning: wish, shows });
    }
    return smallestOf(seen);
  }

  /** A smaller case must end in the same way and get nothing else wrong, or it may be showing another fault. */
  private async cutDown(
    sample: Sample,
    shows: Test,
    isRight: (observation: Observation, look: Look) => Promise<boolean>,
  ): Promise<Sample> {
    const { observer } = this.evidence;
    const { look, observation: whole } = sample;
    const isAlike = async (observation: Observation): Promise<boolean> => {
      for (const other of observer.plan.looksAt(whole.kase))
        if (!(await isRight(observation, other)) && (await isRight(whole, other))) return false;
      return observation.transcript.ending === whole.transcript.ending && shows({ observation, look });
    };
    let smallest = whole;
    const cuts = wasCutOff(whole) ? [] : observer.plan.cases.shrunk(whole.kase);
    for (
      let kase = cuts.shift();
      kase && this.cutsTried < cutsPerProgram && !this.evidence.isSlow;
      kase = cuts.shift()
    ) {
      this.cutsTried += 1;
      const observation = await beforeDeadline(observer.observe(kase));
      if (!observation || wasCutOff(observation)) break;
      if (!(await isAlike(observation))) continue;
      smallest = observation;
      cuts.splice(0, cuts.length, ...observer.plan.cases.shrunk(kase));
    }
    return { observation: smallest, look };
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
    known: Sample | undefined,
    looks: Look[],
    test: { worthRunning: Wish; shows: Test },
  ): Promise<Sample | undefined> {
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
