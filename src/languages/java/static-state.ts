// Finds the JUnit tests that a right console program fails only because its static fields outlive a run.
import type { Node } from "web-tree-sitter";
import { handedIn } from "../../model/project.js";
import type { UnitTest } from "../../model/start.js";
import type { Adaptation } from "../adaptation.js";
import { fieldText, hasAny, textsOf, withTree, words } from "../syntax.js";

const readerType = /(Scanner|Reader|InputStream|StreamTokenizer)$/;
const constantType = /^(int|long|short|byte|char|float|double|boolean|String)$/;
/** With one of these, a test may count on what an earlier one left behind. */
const ordering = words("FixMethodOrder TestMethodOrder");

function modifiersOf(declaration: Node): string {
  return declaration.children.find(({ type }) => type === "modifiers")?.text ?? "";
}

/** The types of the static fields that can change. */
function staticStateIn(root: Node): string[] {
  return root.descendantsOfType("field_declaration").flatMap((field) => {
    const [modifiers, type] = [modifiersOf(field), fieldText(field, "type")];
    return /\bstatic\b/.test(modifiers) && !(/\bfinal\b/.test(modifiers) && constantType.test(type)) ? type : [];
  });
}

/** The methods that a test calls: itself, in its set-up, or through the helpers of its file. */
function callsOf({ start, end }: UnitTest, methods: Node[]): Set<string> {
  const isOwn = (method: Node): boolean => method.startIndex < end && method.endIndex > start;
  const reached = new Set(methods.filter((method) => isOwn(method) || /@Before(Each)?\b/.test(modifiersOf(method))));
  const calls = new Set<string>();
  for (const method of reached) {
    for (const call of method.descendantsOfType("method_invocation")) calls.add(fieldText(call, "name"));
    for (const each of methods) if (calls.has(fieldText(each, "name"))) reached.add(each);
  }
  return calls;
}

/**
 * A test that calls main stands for a run of the program, which starts afresh. Any other test keeps its place among the
 * rest unless it types for a static reader, since a static field that should be an object's own is a fault to catch.
 */
export const findIndependentTests: Adaptation = async ({ start, driver, used }) => {
  if (!start.unitTests || !hasAny(driver.outline.names, ["main", "setIn"])) return {};
  const states = await Promise.all(used.map(({ text }) => withTree("java", text, staticStateIn)));
  const keeper = used.find((_, at) => states[at]?.some((type) => readerType.test(type)));
  if (states.flat().length === 0) return {};
  const { tests } = start.unitTests;
  const independent = await withTree("java", driver.text, (root) => {
    const methods = root.descendantsOfType("method_declaration");
    const signs = keeper ? ["main", "setIn"] : hasAny(textsOf(root, "identifier"), ordering) ? [] : ["main"];
    return tests.filter((test) => hasAny(callsOf(test, methods), signs));
  });
  if (independent.length === 0 || tests.length === 1) return {};
  const note =
    keeper &&
    `${handedIn(keeper).path} reads its input through a static field, which stays with the first test's input. So a test that types input and fails among the others is run again by itself.`;
  return { independentTests: independent.map(({ name }) => name), notes: note ? [note] : [] };
};
