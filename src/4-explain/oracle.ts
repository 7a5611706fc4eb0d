import { type AnswerKey, answerFits } from "../3-observe/answer-key.js";
import type { Observation } from "../3-observe/observation.js";
import { type Answer, type Answers, anything, showAnswer, Unpredictable } from "../model/answers.js";
import type { Look } from "../model/assignment.js";
import type { NamedCase } from "../model/case.js";
import { type Hypothesis, without } from "./hypothesis.js";

/** Says what a program with given mistakes would answer, by running that variant of the reference. */
export class Oracle {
  private readonly known = new WeakMap<NamedCase, Map<string, Answers | undefined>>();

  constructor(readonly key: AnswerKey) {}

  /** The answers that would do; several where a mistake shows only sometimes. */
  async expected(hypothesis: Hypothesis, kase: NamedCase, look: Look): Promise<Answer[]> {
    const options: Answer[] = [];
    for (const part of partsThatMayShow(hypothesis)) {
      const answers = await this.answers(part, kase);
      options.push(answers ? answers[look.answer] : anything);
    }
    return options;
  }

  async fits(hypothesis: Hypothesis, { kase, answers }: Observation, look: Look): Promise<boolean> {
    const options = new Set(await this.expected(hypothesis, kase, look));
    return [...options].some((option) => answerFits(answers[look.answer], option, look));
  }

  /** Equal where two hypotheses cannot be told apart, and undefined where anything would do. */
  async prediction(hypothesis: Hypothesis, kase: NamedCase, look: Look): Promise<string | undefined> {
    const options = await this.expected(hypothesis, kase, look);
    return options.includes(anything) ? undefined : [...new Set(options.map(showAnswer))].sort().join("\0");
  }

  /** Whether some mistakes have any bearing on an answer. */
  async changes(hypothesis: Hypothesis, kase: NamedCase, look: Look): Promise<boolean> {
    return (await this.prediction(hypothesis, kase, look)) !== (await this.prediction([], kase, look));
  }

  private async answers(hypothesis: Hypothesis, kase: NamedCase): Promise<Answers | undefined> {
    let answers = await this.run(
      hypothesis.filter(({ variant }) => variant.steps),
      kase,
    );
    for (const { variant } of hypothesis) {
      const changed = answers && variant.answers ? variant.answers(answers, kase) : answers;
      answers = changed === anything ? undefined : (changed as Answers | undefined);
    }
    return answers;
  }

  private async run(hypothesis: Hypothesis, kase: NamedCase): Promise<Answers | undefined> {
    if (hypothesis.length === 0) return this.key.answers(kase);
    const isShared = hypothesis.every(({ key }) => key !== undefined);
    const name = hypothesis.map(({ key }) => key).join();
    const runs = this.known.get(kase) ?? new Map<string, Answers | undefined>();
    this.known.set(kase, runs);
    if (isShared && runs.has(name)) return runs.get(name);
    const changes = hypothesis.flatMap(({ variant }) => variant.steps ?? []);
    const answers = await this.key.answers(kase, changes).catch((error: unknown) => {
      if (error instanceof Unpredictable) return undefined;
      throw error;
    });
    if (isShared) runs.set(name, answers);
    return answers;
  }
}

/** The hypothesis itself first, then each way of leaving out mistakes that show only sometimes. */
function partsThatMayShow(hypothesis: Hypothesis): Hypothesis[] {
  let parts = [hypothesis];
  for (const form of hypothesis) {
    if (form.mistake.sometimes) parts = parts.flatMap((part) => [part, without(part, form)]);
  }
  return parts;
}
