import { type Answer, type Answers, anything, matches, showAnswer, Unpredictable } from "../model/answers.js";
import type { AnyAssignment, Look } from "../model/assignment.js";
import type { NamedCase } from "../model/case.js";
import type { Program } from "../model/transcript.js";
import { changeSteps, type Hypothesis, without } from "./hypothesis.js";
import { inProcess } from "./in-process.js";
import { type Observation, Subject } from "./subject.js";

/** Says what a program with given mistakes would answer, by running that variant of the reference. */
export class Oracle {
  private readonly known = new WeakMap<NamedCase, Map<string, Answers | undefined>>();

  private constructor(
    private readonly assignment: AnyAssignment,
    readonly reference: Subject,
  ) {}

  static async create(assignment: AnyAssignment): Promise<Oracle> {
    return new Oracle(assignment, await Subject.probe(assignment, variantProgram(assignment, [])));
  }

  /** The answers that would do; several where a mistake shows only sometimes. */
  async expected(hypothesis: Hypothesis, kase: NamedCase, look: Look): Promise<Answer[]> {
    const options: Answer[] = [];
    for (const form of formsOf(hypothesis)) {
      const answers = await this.answers(form, kase);
      options.push(answers ? answers[look.answer] : anything);
    }
    return options;
  }

  async fits(hypothesis: Hypothesis, { kase, answers }: Observation, look: Look): Promise<boolean> {
    const actual = answers[look.answer];
    const options = await this.expected(hypothesis, kase, look);
    return options.some((option) => option === anything || (look.same ?? matches)(actual, option));
  }

  async everAnswers(cases: NamedCase[], look: Look): Promise<boolean> {
    for (const kase of cases) if ((await this.run([], kase))?.[look.answer] !== undefined) return true;
    return false;
  }

  /** Equal where two hypotheses cannot be told apart, and undefined where anything would do. */
  async prediction(hypothesis: Hypothesis, kase: NamedCase, look: Look): Promise<string | undefined> {
    const options = await this.expected(hypothesis, kase, look);
    return options.includes(anything) ? undefined : [...new Set(options.map(showAnswer))].sort().join("\0");
  }

  private async answers(hypothesis: Hypothesis, kase: NamedCase): Promise<Answers | undefined> {
    let answers = await this.run(
      hypothesis.filter((suspect) => suspect.variant.steps),
      kase,
    );
    for (const { variant } of hypothesis) {
      const changed = answers && variant.answers ? variant.answers(answers, kase) : answers;
      answers = changed === anything ? undefined : (changed as Answers | undefined);
    }
    return answers;
  }

  private async run(hypothesis: Hypothesis, kase: NamedCase): Promise<Answers | undefined> {
    const key = hypothesis.map((suspect) => suspect.key).join();
    const runs = this.known.get(kase) ?? new Map<string, Answers | undefined>();
    this.known.set(kase, runs);
    if (runs.has(key)) return runs.get(key);
    let answers: Answers | undefined;
    try {
      const seen = await this.reference.runningAs(variantProgram(this.assignment, hypothesis)).observe(kase);
      answers = this.assignment.allow?.(seen.answers, kase) ?? seen.answers;
    } catch (error) {
      if (!(error instanceof Unpredictable) || hypothesis.length === 0) throw error;
    }
    if (!key.includes("~")) runs.set(key, answers);
    return answers;
  }
}

function variantProgram(assignment: AnyAssignment, hypothesis: Hypothesis): Program {
  const changes = hypothesis.map((suspect) => suspect.variant.steps);
  return inProcess((io, given) => assignment.reference(io, changeSteps(assignment.steps, changes), given));
}

/** The hypothesis itself first, then each way of leaving out mistakes that show only sometimes. */
function formsOf(hypothesis: Hypothesis): Hypothesis[] {
  let forms = [hypothesis];
  for (const suspect of hypothesis) {
    if (suspect.mistake.sometimes) forms = forms.flatMap((form) => [form, without(form, suspect)]);
  }
  return forms;
}
