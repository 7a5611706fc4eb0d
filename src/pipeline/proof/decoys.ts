import { inProcess } from "../../3-observe/in-process.js";
import { echoes } from "../../4-explain/output/echoes.js";
import { maxCharacters } from "../../4-explain/output/outputs.js";
import { isCollection, literalOf, none } from "../../calls/values.js";
import type { Replies, Reply, Step, Value } from "../../model/calls.js";
import { type NamedCase, typedText } from "../../model/case.js";
import { groupBy } from "../../model/group-by.js";
import { hashOf } from "../../model/hash.js";
import { type Runnable, runnableOf } from "../../run/invocation.js";
import { entriesAsGiven, gridsAsGiven, type Outputs, spacingAsGiven, valuesAsGiven } from "./as-given.js";

/** A program that skips the task. It needs no process. */
export interface Decoy {
  /** As the subject of a sentence. */
  name: string;
  /** It prints what it is given, so whatever lifts it is the task itself. */
  copies?: boolean;
  outputIn(kase: NamedCase): string;
  /** What its functions return, from the values that they are given. */
  resultOf?(args: Value[]): Value;
}

/** The cases of each of an assignment's programs. Its drivers count as one. */
export function casesByProgram(cases: NamedCase[]): NamedCase[][] {
  const printing = cases.filter(({ test, steps }) => !test && !steps);
  return [...groupBy(printing, ({ start }) => (start?.drivers ? "" : start?.program)).values()];
}

const [mostSampled, leastSampled, smallCase] = [16, 3, 2000];

/** The cases on which decoys are graded: for each program some small ones from all over, or else its few smallest. */
export function sampleOf(cases: NamedCase[]): NamedCase[] {
  const lengthOf = (kase: NamedCase): number => typedText(kase).length + (kase.expected ?? "").length;
  // A longer output gets no finding, so nothing is forgiven there.
  const readable = cases.filter(({ expected = "" }) => expected.length <= maxCharacters);
  return casesByProgram(readable).flatMap((own) => {
    const small = own.filter((kase) => lengthOf(kase) <= smallCase);
    if (small.length < leastSampled) return own.toSorted((a, b) => lengthOf(a) - lengthOf(b)).slice(0, leastSampled);
    return small.filter((_, at) => at % Math.ceil(small.length / mostSampled) === 0);
  });
}

function commonestAnswers(cases: NamedCase[]): Outputs {
  const [commonest] = [...groupBy(cases, ({ expected = "" }) => expected)].sort(([, a], [, b]) => b.length - a.length);
  return new Map(cases.map(({ id }) => [id, commonest?.[0] ?? ""]));
}

export function decoyWith(name: string, outputs: Outputs, copies?: boolean): Decoy {
  return { name, copies, outputIn: ({ id }) => outputs.get(id) ?? "" };
}

const callDecoys: Decoy[] = [
  { name: "a function that returns nothing", outputIn: () => "", resultOf: () => none },
  {
    name: "a function that returns what it is given",
    copies: true,
    outputIn: () => "",
    resultOf: (args) => args.find(isCollection) ?? args[0] ?? none,
  },
];

function repliesOf(steps: Step[], resultOf: (args: Value[]) => Value): Replies {
  const replies = steps.map(({ variable, expression }): Reply => {
    const args =
      expression.kind === "call" ? expression.args.flatMap((each) => literalOf(each, steps) ?? []) : undefined;
    return {
      kind: "returned",
      printed: "",
      value: variable ? none : args ? resultOf(args) : (literalOf(expression, steps) ?? none),
    };
  });
  return { language: "python", replies, signatures: async () => [] };
}

/** The decoys that behave differently on some cases. A random case of an assignment with code gets the same treatment. */
export function decoysFor(cases: NamedCase[], hasCode: boolean): Decoy[] {
  const programs = casesByProgram(cases);
  const made = (deed: string, outputsOf: (own: NamedCase[]) => Outputs, copies?: boolean): Decoy =>
    decoyWith(`a program that ${deed}`, new Map(programs.flatMap((own) => [...outputsOf(own)])), copies);
  const [constant = ""] = commonestAnswers(cases).values();
  const all: Decoy[] = [
    { name: "a program that prints nothing", outputIn: () => "" },
    ...Object.entries(echoes).map(([what, outputIn]) => ({
      name: `a program that prints ${what}`,
      copies: true,
      outputIn,
    })),
    ...(hasCode
      ? [{ name: "a program that always prints the commonest answer", outputIn: () => constant }]
      : [
          made("always prints the commonest answer", commonestAnswers),
          made("prints its grid the way round that it is given", gridsAsGiven, true),
          made("prints its values just as they are given", valuesAsGiven, true),
          made("prints its values as they are given, between the right marks", (own) => valuesAsGiven(own, true), true),
          made("leaves the spacing of its input as it is", spacingAsGiven, true),
          made("leaves a map in the order in which it is given", entriesAsGiven, true),
        ]),
  ];
  const printed = programs.flat();
  const byBehaviour = groupBy(all, ({ outputIn }) => hashOf(printed.map((kase) => outputIn(kase))));
  const printing = printed.length === 0 ? [] : [...byBehaviour.values()].flatMap(([first]) => first ?? []);
  return [...printing, ...(cases.some(({ steps }) => steps) ? callDecoys : [])];
}

export function programOf({ outputIn, resultOf }: Decoy): Runnable {
  return async (invocation) => {
    const { kase } = invocation;
    const program = runnableOf(inProcess(async (io) => io.write(kase ? outputIn(kase) : "")));
    return {
      ...(await program(invocation)),
      exitStatus: 0,
      ...(kase?.steps && resultOf && { calls: repliesOf(kase.steps, resultOf) }),
    };
  };
}
