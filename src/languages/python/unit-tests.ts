import type { Node } from "web-tree-sitter";
import type { UnitTest, UnitTestFile } from "../../model/start.js";
import { fieldText, textsOf } from "../syntax.js";

/** A function or class, with its decorators round it. */
interface Definition {
  name: string;
  node: Node;
  whole: Node;
}

const isNoTest = /^@(unittest\.|pytest\.mark\.|pytest\.)?(skip|fixture)\b/;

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

function isOn({ whole }: Definition): boolean {
  return !whole.namedChildren.some(({ type, text }) => type === "decorator" && isNoTest.test(text));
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

  const testsIn = (blocks: (Node | null)[], prefix: string): UnitTest[] =>
    definitionsIn(blocks, "function_definition")
      .filter((each) => each.name.startsWith("test") && isOn(each))
      .map(({ name, whole }) => ({ name: prefix + name, title: name, start: whole.startIndex, end: whole.endIndex }));
  const testsOf = (type: Definition, prefix = ""): UnitTest[] => {
    if (!isOn(type)) return [];
    const bodies = lineOf(type).map(({ node }) => node.childForFieldName("body"));
    const inner = definitionsIn(bodies.slice(0, 1), "class_definition").filter(({ name }) => name.startsWith("Test"));
    const own = `${prefix}${type.name}.`;
    return [...testsIn(bodies.toReversed(), own), ...(isCase(type) ? [] : inner.flatMap((each) => testsOf(each, own)))];
  };

  const cases = classes.filter(isCase).flatMap((type) => testsOf(type));
  // With unittest alone, a function or a plain class of such a name is a helper.
  if (cases.length > 0 && !textsOf(root, "identifier").has("pytest")) return { framework: "unittest", tests: cases };
  const plain = classes
    .filter((type) => !isCase(type) && type.name.startsWith("Test"))
    .flatMap((type) => testsOf(type));
  return { framework: "pytest", tests: [...testsIn([root], ""), ...plain, ...cases].sort((a, b) => a.start - b.start) };
}
