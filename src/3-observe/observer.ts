import { BuildFailure } from "../languages/launch.js";
import { unanswered } from "../model/answers.js";
import type { NamedCase } from "../model/case.js";
import { codeOf, GraderFault } from "../model/errors.js";
import type { Program } from "../model/transcript.js";
import { behaveAlike, type FixedKind, type Input, inputOf, type Runnable, type RunResult } from "../run/invocation.js";
import { endedOnEnter } from "./allowances.js";
import { bestAttempt, type Habits } from "./attempts.js";
import { beforeDeadline, OutOfTime } from "./deadline.js";
import { Interpreter, type Observation } from "./observation.js";
import type { Plan } from "./plan.js";
import { leastTimeShare, TimeBudget } from "./time-budget.js";

/** A kind of input that has been waited for in vain this often, while the other one ended, gets only brief runs. */
const vainWaits = 2;

/** The program as an assignment's `probe` and `explore` get it, which decide for themselves what to run. */
function steered(program: Runnable, budget: TimeBudget): Program {
  return {
    async play({ input, ...script }) {
      const { timeShare } = budget;
      if (timeShare === 0) return { turns: [{ printed: "" }], ending: "timed-out", stderr: "" };
      const result = await program({ ...script, input: inputOf(input), timeShare });
      budget.spend([result]);
      return result;
    },
  };
}

/** The student is shown why they were not graded, and the words of an unforeseen error may quote a hidden case. */
function withoutSecrets(error: unknown, kase: NamedCase): unknown {
  const isForeseen = error instanceof GraderFault || error instanceof BuildFailure || error instanceof OutOfTime;
  if (isForeseen || !kase.hidden) return error;
  const cause = codeOf(error) === "ENOSPC" ? "the temporary disk is full" : "gridgrade replay shows the instructor why";
  return new GraderFault(`the grader or the assignment failed on the hidden case ${kase.id}: ${cause}`);
}

/** Typing takes longer, and shows no more of a program that prints nothing before its last read. */
function isPipedEnough(closest: RunResult, runs: [Input["kind"], RunResult][]): boolean {
  return (
    closest.turns.slice(0, -1).every(({ printed }) => printed === "") &&
    runs.every(([, result]) => behaveAlike(result, closest))
  );
}

/** Runs one program on cases, and reads its answers. */
export class Observer {
  private readonly habits: Habits = {};
  /** One program or driver that loops must not cost another its time. */
  private readonly budgets = new Map<string | undefined, TimeBudget>();
  private readonly waitsInVain = new Map<Input["kind"], number>();
  /** How the last case that failed came closest to passing. */
  private closest: FixedKind = "typed";

  private constructor(
    readonly plan: Plan,
    private readonly program: Runnable,
    public interpreter: Interpreter,
  ) {}

  /** Lets the assignment find out how the program likes to be spoken to. */
  static async probe(plan: Plan, program: Runnable): Promise<Observer> {
    const observer = new Observer(plan, program, new Interpreter(plan.assignment, undefined));
    const probing = plan.assignment.probe?.(steered(program, observer.budgetOf().forSteering({ isProbe: true })));
    if (probing)
      observer.interpreter = new Interpreter(plan.assignment, await beforeDeadline(Promise.resolve(probing)));
    return observer;
  }

  /** An observer of an edited copy of the program, which is spoken to in the same way. */
  of(copy: Runnable): Observer {
    return new Observer(this.plan, copy, this.interpreter);
  }

  /** Whether further runs of some of its programs would mostly be spent waiting for limits. */
  get isSlow(): boolean {
    return [...this.budgets.values()].some(({ isLow }) => isLow);
  }

  /** The best that the program does in a case, with every allowance. Returns nothing once its time is spent. */
  async observe(kase: NamedCase): Promise<Observation | undefined> {
    const budget = this.budgetOf(kase.start?.id);
    if (budget.timeShare === 0) return undefined;
    return this.attempt(kase, budget).catch((error: unknown) => Promise.reject(withoutSecrets(error, kase)));
  }

  /** One run with no allowance, of the program or of an edited copy. */
  async observeOnce(kase: NamedCase, program: Runnable = this.program, timeShare = 1): Promise<Observation> {
    return this.interpreter.read(kase, await this.run(program, kase, this.inputFor(kase, this.closest), timeShare));
  }

  /** Steers the program through a group in which it makes up its own cases. */
  async *explore(group: string): AsyncIterable<Observation> {
    const { interpreter, plan } = this;
    const program = steered(this.program, this.budgetOf().forSteering({ isProbe: false }));
    const sightings = plan.assignment.groups[group]?.explore?.(program, interpreter.dialect) ?? [];
    for await (const { kase, transcript, unanswered: prompt } of sightings) {
      const seen = interpreter.read({ ...kase, id: group, group, hidden: false }, transcript);
      const lost =
        prompt === undefined ? [] : plan.looksAt(seen.kase).map(({ answer }) => [answer, unanswered(prompt)]);
      yield { ...seen, answers: { ...seen.answers, ...Object.fromEntries(lost) } };
    }
  }

  private budgetOf(start?: string): TimeBudget {
    const budget = this.budgets.get(start) ?? TimeBudget.forCases(this.plan.countOf(start));
    this.budgets.set(start, budget);
    return budget;
  }

  private inputFor(kase: NamedCase, kind: FixedKind): Input {
    return inputOf(this.interpreter.scriptOf(kase).input, kind);
  }

  private async attempt(kase: NamedCase, budget: TimeBudget): Promise<Observation> {
    const { plan, interpreter, habits, waitsInVain } = this;
    const { timeShare, isLow } = budget;
    const runs: [Input["kind"], RunResult][] = [];
    const run = async (input: Input): Promise<RunResult> => {
      const share = (waitsInVain.get(input.kind) ?? 0) >= vainWaits ? leastTimeShare : timeShare;
      const result = await this.run(this.program, kase, input, share);
      runs.push([input.kind, result]);
      return result;
    };
    const hasOneInput =
      plan.assignment.play !== undefined || kase.steps || (kase.start?.drivers && kase.input.length === 0);
    const kind = habits.passes ?? "typed";
    const first = hasOneInput || isLow ? await run(this.inputFor(kase, kind)) : undefined;
    // With little time left, a case that does not end with one kind of input is not waited for with the other.
    const best =
      first && (hasOneInput || first.ending === "timed-out")
        ? { observation: interpreter.read(kase, first), kind }
        : await bestAttempt({ kase, plan, interpreter, habits, run });

    const { observation } = best;
    const { transcript, allowance } = observation;
    if (transcript.limit) {
      budget.spend(runs.map(([, result]) => result));
      return { ...observation, unfinished: timeShare < 1 && transcript.ending === "timed-out" };
    }
    habits.wantsEnter ||= allowance === "closing-pause" && endedOnEnter(transcript, kase.input.length);
    habits.hasAsides ||= allowance === "asides";
    if ("fails" in best) this.closest = isPipedEnough(transcript, runs) ? "piped" : best.kind;
    else habits.passes = best.kind;
    // The program did end, so any waiting was for a kind of input that does not suit it, and costs it no time.
    for (const [other, { limit }] of runs)
      if (limit && other !== best.kind && other !== "dialog") waitsInVain.set(other, (waitsInVain.get(other) ?? 0) + 1);
    return observation;
  }

  private async run(program: Runnable, kase: NamedCase, input: Input, timeShare: number): Promise<RunResult> {
    const { plan, interpreter } = this;
    return program({
      ...interpreter.scriptOf(kase),
      ...{ input, kase, timeShare, expectedBytes: await plan.key.expectedBytes(kase) },
      faultsIn: async (result) =>
        (await plan.faultsOf(interpreter.read(kase, result))).map((look) => plan.nameOf(look)),
    });
  }
}
