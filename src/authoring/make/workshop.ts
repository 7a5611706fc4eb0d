// The solution, built in the ways that making tests needs.
import { ownFilesOf } from "../../4-explain/copy.js";
import { problemOf } from "../../4-explain/run-words.js";
import { Budget } from "../../4-explain/slips/budget.js";
import { Copies } from "../../4-explain/slips/logic/copies.js";
import type { Workbench } from "../../4-explain/workbench.js";
import { describeProblem } from "../../7-publish/formats/student-view.js";
import { largestInt, numberInText } from "../../compare/numbers.js";
import type { NamedCase } from "../../model/case.js";
import { UsageError } from "../../model/errors.js";
import type { Project } from "../../model/project.js";
import { type Invocation, invocationOf, type Runnable, type RunResult } from "../../run/invocation.js";

/** A drawn input must be quick, since a student's right method may be far slower than the solution's. */
const [timeShare, maxCutOffs] = [0.15, 12];

export class Workshop {
  /** A multiple of the language's usual number of steps, in which the solution gets through its examples. */
  stepFactor = 5;
  private limited: Runnable;
  private cutOffs = 0;

  constructor(
    readonly project: Project,
    readonly plain: Runnable,
    readonly bench: Workbench,
  ) {
    this.limited = plain;
  }

  /** Drawn inputs go to a copy that counts its steps, so that one on which the solution loops costs no time. */
  async limitStepsFor(examples: NamedCase[]): Promise<void> {
    const [file] = ownFilesOf(this.project);
    for (this.stepFactor of file ? [5, 200] : []) {
      const copy = await new Copies(this.project, this.bench, new Budget(), this.stepFactor).programOf(
        file as NonNullable<typeof file>,
        file?.text ?? "",
      );
      let ends = copy !== undefined;
      for (const kase of examples) ends &&= (await copy?.(invocationOf(kase, "piped")))?.ending === "exited";
      if (!ends || !copy) continue;
      this.limited = copy;
      return;
    }
    this.stepFactor = 100_000;
  }

  /** Nothing if the solution stops on the input. JavaScript's console.assert only says so. */
  async tried(invocation: Invocation): Promise<RunResult | undefined> {
    if (this.cutOffs >= maxCutOffs) return undefined;
    const run = await this.limited({ ...invocation, timeShare, faultsIn: async () => [] });
    this.cutOffs += Number(run.limit !== undefined && run.limit !== "stack");
    return run.ending === "exited" && !/^Assertion failed/m.test(run.stderr) ? run : undefined;
  }
}

export function failsExample(example: string, run: RunResult): UsageError {
  const problem = problemOf(run);
  const deed = run.ending === "timed-out" || run.ending === "output-limit" ? "does not end" : "fails";
  return new UsageError(
    `The solution ${deed} on the example ${example}. ${problem ? describeProblem(problem) : ""}`.trim(),
  );
}

const largestIn = (text: string): number =>
  Math.max(0, ...(text.match(numberInText) ?? []).map((number) => Math.abs(Number(number))));

/** Whether an answer is one that no example leads a student to expect, or that another language could not hold. */
export function isOdd({ input, expected = "" }: NamedCase, examples: NamedCase[]): boolean {
  const shown = examples.map((each) => each.expected).join("\n");
  const strange = /\b(nan|inf(inity)?|undefined)\b|-0\.0+\b|\de[-+]\d|\dj\b|\0|\uFFFD/i;
  const usual = Math.min(
    100 * Math.max(1000, largestIn(shown), largestIn(input.join(" "))),
    Math.max(largestInt, 100 * largestIn(shown) * Number(largestIn(shown) > largestInt)),
  );
  return (
    expected.length > Math.max(600, 4 * shown.length) ||
    largestIn(expected) > usual ||
    (strange.test(expected) && !strange.test(shown))
  );
}
