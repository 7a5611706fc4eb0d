// Further calls like those of the tests, with the solution's answers.
import type { Node } from "web-tree-sitter";
import { mapTrees } from "../2-parse/trees.js";
import { calleeOf, calls, functions } from "../4-explain/nodes.js";
import { subjectOf, withSteps } from "../assignment/calls.js";
import { readingOf } from "../assignment/case-checks.js";
import { answeredBy, unanswered } from "../calls/answers.js";
import { writtenStatements } from "../calls/notation.js";
import { parseStatement } from "../calls/parse.js";
import { isValue, numberIn, partsOf } from "../calls/values.js";
import { largestInt } from "../compare/numbers.js";
import { drawCalls } from "../derive/domains/calls.js";
import { shipped } from "../languages/index.js";
import { fieldText, withTree } from "../languages/syntax.js";
import type { Statement, Step } from "../model/calls.js";
import { comparisonIn, isLoose, type NamedCase } from "../model/case.js";
import { groupBy } from "../model/group-by.js";
import { isProject, type Project } from "../model/project.js";
import { invocationOf, type Runnable } from "../run/invocation.js";

const [longestCall, maxCutOffs, leastShare] = [500, 3, 12];

const largestIn = (steps: Step[] = []): number =>
  Math.max(
    0,
    ...steps.flatMap(({ value }) => (value ? partsOf(value) : [])).map((part) => Math.abs(numberIn(part) ?? 0)),
  );

/** A case with other statements. Nothing if the solution stops on them, or gives what no test led anyone to expect. */
export async function answeredCalls(
  like: NamedCase[],
  statements: Statement[],
  solution: Runnable,
): Promise<NamedCase | "cut-off" | undefined> {
  const [model] = like;
  if (!model) return undefined;
  const open = unanswered(statements);
  const {
    calls: run,
    ending,
    limit,
  } = await solution({ ...invocationOf({ ...model, steps: open, expected: undefined }), faultsIn: async () => [] });
  if (limit) return "cut-off";
  const given = like.flatMap(({ steps = [] }) => steps);
  const printing = given.some(({ printed }) => printed !== "") || !!model.start?.calls?.printers?.length;
  const steps = statements.flatMap((statement, at) => {
    const reply = run?.replies[at];
    const isKnown =
      reply?.kind === "returned" ||
      (reply?.kind === "raised" && reply.isMeant && given.some(({ raises }) => raises === reply.types[0]));
    return reply && isKnown ? answeredBy(statement, printing ? reply : { ...reply, printed: "" }) : [];
  });
  const isOdd = !(largestIn(steps) <= Math.max(largestInt, largestIn(given)));
  return ending === "exited" && steps.length === statements.length && !isOdd
    ? { ...model, ...withSteps(steps) }
    : undefined;
}

/** Up to `count` further tests of functions, shared among them. Each has the id of a test that it is like. */
export async function derivedTests(
  cases: NamedCase[],
  solution: Runnable,
  count: number,
  seed: number,
): Promise<NamedCase[]> {
  const families = [
    ...groupBy(
      cases.filter(({ steps }) => steps),
      ({ steps = [] }) => subjectOf(steps),
    ).values(),
  ];
  const found: NamedCase[] = [];
  let cutOffs = 0;
  for (const family of families) {
    const share = Math.max(leastShare, Math.ceil(count / families.length));
    const goal = found.length + share;
    for (const test of drawCalls(
      family.map(({ steps = [] }) => steps),
      2 * share,
      seed,
    )) {
      if (found.length === goal || cutOffs >= maxCutOffs) break;
      const kase = await answeredCalls(family, test, solution);
      if (kase === "cut-off") cutOffs++;
      else if (kase) found.push(kase);
    }
  }
  return found;
}

interface InDriver {
  kase: NamedCase;
  statement: Statement;
  /** The call as its driver has it, and the same with other arguments. */
  text: string;
  like(other: Statement): string;
}

/** The calls of the solution's own functions in a case's driver, as far as their arguments are literals. */
async function callsIn(kase: NamedCase, solution: Project): Promise<InDriver[]> {
  const part = solution.parts?.get(kase.start?.id);
  const language = part && isProject(part) ? shipped(part.entry) : undefined;
  // Each derived call is another driver, which a compiled language would have to build for every edit.
  if (!part || !isProject(part) || language?.trials.buildCost !== 0) return [];
  const namesIn = (root: Node): string[] =>
    root.descendantsOfType([...functions, "variable_declarator"]).map((node) => fieldText(node, "name"));
  const own = (await mapTrees(part, namesIn)).flat();
  return withTree(language.grammar, part.entry.text, (root) =>
    root.descendantsOfType(calls).flatMap((node) => {
      const [name = "", callee] = [calleeOf(node)?.text, fieldText(node, "function")];
      const statement = parseStatement(name + fieldText(node, "arguments"));
      const args = statement.expression.kind === "call" ? statement.expression.args : [];
      if (!own.includes(name) || args.length === 0 || !args.every(isValue) || node.text.length > longestCall) return [];
      const like = (other: Statement): string =>
        writtenStatements([other], language.calls.notation)
          .join()
          .replace(/^[^(]*/, () => callee);
      return { kase, statement, text: node.text, like };
    }),
  );
}

/** Drivers with one call changed, and what the solution prints for each. One on which it fails is taken to be outside the handout. */
export async function derivedDrivers(
  cases: NamedCase[],
  source: Project,
  solution: Runnable,
  count: number,
  seed: number,
): Promise<NamedCase[]> {
  const driven = cases.filter(
    (kase) => kase.start?.drivers?.length === 1 && !kase.test && !kase.writes && !isLoose(comparisonIn(kase)),
  );
  const given = (await Promise.all(driven.map((kase) => callsIn(kase, source)))).flat();
  const families = [...groupBy(given, ({ statement }) => subjectOf([statement])).values()].filter(
    ({ length }) => length > 1,
  );
  const found: NamedCase[] = [];
  for (const family of families) {
    const [{ kase: model, text, like }] = family as [InDriver];
    for (const [call] of drawCalls(
      family.map(({ statement }) => [statement]),
      Math.ceil(count / families.length),
      seed,
    )) {
      const kase = { ...model, call: { from: text, to: like(call as Statement) } };
      const run = await solution(invocationOf(kase, "piped"));
      if (run.ending === "exited") found.push({ ...kase, expected: readingOf(kase)(run) });
    }
  }
  // A driver that prints its own verdict gives nearly every new call the same one, which proves nothing.
  return new Set(found.map(({ expected }) => expected)).size > 1 ? found : [];
}
