import type { Node } from "web-tree-sitter";
import type { UnitTest, UnitTestFile } from "../../model/start.js";
import { fieldText, textsOf, words } from "../syntax.js";
import { hides } from "../test-pieces.js";

/** A function or class, with its decorators round it. */
interface Definition {
  name: string;
  node: Node;
  whole: Node;
}

/** A condition that is made of these alone is about the machine. */
const machineWords =
  words(`unittest pytest mark skipIf skipUnless skipif reason sys os platform name system version_info
  startswith shutil which`);

/** Of two with one name, the later replaces the earlier. */
function definitionsIn(blocks: (Node | null)[], type: string): Definition[] {
  const all = blocks
    .flatMap((block) => block?.namedChildren ?? [])
    .map((whole) => ({ whole, node: whole.childForFieldName("definition") ?? whole }))
    .filter(({ node }) => node.type === type)
    .map((each): [string, Definition] => [
      fieldText(each.node, "name"),
      { ...each, name: fieldText(each.node, "name") },
    ]);
  return [...new Map(all).values()];
}

function decoratorsOf({ whole }: Definition, name: RegExp): Node[] {
  return whole.namedChildren.filter(({ type, text }) => type === "decorator" && name.test(text.split("(")[0] ?? ""));
}

function skipOf(...definitions: Definition[]): UnitTest["skipped"] {
  if (definitions.some((each) => decoratorsOf(each, /\bskip$/).length > 0)) return "always";
  const conditions = definitions.flatMap((each) => decoratorsOf(each, /\bskip(if|unless)$/i));
  const isAboutMachine = (condition: Node): boolean =>
    [...textsOf(condition, "identifier")].every((name) => machineWords.includes(name));
  return conditions.length > 0 && conditions.every(isAboutMachine) ? "on-some-machines" : undefined;
}

function isMarkedHidden(definition: Definition): boolean {
  return decoratorsOf(definition, /^(?!.*(parametri[sz]e|patch|expand|\bdata\b))/).some(({ text }) => hides(text));
}

export function unitTestsIn(root: Node): UnitTestFile {
  const classes = definitionsIn([root], "class_definition");
  const basesOf = ({ node }: Definition): string[] =>
    node.childForFieldName("superclasses")?.namedChildren.map(({ text }) => text) ?? [];
  /** A class and those above it in the file that it is made of. */
  const lineOf = (type: Definition): Definition[] => [
    type,
    ...classes
      .filter(({ name, node }) => basesOf(type).includes(name) && node.endIndex <= type.node.startIndex)
      .flatMap(lineOf),
  ];
  const isCase = (type: Definition): boolean =>
    lineOf(type)
      .flatMap(basesOf)
      .some((base) => /test/i.test(base) && !classes.some(({ name }) => name === base));

  const testsIn = (blocks: (Node | null)[], owners: Definition[]): UnitTest[] =>
    definitionsIn(blocks, "function_definition")
      .filter((each) => each.name.startsWith("test") && decoratorsOf(each, /\bfixture$/).length === 0)
      .map((each) => ({
        name: [...owners, each].map(({ name }) => name).join("."),
        title: each.name,
        start: each.whole.startIndex,
        end: each.whole.endIndex,
        skipped: skipOf(...owners, each),
        isMarkedHidden: [...owners, each].some(isMarkedHidden),
      }));
  const testsOf = (type: Definition, outer: Definition[] = []): UnitTest[] => {
    const bodies = lineOf(type).map(({ node }) => node.childForFieldName("body"));
    const inner = definitionsIn(bodies.slice(0, 1), "class_definition").filter(({ name }) => name.startsWith("Test"));
    const owners = [...outer, type];
    return [
      ...testsIn(bodies.toReversed(), owners),
      ...(isCase(type) ? [] : inner.flatMap((each) => testsOf(each, owners))),
    ];
  };

  const cases = classes.filter(isCase).flatMap((type) => testsOf(type));
  const plainClasses = classes.filter((type) => !isCase(type) && type.name.startsWith("Test"));
  const plain = [...testsIn([root], []), ...plainClasses.flatMap((type) => testsOf(type))];
  const identifiers = root.descendantsOfType("identifier").map(({ text }) => text);
  // Beside unittest's classes, a function or a plain class that the file itself uses is a helper.
  const isHelper = ({ name }: UnitTest): boolean =>
    identifiers.filter((each) => each === name.split(".")[0]).length > 1;
  const others = cases.length === 0 || identifiers.includes("pytest") ? plain : plain.filter((test) => !isHelper(test));
  const framework = others.length > 0 || identifiers.includes("pytest") ? "pytest" : "unittest";
  return { framework, tests: [...others, ...cases].sort((a, b) => a.start - b.start) };
}
