import { unanswered } from "../model/answers.js";
import type { NamedCase } from "../model/case.js";
import { closingPauseNote, endedOnEnter } from "./allowances.js";
import { asidesNote } from "./asides.js";
import { beforeDeadline } from "./deadline.js";
import { Interpreter, type Observation } from "./observation.js";
import { Patience } from "./patience.js";
import { type OtherInput, observePlainly, type PlainWay, withLine } from "./plain-ways.js";
import type { Plan } from "./plan.js";
import { RunLog } from "./run-log.js";
import type { Run, Runnable, Way } from "./runnable.js";
import { keepingSecret } from "./secrets.js";
import { steerable } from "./steerable.js";

/** A way that has been waited for in vain this often, while the other one ended, gets only brief runs. */
const vainWaits = 2;

/** Runs one program on cases, one at a time. It takes the quick way until it has reason not to. */
export class Observer {
  private order: [PlainWay, PlainWay] = ["typed", "piped"];
  private wantsEnter = false;
  private hasAsides = false;
  private readonly patienceByStart = new Map<string, Patience>();
  private readonly waitsInVain = new Map<Way, number>();

  private constructor(
    readonly plan: Plan,
    readonly log: RunLog,
    readonly interpreter: Interpreter,
    private careful: boolean,
    readonly patience: Patience = new Patience(),
  ) {}

  /** Lets the assignment find out how the program likes to be spoken to. A careful observer takes no shortcut. */
  static async probe(plan: Plan, log: RunLog, careful: boolean): Promise<Observer> {
    const patience = new Patience();
    const probing = plan.assignment.probe?.(steerable(log.program, patience.part(), careful));
    const dialect = probing && (await beforeDeadline(Promise.resolve(probing)));
    return new Observer(plan, log, new Interpreter(plan.assignment, dialect), careful, patience);
  }

  /** Another observer of the same program, which takes no shortcut and has lost no patience. */
  carefulCopy(): Observer {
    return new Observer(this.plan, this.log, this.interpreter, true);
  }

  /** An observer of an edited copy of the program, which is spoken to in the same way. */
  of(copy: Runnable): Observer {
    return new Observer(this.plan, new RunLog(copy), this.interpreter, false);
  }

  /** Does the first run of a case ahead of its turn. Says whether the program ran into no limit. */
  async runAhead(kase: NamedCase, chosen?: Way): Promise<boolean> {
    const way = chosen ?? (this.careful ? this.order[0] : "quick");
    const input = this.wantsEnter && !chosen ? withLine(kase) : undefined;
    return !(await keepingSecret(kase, this.run(kase, way, false, input))).waste;
  }

  /** Returns nothing once all patience is spent. `quick` is an earlier run of the case that is to be confirmed. */
  async observe(kase: NamedCase, quick?: Run): Promise<Observation | undefined> {
    const { grants } = this.patienceFor(kase);
    if (grants === "none") return undefined;
    const isQuick = !this.careful && grants === "full";
    return keepingSecret(
      kase,
      isQuick ? this.observeQuickly(kase) : this.observeCarefully(kase, grants === "brief", quick),
    );
  }

  /** Steers the program through a group in which it makes up its own cases. */
  async *explore(group: string): AsyncIterable<Observation> {
    const { careful, interpreter } = this;
    const program = steerable(this.log.program, this.patience.aside(), careful);
    const confirmed = careful || !this.log.program.ways.includes("quick");
    for await (const { kase, transcript, unanswered: prompt } of this.plan.assignment.groups[group]?.explore?.(
      program,
      interpreter.dialect,
    ) ?? []) {
      const seen = interpreter.read({ ...kase, id: group, group, hidden: false }, transcript);
      const lost =
        prompt === undefined ? [] : this.plan.looksAt(seen.kase).map(({ answer }) => [answer, unanswered(prompt)]);
      yield { ...seen, answers: { ...seen.answers, ...Object.fromEntries(lost) }, confirmed };
    }
  }

  /** Whether further runs of some of its programs would mostly be spent waiting for limits. */
  get isSlow(): boolean {
    return [this.patience, ...this.patienceByStart.values()].some(({ grants }) => grants !== "full");
  }

  /** One program or driver that loops must not cost another its time. */
  private patienceFor({ start }: NamedCase): Patience {
    if (!start) return this.patience;
    const patience = this.patienceByStart.get(start.id) ?? new Patience();
    this.patienceByStart.set(start.id, patience);
    return patience;
  }

  private async observeQuickly(kase: NamedCase): Promise<Observation> {
    const run = await this.run(kase, "quick", false);
    if (!run.waste) return this.interpreter.read(kase, run);
    // Only a fresh process says whether a limit was really passed.
    this.careful = true;
    return this.observeCarefully(kase, false);
  }

  private async observeCarefully(kase: NamedCase, brief: boolean, quick?: Run): Promise<Observation> {
    const { plan, interpreter, log } = this;
    const runs: [Way, Run][] = [];
    const run = async (way: Way, other?: OtherInput): Promise<Run> => {
      const result = await this.run(kase, way, brief || (this.waitsInVain.get(way) ?? 0) >= vainWaits, other);
      runs.push([way, result]);
      return result;
    };
    const [first] = this.order;
    const isUnattended = kase.start?.drivers !== undefined && kase.input.length === 0;
    const hasOneWay = plan.assignment.play !== undefined || isUnattended || !log.program.ways.includes("piped");
    // With little patience left, a case that does not end in one way is not waited for in the other.
    const isSettled = hasOneWay || (brief && (await this.run(kase, first, true)).ending === "timed-out");
    const { observation, way } = isSettled
      ? { observation: { ...interpreter.read(kase, await run(first)), confirmed: true }, way: first }
      : await observePlainly({
          kase,
          plan,
          interpreter,
          run,
          quick,
          ways: log.program.ways,
          wantsEnter: this.wantsEnter,
          hasAsides: this.hasAsides,
          order: quick ? ["piped", "typed"] : this.order,
        });

    if (observation.transcript.waste) {
      this.patienceFor(kase).spend(runs.map(([, each]) => each));
      return { ...observation, unfinished: brief && observation.transcript.ending === "timed-out" };
    }
    this.wantsEnter ||=
      observation.note === closingPauseNote && endedOnEnter(observation.transcript, kase.input.length);
    this.hasAsides ||= observation.note === asidesNote;
    this.order = way === "typed" ? ["typed", "piped"] : ["piped", "typed"];
    // The program did end, so any waiting was for a way that does not suit it, and costs it no patience.
    for (const [other, { waste }] of runs) {
      if (waste && other !== way) this.waitsInVain.set(other, (this.waitsInVain.get(other) ?? 0) + 1);
    }
    return observation;
  }

  private async run(kase: NamedCase, way: Way, brief: boolean, other?: OtherInput): Promise<Run> {
    const script = this.interpreter.scriptOf(kase);
    const options = { way, brief, kase, hidden: kase.hidden, expectedBytes: await this.plan.key.expectedBytes(kase) };
    if (other) return this.log.run(kase, { ...script, input: other.input }, options, kase, `with ${other.name}`);
    return this.log.run(kase, script, options, typeof script.input === "string" ? kase : this.interpreter, kase.id);
  }
}
