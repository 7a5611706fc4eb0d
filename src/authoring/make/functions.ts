import { problemOf } from "../../4-explain/run-words.js";
import { callResultsOf } from "../../assignment/call-answers.js";
import { subjectOf, withSteps } from "../../assignment/calls.js";
import { answeredBy, unanswered } from "../../calls/answers.js";
import { isRight } from "../../calls/judge.js";
import { signatureFor, written } from "../../calls/notation.js";
import { isCollection, literalOf } from "../../calls/values.js";
import type { Setting } from "../../derive/domains/arguments.js";
import { CallShape, callsIn, rewritten, textOfTest } from "../../derive/domains/calls.js";
import { type Clues, noClues, turnsIn } from "../../derive/domains/clues.js";
import type { Call, Signature, Statement, Step } from "../../model/calls.js";
import type { NamedCase } from "../../model/case.js";
import { UsageError } from "../../model/errors.js";
import { groupBy } from "../../model/group-by.js";
import { ownSources } from "../../model/project.js";
import { rulesFor } from "../../run/calls.js";
import { invocationOf } from "../../run/invocation.js";
import { stepsBySolution } from "../generate-calls.js";
import { namesFor } from "./annotations.js";
import { cluesOf } from "./clues.js";
import type { FunctionExamples } from "./examples.js";
import type { Candidate, Subject } from "./subject.js";
import { failsExample, isOdd, type Workshop } from "./workshop.js";

const staysAsItWas =
  /(not|never|without)( be)? (chang|modif|mutat|alter|touch)|unchanged|unmodified|untouched|left as it (is|was)/i;
const tellsOfThrowing = /(#|\/\/|\*|""").*\b(raises?|throws?)\b|^\s*(Raises|Throws)\b|"""[^"]*\braises?\b[^"]*"""/im;

/** Makes the subjects of an assignment of functions. `model` is any case of it. */
export class FunctionTests {
  private readonly clues = new Map<Signature | undefined, Clues>();

  constructor(
    private readonly workshop: Workshop,
    private readonly model: NamedCase,
    private readonly signatures: Signature[],
  ) {}

  async subjectsOf({ given, guessed, untested }: FunctionExamples): Promise<Subject[]> {
    const examples: Candidate[] = [];
    for (const steps of given) examples.push({ ...this.candidateOf(await this.checked(steps)), isExample: true });
    await this.workshop.limitStepsFor(examples.map(({ kase }) => kase));
    const tested = [...given, ...guessed.flat()].flatMap(callsIn).flatMap((call) => this.signatureOf(call) ?? []);
    for (const signature of new Set(tested))
      this.clues.set(signature, await cluesOf(ownSources(this.workshop.project), signature, tested));
    const samples = [...examples.map(({ kase }) => kase.steps ?? []), ...guessed.flatMap((tests) => tests.slice(0, 1))];
    const subjects: Subject[] = [];
    for (const [name, own] of groupBy(samples, subjectOf)) {
      const shown = examples.filter(({ kase }) => subjectOf(kase.steps ?? []) === name);
      const first = await this.firstTaken(
        shown,
        guessed.flat().filter((test) => subjectOf(test) === name),
      );
      if (first)
        subjects.push(
          await this.subjectOf(name, own.length === 1 && shown.length === 0 ? [first.steps ?? []] : own, shown, first),
        );
      else untested.push(`${name} refused every input that was made from its types`);
    }
    if (subjects.length === 0)
      throw new UsageError(`No test could be made: ${untested.join("; ")}. Add an --example with a call.`);
    return subjects;
  }

  private signatureOf({ name, args }: Call): Signature | undefined {
    return signatureFor(name, args.length, this.signatures);
  }

  private namesOf(call: Call): string[] {
    const signature = this.signatureOf(call);
    return signature ? namesFor(signature, call.args.length) : [];
  }

  /** An example with the solution's answers, which must be those that the example has. */
  private async checked(steps: Step[]): Promise<Step[]> {
    const title = steps.map(({ source }) => source).join("; ");
    const kase = { ...this.model, ...withSteps(steps) };
    const run = await this.workshop.plain(invocationOf({ ...kase, expected: undefined }));
    if (run.limit) throw failsExample(title, run);
    const problem = problemOf(run);
    if (problem?.cause === "missing-function")
      throw new UsageError(
        `The example ${title} uses the name ${problem.error}, which the solution does not have. Check its spelling, or put it in quotation marks if it is text.`,
      );
    const made = await stepsBySolution(
      kase,
      async (invocation) => (invocation.kase?.expected === undefined ? run : this.workshop.plain(invocation)),
      `the example ${title}`,
    );
    const { calls } = run;
    const wrong = steps.findIndex(
      (step, at) =>
        calls &&
        step.answer !== "" &&
        step.answer !== made[at]?.answer &&
        !isRight(step, calls.replies[at], rulesFor(kase, calls)),
    );
    if (wrong < 0) return made;
    const [right, own] = [steps, made].map((each) => each[wrong]?.answer.trim().split("\n").at(-1) || "None");
    throw new UsageError(
      `The solution fails on the example ${steps[wrong]?.source}. The example has ${right}, and the solution gives ${own}. Mend whichever is wrong.`,
    );
  }

  private async firstTaken(examples: Candidate[], guesses: Statement[][]): Promise<NamedCase | undefined> {
    if (examples[0]) return examples[0].kase;
    for (const test of guesses) {
      const steps = await this.answered(test, () => false);
      if (steps?.length === test.length) return { ...this.model, ...withSteps(steps) };
    }
    return undefined;
  }

  /** The statements up to the first that the solution refuses. */
  private async answered(test: Statement[], mayRaise: (statement: Statement) => boolean): Promise<Step[] | undefined> {
    const run = await this.workshop.tried(
      invocationOf({ ...this.model, steps: unanswered(test), expected: undefined }),
    );
    const steps: Step[] = [];
    for (const [at, statement] of test.entries()) {
      const reply = run?.calls?.replies[at];
      const isAnswer =
        reply?.kind === "raised" && reply.isMeant && !reply.types.includes("AssertionError") && mayRaise(statement);
      if (reply?.kind !== "returned" && !isAnswer) break;
      steps.push(answeredBy(statement, reply));
      if (isAnswer && statement.variable) break;
    }
    const isWhole = steps.length === test.length || steps.at(-1)?.raises !== undefined;
    const isObject = test.some(({ expression }) => "target" in expression);
    return isWhole || (isObject && steps.some(({ answer }) => answer !== "")) ? steps : undefined;
  }

  private candidateOf(steps: Step[]): Candidate {
    const kase = { ...this.model, ...withSteps(steps) };
    const right = callResultsOf({ turns: [], stderr: "", ending: "exited", ruling: { passes: true } }, kase);
    const given = callsIn(steps).map((call) => ({
      callee: call.name,
      names: this.namesOf(call),
      args: call.args.flatMap((each) => literalOf(each, steps) ?? []),
    }));
    return { kase, given, isMetBy: (run) => callResultsOf(run, kase) === right };
  }

  /** The same call with its lists in variables that are looked at afterwards. */
  private watching(test: Statement[]): Statement[] {
    const [only, other] = test;
    if (only?.expression.kind !== "call" || other) return test;
    const { args } = only.expression;
    const names = this.namesOf(only.expression).map((name, at) =>
      /^[a-z]\w*$/.test(name) && name !== "list" ? name : `given_${at + 1}`,
    );
    const lists = args.flatMap((each, at) =>
      isCollection(each) && each.kind !== "tuple" ? { variable: names[at] ?? `given_${at + 1}`, expression: each } : [],
    );
    const call = {
      ...only.expression,
      args: args.map(
        (each) =>
          lists.flatMap(({ variable: name, expression }) =>
            expression === each ? { kind: "variable" as const, name } : [],
          )[0] ?? each,
      ),
    };
    return rewritten([
      ...lists,
      { expression: call },
      ...lists.map(({ variable: name }) => ({ expression: { kind: "variable" as const, name } })),
    ]);
  }

  private async subjectOf(
    name: string,
    samples: Statement[][],
    examples: Candidate[],
    first: NamedCase,
  ): Promise<Subject> {
    const notes: string[] = [];
    const cluesFor = (call: Call): Clues => this.clues.get(this.signatureOf(call)) ?? noClues;
    const sourceOf = (test: Statement[]): string =>
      callsIn(test)
        .map((call) => cluesFor(call).source)
        .join("\n");
    const settingOf = (call: Call): Setting => ({
      ...{ names: this.namesOf(call), clues: cluesFor(call), isInner: call.target !== undefined },
      isChecked:
        !call.target &&
        (/^(is|has)[_A-Z]/.test(call.name) || first.steps?.every(({ value }) => value?.kind === "truth")),
    });
    const [source, known] = [sourceOf(samples.flat()), [first, ...examples.map(({ kase }) => kase)]];
    const watched = this.watching(first.steps ?? []);
    const looked = watched === first.steps ? [] : ((await this.answered(watched, () => false)) ?? []);
    const isChanged = looked.some(
      ({ expression, value }) =>
        expression.kind === "variable" && value && written(value) !== written(literalOf(expression, looked) ?? value),
    );
    const returnsNothing = first.steps?.every(({ answer }) => answer === "");
    const watches = looked.length > 1 && (returnsNothing || (isChanged ? /in[ -]place/i : staysAsItWas).test(source));
    if (looked.length > 1)
      notes.push(
        watches
          ? "The tests also look at what becomes of its lists."
          : "It is not checked whether it changes its lists.",
      );
    const isShown = known.some(({ steps }) => steps?.some(({ raises }) => raises));
    const mayRaise = (statement: Statement): boolean => isShown || tellsOfThrowing.test(sourceOf([statement]));
    if (/\b(raise|throw) (?!(new )?Assertion)/.test(source) && !samples.flat().some(mayRaise))
      notes.push(
        "An input on which it throws is taken to be forbidden. To test that exception, give an example that throws it.",
      );

    const shapes = { given: new CallShape(samples, settingOf), learnt: undefined as CallShape | undefined };
    const answer = async (test: Statement[]): Promise<Candidate | undefined> => {
      const steps = await this.answered(watches ? this.watching(test) : test, mayRaise);
      const candidate = steps && this.candidateOf(steps);
      const isIdle =
        steps?.every((step) => step.answer === "") &&
        !/\b(None|null|NULL)\b/.test(source.replace(/-> None|= ?(None|null|NULL)/g, "")) &&
        !/print|cout|log\(/.test(source);
      const showsAddress = / at 0x|@[\da-f]{5}|\[object /.test(candidate?.kase.expected ?? "");
      return candidate && !isIdle && !showsAddress && !isOdd(candidate.kase, known) ? candidate : undefined;
    };
    const shown = [];
    for (const example of examples)
      shown.push(watches ? { ...((await answer(example.kase.steps ?? [])) ?? example), isExample: true } : example);
    return {
      ...{ name, notes, examples: shown },
      turns: [...new Set(samples.flatMap(callsIn).map(cluesFor).flatMap(turnsIn))],
      draw(drawing, reach) {
        const test = ((reach === "within" && shapes.learnt) || shapes.given).draw(drawing, reach);
        return test && { text: textOfTest(test), answer: () => answer(test) };
      },
      learn(candidates) {
        shapes.learnt = new CallShape([...samples, ...candidates.map(({ kase }) => kase.steps ?? [])], settingOf);
      },
    };
  }
}
