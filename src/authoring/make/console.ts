import { withoutPrompts } from "../../compare/prompts.js";
import { sameText, withoutSpace } from "../../compare/text.js";
import { Arguments } from "../../derive/domains/arguments.js";
import { drawings } from "../../derive/domains/calls.js";
import { turnsIn } from "../../derive/domains/clues.js";
import { type Layout, layoutOf, linesFor } from "../../derive/domains/layout.js";
import { oneOf } from "../../derive/values.js";
import type { Value } from "../../model/calls.js";
import { type NamedCase, typedText } from "../../model/case.js";
import { UsageError } from "../../model/errors.js";
import { groupBy } from "../../model/group-by.js";
import { ownSources } from "../../model/project.js";
import { printedText } from "../../model/transcript.js";
import { type Invocation, invocationOf, type RunResult } from "../../run/invocation.js";
import { cluesOf } from "./clues.js";
import type { TypedExamples } from "./examples.js";
import type { Candidate, Subject } from "./subject.js";
import { failsExample, isOdd, type Workshop } from "./workshop.js";

const ordinals = ["first", "second", "third", "fourth", "fifth", "sixth"];

/** A word at a time, which shows how much of a line a program takes. */
const typing = (kase: NamedCase): Invocation => ({
  ...invocationOf(kase),
  input: { kind: "typed", text: typedText(kase), byWords: true },
});
const takesAll = (kase: NamedCase, { turns, readsUnseen }: RunResult): boolean =>
  !!readsUnseen || withoutSpace(turns.map(({ typed = "" }) => typed).join("")) === withoutSpace(typedText(kase));

/** Whether a program waits on a line that it has begun, which students word in their own ways. */
const prompts = ({ turns }: RunResult): boolean =>
  /\p{L}.*[:?>] *$/u.test(turns.length > 1 ? (turns[0]?.printed ?? "") : "");

function namesOf({ parts }: Layout): string[] {
  const names: string[] = [];
  for (const [row, { kind, places }] of parts.entries()) {
    const line =
      parts.length === 1
        ? "the line"
        : row > 0 && parts.slice(0, row).some((part) => part.kind === "lines")
          ? "a later line"
          : `line ${row + 1}`;
    for (const [at, place] of places.entries())
      names[place] =
        kind === "lines"
          ? `the lines${row > 0 ? ` after line ${row}` : ""}`
          : places.length === 1 || kind === "list"
            ? line
            : `the ${ordinals[at] ?? "next"} value on ${line}`;
  }
  return names;
}

type Program = Subject & { hasPrompts: boolean };

const linesTried = 30;

/** A file often lacks its last line break by chance. The tests lack it too only if the solution minds. */
export async function consoleSubject(
  { inputs, areUnterminated }: TypedExamples,
  workshop: Workshop,
  model: NamedCase,
): Promise<Program> {
  const plain = await subjectOf(inputs, workshop, model);
  for (const drawing of areUnterminated ? drawings(linesTried, 1) : []) {
    const candidate = await plain.draw(drawing, "likely")?.answer();
    const cut = candidate && (await workshop.tried(typing({ ...candidate.kase, unterminated: true })));
    if (!cut || candidate.isMetBy(cut)) continue;
    const subject = await subjectOf(inputs, workshop, { ...model, unterminated: true });
    const note = "Like the example, no input ends with a line break, since the solution answers otherwise with one.";
    return { ...subject, notes: [...subject.notes, note] };
  }
  return plain;
}

async function subjectOf(inputs: string[][], workshop: Workshop, model: NamedCase): Promise<Program> {
  const cases = inputs.map((input) => ({ ...model, input }));
  const runs: RunResult[] = [];
  for (const kase of cases) {
    const run = await workshop.plain(typing(kase));
    if (run.ending !== "exited" || /^Assertion failed/m.test(run.stderr))
      throw failsExample(JSON.stringify(typedText(kase)), run);
    runs.push(run);
  }
  if (runs.every((run) => printedText(run).trim() === ""))
    throw new UsageError(
      "The solution prints nothing for its examples, so no test could tell a right program from a wrong one. Add an --example for which it prints something.",
    );
  await workshop.limitStepsFor(cases);
  const hasPrompts = runs.some(prompts);
  const [readsToTheEnd, leavesSome] = [
    runs.some(({ waitedAtEnd }) => waitedAtEnd !== undefined),
    runs.some((run, at) => !takesAll(cases[at] as NamedCase, run)),
  ];
  // A program that reads more or less than it is given has been given something that is no input of its task.
  const readsAsUsual = (kase: NamedCase, run: RunResult): boolean =>
    (leavesSome || takesAll(kase, run)) && (readsToTheEnd || run.waitedAtEnd === undefined);

  const clues = await cluesOf(ownSources(workshop.project));
  const layouts: Layout[] = [];
  for (const input of inputs) {
    const probe = async (lines: string[]): Promise<string | undefined> => {
      const run = await workshop.tried(typing({ ...model, input: lines }));
      return !run ? "failed" : readsAsUsual({ ...model, input: lines }, run) ? printedText(run) : undefined;
    };
    layouts.push(
      await layoutOf(
        input,
        clues.keys.map(({ text }) => text),
        probe,
      ),
    );
  }
  const freeIn = ({ counts, fixed }: Layout, values: Value[]): (Value | undefined)[] =>
    values.map((value, at) => (counts.has(at) || fixed.has(at) ? undefined : value));
  const candidateOf = (kase: NamedCase, run: RunResult, layout: Layout, values: Value[]): Candidate => {
    const free = freeIn(layout, values);
    const given = [
      { callee: "", names: namesOf(layout).filter((_, at) => free[at]), args: free.flatMap((value) => value ?? []) },
    ];
    const isMetBy = (other: RunResult): boolean =>
      other.ending === "exited" && sameText(printedText(other), printedText(run), { mode: "default" });
    return { kase: { ...kase, expected: hasPrompts ? withoutPrompts(run) : printedText(run) }, given, isMetBy };
  };
  const examples = layouts.map((layout, at) => ({
    ...candidateOf(cases[at] as NamedCase, runs[at] as RunResult, layout, layout.values),
    isExample: true,
  }));
  const kinds = [...groupBy(layouts, ({ parts, counts }) => JSON.stringify([parts, [...counts]])).values()].map(
    (alike) => {
      const [layout] = alike as [Layout];
      const samples = alike.map(({ values }) => freeIn(layout, values));
      return {
        layout,
        samples,
        given: new Arguments(samples, { names: [], clues }),
        learnt: undefined as Arguments | undefined,
      };
    },
  );
  const drawn = new Map<Candidate, { kind: (typeof kinds)[number]; args: (Value | undefined)[] }>();
  return {
    ...{ name: "test", examples, hasPrompts, turns: turnsIn(clues) },
    notes: layouts.some(({ fixed }) => fixed.size > 0)
      ? ["A number that decides how much is read stays as the example has it. Give more examples to vary it."]
      : [],
    draw(drawing, reach) {
      const kind = oneOf(drawing.draw, kinds);
      const { layout, given, learnt } = kind;
      const args = ((reach === "within" && learnt) || given).draw(drawing, reach);
      const values = layout.values.map((own, at) => args[at] ?? own);
      const kase = { ...model, input: linesFor(layout, values) };
      const answer = async (): Promise<Candidate | undefined> => {
        const run = await workshop.tried(typing(kase));
        const candidate = run && readsAsUsual(kase, run) ? candidateOf(kase, run, layout, values) : undefined;
        if (
          !candidate ||
          isOdd(
            candidate.kase,
            examples.map((each) => each.kase),
          )
        )
          return undefined;
        drawn.set(candidate, { kind, args });
        return candidate;
      };
      return { text: typedText(kase), answer };
    },
    learn(candidates) {
      for (const kind of kinds) {
        const own = candidates.flatMap((each) => (drawn.get(each)?.kind === kind ? [drawn.get(each)?.args ?? []] : []));
        kind.learnt = new Arguments([...kind.samples, ...own], { names: [], clues });
      }
    },
  };
}
