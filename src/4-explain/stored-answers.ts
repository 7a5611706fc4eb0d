// A program that looks its answers up passes the tests without doing the task. Only a person may say that it does.
import type { Node } from "web-tree-sitter";
import { mapTrees } from "../2-parse/trees.js";
import type { Observation } from "../3-observe/observation.js";
import { fieldText } from "../languages/syntax.js";
import type { NamedCase } from "../model/case.js";
import { groupBy } from "../model/group-by.js";
import type { Explanation, Material } from "./explainer.js";
import { calls, characters, numbers, strings } from "./nodes.js";
import { dataFileOf, driverOf } from "./output/echoes.js";

const [leastTests, leastDerived, mostDerived, maxCharacters] = [3, 4, 12, 2000];

/** Its numbers by their values, and its words. */
function valuesIn(text: string): string[] {
  const found =
    text
      .slice(0, maxCharacters)
      .replace(/\\[nt]/g, " ")
      .match(/\d+(?:\.\d+)?|\p{L}+/gu) ?? [];
  return found.map((value) => (/^\d/.test(value) ? String(Number(value)) : value.toLowerCase()));
}

/** Students try their code on the handout's examples, in docstrings, assertions and functions of their own. */
function isOwnTest(literal: Node): boolean {
  for (let outer = literal.parent; outer; outer = outer.parent) {
    const name = ["function", "name", "declarator", "condition"].map((field) => fieldText(outer, field)).join(" ");
    if (outer.type === "assert_statement" || /assert|\btest|__main__/i.test(name.slice(0, 100))) return true;
  }
  return literal.parent?.type === "expression_statement";
}

/** Whether a literal is what an answer is looked up by: a key, a case, or what a variable is equal to. */
export function isKey(literal: Node): boolean {
  const outer = literal.parent;
  if (!outer) return false;
  if (/^(tuple|list|array|unary_\w+|parenthesized_expression|case_pattern)$/.test(outer.type)) return isKey(outer);
  if (/^argument(s|_list)$/.test(outer.type))
    return /(equals|strcmp|put|Map\.of)\($/.test(
      outer.parent?.text.slice(0, outer.startIndex - outer.parent.startIndex + 1) ?? "",
    );
  if (outer.children.some(({ type }) => ["==", "===", "in"].includes(type)))
    // A call with a number in it that is compared with another is a test of the student's own.
    return (
      outer.descendantsOfType(calls).every((call) => call.descendantsOfType(numbers).length === 0) &&
      !outer.type.startsWith("for")
    );
  const field = outer.type === "pair" ? "key" : outer.type.includes("case") ? "value" : "";
  return (
    /^(switch_label|case_clause)$/.test(outer.type) ||
    (field !== "" && outer.childForFieldName(field)?.equals(literal) === true)
  );
}

/** For each test, the values of its input and its answer that no other test has. */
function ownValuesOf(cases: NamedCase[]): string[][] {
  const all = cases.map((kase) => {
    const code = kase.test?.source ?? driverOf(kase);
    const literals = code.match(/"[^"\n]*"|'[^'\n]*'|(?<![\w.])\d+(?:\.\d+)?/g) ?? [];
    const texts = [
      [...kase.input, ...(kase.args ?? [])].join(" "),
      literals.join(" "),
      dataFileOf(kase),
      kase.expected,
    ];
    return [...new Set(texts.flatMap((text = "") => valuesIn(text)))];
  });
  const counts = groupBy(all.flat(), (value) => value);
  return all.map((values) => values.filter((value) => counts.get(value)?.length === 1));
}

/** With no other input to try, the source must look up the numbers of nearly every test, and not as a table of codes would. */
function holdsTheNumbers(tests: string[][], source: Set<string>, keys: Set<string>): boolean {
  const telling = tests
    .map((values) => values.filter((value) => /^\d/.test(value)).map(Number))
    .filter((own) => own.length >= 2 && Math.max(...own) >= 10);
  const stored = telling.filter(
    (own) => own.every((number) => source.has(String(number))) && own.some((number) => keys.has(String(number))),
  );
  const least = stored.map((own) => Math.min(...own));
  const areCodes = stored.every(({ length }) => length === 2) && Math.max(...least) - Math.min(...least) < least.length;
  return stored.length >= Math.max(leastTests, 0.75 * telling.length) && !areCodes;
}

/** Whether the program fails at least half of some inputs that are like the tests'. Each kind of answer has its turn. */
async function failsHalfOf(derived: NamedCase[], isRight: (kase: NamedCase) => Promise<boolean>): Promise<boolean> {
  const kinds = [...groupBy(derived, ({ expected }) => expected).values()];
  const inTurn = kinds.flatMap((alike) => alike.map((kase, turn) => ({ kase, turn }))).sort((a, b) => a.turn - b.turn);
  const cases = inTurn.slice(0, mostDerived).map(({ kase }) => kase);
  let [passed, failed] = [0, 0];
  for (const kase of cases) {
    if (await isRight(kase)) passed += 1;
    else failed += 1;
    if (2 * failed >= cases.length) return true;
    if (2 * passed > cases.length) break;
  }
  return false;
}

/** Why the score of a program that passes its tests should not be trusted, if it should not. */
export async function doubtOfStoredAnswers(
  { evidence, project }: Material,
  { formFaults }: Explanation,
  derivedCases: () => Promise<NamedCase[]>,
): Promise<string | undefined> {
  const { observer } = evidence;
  const { plan } = observer;
  if (!project || plan.key.suite.reference) return undefined;
  const passes = async (seen?: Observation): Promise<boolean> =>
    seen !== undefined && ((await plan.faultsOf(seen)).length === 0 || (await formFaults?.excuses(seen)) === true);
  const isRight = async (kase: NamedCase): Promise<boolean> => passes(await observer.observe(kase));
  const literals = await mapTrees(project, (root) =>
    root
      .descendantsOfType([...numbers, ...strings, ...characters])
      .flatMap((node) => (isOwnTest(node) ? [] : { values: valuesIn(node.text), isKey: isKey(node) })),
  );
  // Without a syntax tree, any word may be a literal.
  const bare = project.sources.flatMap(({ commands, isGiven, text }) => (commands && !isGiven ? valuesIn(text) : []));
  const source = new Set([...literals.flat().flatMap(({ values }) => values), ...bare]);
  const keys = new Set(literals.flat().flatMap((literal) => (literal.isKey ? literal.values : [])));

  const visible = [...plan.classCases].filter(({ hidden }) => !hidden);
  for (const [program, cases] of groupBy(visible, ({ start }) => (start?.drivers ? "" : start?.program))) {
    const passed: NamedCase[] = [];
    for (const kase of cases) if (await passes(evidence.about(kase))) passed.push(kase);
    if (passed.length < Math.max(2, 0.75 * cases.length)) continue;
    const tests = ownValuesOf(passed).filter(({ length }) => length > 0);
    // Most programs hold nothing of the tests, and are spared the further runs.
    if (3 * tests.filter((values) => values.some((value) => source.has(value))).length < tests.length) continue;
    const derived =
      program === "" ? [] : (await derivedCases()).filter(({ start, call }) => !call && start?.program === program);
    if (derived.length >= leastDerived) {
      if (await failsHalfOf(derived, isRight))
        return "it passes most or all of the tests, but fails at least half of the other inputs like theirs that were tried";
    } else if (holdsTheNumbers(tests, source, keys)) {
      return "it passes most or all of the tests, and its source looks up the numbers of nearly all of them";
    }
  }
  return undefined;
}
