// Draws tests of functions that are like some given ones.
import fc from "fast-check";
import { writtenStatements } from "../../calls/notation.js";
import { isValue, literalOf, partsOf } from "../../calls/values.js";
import type { Call, Expression, Statement, Value } from "../../model/calls.js";
import { groupBy } from "../../model/group-by.js";
import { between, moods, oneOf } from "../values.js";
import { Arguments, type Setting } from "./arguments.js";
import { noClues, type Reach } from "./clues.js";
import type { Drawing } from "./draw.js";

const [maxSteps, maxRun] = [7, 9];

export const callsIn = (test: Statement[]): Call[] =>
  test.flatMap(({ expression }) =>
    partsOf(expression)
      .filter((part) => part.kind === "call")
      .reverse(),
  );
const keyOf = ({ name, args }: Call): string => `${name} ${args.length}`;
const targetOf = ({ expression }: Statement): string | undefined =>
  "target" in expression && expression.target?.kind === "variable" ? expression.target.name : undefined;

export const textOfTest = (test: Statement[]): string => test.map(({ source }) => source).join("\n");

/** The same statements, with their text written anew. */
export function rewritten(test: Omit<Statement, "source">[]): Statement[] {
  const statements = test.map(({ variable, expression }) => ({
    source: "",
    ...(variable && { variable }),
    expression,
  }));
  return writtenStatements(statements).map((source, at) => ({ ...(statements[at] as Statement), source }));
}

/** A test with other arguments in some of its calls. A variable gets its value from the first call that it is given to. */
function withArguments(test: Statement[], argumentsOf: (call: Call) => (Value | undefined)[] | undefined): Statement[] {
  const variables = new Map<string, Value>();
  const changed = (expression: Expression): Expression => {
    if (expression.kind !== "call") return expression;
    const values = argumentsOf(expression) ?? [];
    const args = expression.args.map((own, at) => {
      const value = values[at];
      if (own.kind === "variable" && value && !variables.has(own.name)) variables.set(own.name, value);
      return (isValue(own) && value) || changed(own);
    });
    return { ...expression, args, ...(expression.target && { target: changed(expression.target) }) };
  };
  const all = test.map((statement) => ({ ...statement, expression: changed(statement.expression) }));
  return rewritten(
    all.map((each) => ({
      ...each,
      expression: (isValue(each.expression) && variables.get(each.variable ?? "")) || each.expression,
    })),
  );
}

/** So many ways to draw, which one seed always gives alike. */
export function drawings(count: number, seed: number): Drawing[] {
  return fc
    .sample(fc.gen(), { seed, numRuns: count, unbiased: true })
    .map((draw, at) => ({ draw, mood: moods[at % moods.length] ?? "any", earlier: [] }));
}

/** What the tests of one function or class share. */
export class CallShape {
  private readonly byCallee = new Map<string, Arguments>();
  private readonly tests: Statement[][];

  constructor(given: Statement[][], settingOf: (call: Call) => Setting = () => ({ names: [], clues: noClues })) {
    this.tests = given.filter((test) => test.every(({ expression }) => expression.kind !== "python"));
    const uses = this.tests.flatMap((test) =>
      callsIn(test).map((call) => ({ call, args: call.args.map((each) => literalOf(each, test)) })),
    );
    for (const [key, alike] of groupBy(uses, ({ call }) => keyOf(call)))
      this.byCallee.set(
        key,
        new Arguments(
          alike.map(({ args }) => args),
          settingOf(alike[0]?.call as Call),
        ),
      );
  }

  /** Nothing where the arguments that were drawn do not go together. */
  draw(drawing: Drawing, reach: Reach): Statement[] | undefined {
    if (this.tests.length === 0) return undefined;
    let isSound = true;
    const test = withArguments(this.withOtherSteps(drawing, oneOf(drawing.draw, this.tests)), (call) => {
      const known = this.byCallee.get(keyOf(call));
      const args = known?.draw(drawing, reach);
      isSound &&= reach === "bold" || !args || !!known?.areRelated(args);
      return args;
    });
    return isSound ? test : undefined;
  }

  /** Tests that are a little smaller, the boldest cut first. */
  *smaller(test: Statement[]): Iterable<Statement[]> {
    for (const [at, statement] of test.entries())
      if (!statement.variable && at < test.length - 1) yield test.toSpliced(at, 1);
    for (const call of callsIn(test)) {
      const args = call.args.map((each) => literalOf(each, test));
      for (const smaller of this.byCallee.get(keyOf(call))?.smaller(args) ?? [])
        yield withArguments(test, (each) => (each === call ? smaller : undefined));
    }
  }

  private changesState({ expression }: Statement): boolean {
    const source = expression.kind === "call" ? this.byCallee.get(keyOf(expression))?.setting.clues.source : undefined;
    return /[^=!<>]=[^=>]|\+\+|--|\.(pop|poll|shift|remove|clear|erase)/.test(source ?? "");
  }

  /** An object is told other things in another order, and then asked all that it can be. */
  private withOtherSteps({ draw, mood }: Drawing, test: Statement[]): Statement[] {
    const makings = test.filter(({ variable }) => variable);
    const names = [...new Set(test.flatMap((each) => targetOf(each) ?? []))];
    const classOf = (own: Statement[], name?: string): string =>
      JSON.stringify(callsIn(own.filter(({ variable }) => variable === name)).map(keyOf));
    const [name] = names;
    const making = makings.find(({ variable }) => variable === name);
    const isPlain = (each: Statement): boolean =>
      each.expression.kind !== "call" || each.expression.args.every(isValue);
    const messages = this.tests.flatMap((own) =>
      own.filter(
        (each) =>
          targetOf(each) && !each.variable && isPlain(each) && classOf(own, targetOf(each)) === classOf(test, name),
      ),
    );
    if (
      !name ||
      !making ||
      messages.length === 0 ||
      !test.every(isPlain) ||
      names.some((each) => classOf(test, each) !== classOf(test, name))
    )
      return test;
    const kinds = [
      ...groupBy(messages, ({ expression }) => ("name" in expression ? expression.name : "")).values(),
    ].flatMap(([first]) => first ?? []);
    const asks = kinds.filter(({ expression }) => expression.kind !== "call" || expression.args.length === 0);
    const tells = kinds.filter((each) => !asks.includes(each) || this.changesState(each));
    // A second object shows state that all of them share.
    const targets = between(draw, 0, 5) === 0 ? [name, `other_${name}`] : [name];
    const to = (target: string, { expression }: Statement): Statement => ({
      source: "",
      expression: { ...expression, target: { kind: "variable", name: target } } as Expression,
    });
    const favourite = oneOf(draw, tells.length > 0 ? tells : kinds);
    const steps = Array.from(
      { length: between(draw, 0, mood === "small" ? 2 : maxSteps) + (mood === "near" ? 4 : 0) },
      () => to(oneOf(draw, targets), oneOf(draw, [...tells, ...tells, ...tells, ...kinds])),
    );
    // What happens every so many times shows only in a long run.
    const run = [
      ...tells.filter((each) => each !== favourite).slice(0, 1),
      ...Array<Statement>(oneOf(draw, [4, 5, maxRun])).fill(favourite),
    ];
    if (mood === "ties") steps.splice(0, steps.length, ...run.map((each) => to(name, each)));
    const closing = targets.flatMap((target) => asks.map((each) => to(target, each)));
    return [
      ...targets.map((variable) => ({ ...making, variable })),
      ...steps,
      ...(steps.length + closing.length > 0 ? closing : [to(name, favourite)]),
    ];
  }
}

/** Up to `count` tests that keep all that the given ones share, and are none of them. */
export function drawCalls(given: Statement[][], count: number, seed: number): Statement[][] {
  const shape = new CallShape(given);
  const seen = new Set(given.map((test) => textOfTest(rewritten(test))));
  const drawn = drawings(4 * count, seed).flatMap((drawing) => {
    const test = shape.draw(drawing, "within");
    return test && !seen.has(textOfTest(test)) && seen.add(textOfTest(test)) ? [test] : [];
  });
  return drawn.slice(0, count);
}
