import type { Observation } from "../../3-observe/observation.js";
import type { Observer } from "../../3-observe/observer.js";
import type { NamedCase } from "../../model/case.js";
import { groupBy } from "../../model/group-by.js";
import type { Authors } from "./authors.js";
import { numberFormat } from "./forms/number-format.js";
import type { Rule } from "./learn.js";
import { type Mended, Mending } from "./mending.js";
import { hasOneRightText, type Output, textsOf } from "./outputs.js";

/** Drivers are too many and too small to learn from one by one, so they count as one program. */
const programOf = ({ start }: NamedCase): string | undefined => start?.program;

/** The faults of form of a whole submission, which are learnt for each of its programs. */
export class FormFaults {
  private constructor(
    private readonly mendings: Map<string | undefined, Mending>,
    private readonly observer: Observer,
  ) {}

  /** `taken` are the ids to which the assignment gives a meaning of its own. */
  static learn(outputs: Output[], observer: Observer, authors: Authors, taken: string[]): FormFaults {
    const { unforgiven = [] } = observer.plan.key.suite;
    const comparable = outputs.filter(({ observation }) => hasOneRightText(observation.kase));
    const mendings = [...groupBy(comparable, ({ observation }) => programOf(observation.kase))]
      .map(([program, own]) => [program, Mending.learn(own, authors, unforgiven)] as const)
      .filter(([, mending]) => mending !== Mending.none && !mending.rules.some(({ form }) => taken.includes(form.id)));
    return new FormFaults(new Map(mendings), observer);
  }

  get rules(): Rule[] {
    return [...this.mendings.values()].flatMap(({ rules }) => rules);
  }

  /** The findings that they may be. */
  get ids(): string[] {
    return [...this.rules.map(({ form }) => form.id), ...(this.mendings.size > 0 ? [numberFormat.id] : [])];
  }

  mend(output: Omit<Output, "fails">): Mended | undefined {
    return this.mendingFor(output.observation)?.mend(output);
  }

  /** Whether a run, of this program or of an edited copy, is right in everything but these faults. */
  async excuses(observation: Observation): Promise<boolean> {
    const { plan, interpreter } = this.observer;
    const { kase, transcript } = observation;
    if (!this.mendingFor(observation)?.mend(await textsOf(observation, plan.key)).isRight) return false;
    const { turns } = (await plan.key.observe(kase)).transcript;
    return (await plan.faultsOf(interpreter.read(kase, { ...transcript, turns }))).length === 0;
  }

  private mendingFor({ kase, transcript }: Observation): Mending | undefined {
    return transcript.ending === "exited" && hasOneRightText(kase) ? this.mendings.get(programOf(kase)) : undefined;
  }
}
