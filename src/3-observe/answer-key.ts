import { type Answer, type Answers, anything, matches } from "../model/answers.js";
import type { Look, Reference, StepChange, Suite } from "../model/assignment.js";
import type { NamedCase } from "../model/case.js";
import { type Program, printedText, type Transcript } from "../model/transcript.js";
import { inProcess } from "./in-process.js";
import { Interpreter, type Observation } from "./observation.js";

export function changeSteps(steps: object, changes: StepChange<object>[]): object {
  let changed = steps;
  for (const change of changes) changed = { ...changed, ...change(changed) };
  return changed;
}

/** A reference as a program, with some of its steps changed. */
export function referenceProgram(solution: Reference, changes: StepChange<object>[] = []): Program {
  return inProcess((io, given) => solution.reference(io, changeSteps(solution.steps, changes), given));
}

export function answerFits(actual: Answer, expected: Answer, look: Look): boolean {
  return expected === anything || (look.same ?? matches)(actual, expected);
}

/** Knows the right answers: by running the reference, or from each case's stored output. */
export class AnswerKey {
  private readonly known = new WeakMap<NamedCase, { answers: Answers; bytes: number }>();

  private constructor(
    readonly suite: Suite,
    private readonly interpreter: Interpreter,
  ) {}

  static async create(suite: Suite): Promise<AnswerKey> {
    const { assignment, reference } = suite;
    const dialect = reference && (await assignment.probe?.(referenceProgram(reference)));
    return new AnswerKey(suite, new Interpreter(assignment, dialect));
  }

  /** What a right program does in a case, or one whose steps are changed. */
  async observe(kase: NamedCase, changes: StepChange<object>[] = []): Promise<Observation> {
    const { reference } = this.suite;
    const { expected = "", stderr = "", exitStatus, writes: written } = kase;
    const turns = [{ printed: expected }];
    const stored: Transcript = { turns, ending: "exited", stderr, exitStatus, written, ruling: { passes: true } };
    const transcript = reference
      ? await referenceProgram(reference, changes).play(this.interpreter.scriptOf(kase))
      : stored;
    return this.interpreter.read(kase, transcript);
  }

  /** The answers that would do, widened where the assignment allows several. */
  async answers(kase: NamedCase, changes: StepChange<object>[] = []): Promise<Answers> {
    return changes.length === 0 ? (await this.right(kase)).answers : this.widened(await this.observe(kase, changes));
  }

  async expectedBytes(kase: NamedCase): Promise<number> {
    return (await this.right(kase)).bytes;
  }

  async accepts({ kase, answers }: Observation, look: Look): Promise<boolean> {
    return answerFits(answers[look.answer], (await this.answers(kase))[look.answer], look);
  }

  private widened({ kase, answers }: Observation): Answers {
    return this.suite.assignment.allow?.(answers, kase) ?? answers;
  }

  private async right(kase: NamedCase): Promise<{ answers: Answers; bytes: number }> {
    const known = this.known.get(kase);
    if (known) return known;
    const seen = await this.observe(kase);
    const right = { answers: this.widened(seen), bytes: Buffer.byteLength(printedText(seen.transcript)) };
    this.known.set(kase, right);
    return right;
  }
}
