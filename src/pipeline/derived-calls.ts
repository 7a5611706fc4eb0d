import type { Node } from "web-tree-sitter";
import { mapTrees } from "../2-parse/trees.js";
import { argumentsOf, calleeOf, calls, functions, partsOf } from "../4-explain/nodes.js";
import { readingOf } from "../assignment/case-checks.js";
import { type Call, drawCalls, textOfCall } from "../derive/calls.js";
import { shipped } from "../languages/index.js";
import { fieldText, withTree } from "../languages/syntax.js";
import { comparisonIn, isLoose, type NamedCase } from "../model/case.js";
import { isProject, type Project } from "../model/project.js";
import { invocationOf, type Runnable } from "../run/invocation.js";

const longestCall = 500;

const isLiteral = (node: Node): boolean =>
  node.descendantsOfType(["identifier", "interpolation", "template_substitution"]).length === 0;

/** The calls of the solution's own functions in a case's driver. */
async function callsIn(kase: NamedCase, solution: Project): Promise<(Call & { text: string; kase: NamedCase })[]> {
  const part = solution.parts?.get(kase.start?.id);
  const language = part && isProject(part) ? shipped(part.entry) : undefined;
  // Each derived call is another driver, which a compiled language would have to build for every edit.
  if (!part || !isProject(part) || language?.trials.buildCost !== 0) return [];
  const own = (
    await mapTrees(part, (root) =>
      root.descendantsOfType([...functions, "variable_declarator"]).map((node) => fieldText(node, "name")),
    )
  ).flat();
  return withTree(language.grammar, part.entry.text, (root) =>
    root.descendantsOfType(calls).flatMap((node) => {
      const given = argumentsOf(node);
      if (
        !own.includes(calleeOf(node)?.text ?? "") ||
        given.length === 0 ||
        !given.every(isLiteral) ||
        node.text.length > longestCall
      )
        return [];
      const args = given.map((each) => ({
        text: each.text,
        ...(/^(list|tuple|array)$/.test(each.type) && { elements: partsOf(each).map(({ text }) => text) }),
      }));
      return { callee: node.childForFieldName("function")?.text ?? "", args, text: node.text, kase };
    }),
  );
}

/** Drivers with one call changed, and what the solution prints for each. One on which it fails is taken to be outside the handout. */
export async function derivedCalls(
  cases: NamedCase[],
  source: Project,
  solution: Runnable,
  count: number,
  seed: number,
): Promise<NamedCase[]> {
  const driven = cases.filter(
    (kase) => kase.start?.drivers?.length === 1 && !kase.test && !kase.writes && !isLoose(comparisonIn(kase)),
  );
  const outputOf = async (kase: NamedCase): Promise<string | undefined> => {
    const run = await solution(invocationOf(kase, "piped"));
    return run.ending === "exited" ? readingOf(kase)(run) : undefined;
  };
  const given = (await Promise.all(driven.map((kase) => callsIn(kase, source)))).flat();
  const found: NamedCase[] = [];
  for (const { like, call } of drawCalls(given, count, seed)) {
    const kase = { ...like.kase, call: { from: like.text, to: textOfCall(call) } };
    const expected = await outputOf(kase);
    if (expected !== undefined) found.push({ ...kase, expected });
  }
  // A driver that prints its own verdict gives nearly every new call the same one, which proves nothing.
  return new Set(found.map(({ expected }) => expected)).size > 1 ? found : [];
}
