import type { Node } from "web-tree-sitter";
import type { UnitTest, UnitTestFile } from "../../model/start.js";
import { fieldText, textsOf, words } from "../syntax.js";
import { hides } from "../test-pieces.js";

const testMarks = words("Test ParameterizedTest RepeatedTest TestFactory");

export function modifiersOf(declaration: Node): Node[] {
  return declaration.children.find(({ type }) => type === "modifiers")?.children ?? [];
}

function annotation(declaration: Node, ...names: string[]): Node | undefined {
  return modifiersOf(declaration).find((each) => names.includes(fieldText(each, "name").split(".").at(-1) ?? ""));
}

/** `declarations` are a method and the classes round it. */
function skipOf(declarations: Node[]): UnitTest["skipped"] {
  if (declarations.some((each) => annotation(each, "Disabled", "Ignore"))) return "always";
  const isAboutMachine = (modifier: Node): boolean =>
    /(En|Dis)abled(On|For|IfSystem|IfEnvironment)/.test(fieldText(modifier, "name"));
  return declarations.flatMap(modifiersOf).some(isAboutMachine) ? "on-some-machines" : undefined;
}

function isMarkedHidden(declaration: Node): boolean {
  return modifiersOf(declaration).some(
    (each) => !/DisplayName|Source$/.test(fieldText(each, "name")) && hides(each.text),
  );
}

function membersOf(type: Node | undefined, kind: string): Node[] {
  return type?.childForFieldName("body")?.namedChildren.filter((member) => member.type === kind) ?? [];
}

export function unitTestsIn(root: Node): UnitTestFile {
  const classes = root.descendantsOfType("class_declaration");
  /** A class and those of this file that it extends, ending in the name of the first that is from elsewhere. */
  const lineOf = (type: Node): { types: Node[]; origin: string } => {
    const types = [type];
    for (;;) {
      const origin = types.at(-1)?.childForFieldName("superclass")?.namedChildren[0]?.text.split("<")[0] ?? "";
      const base = classes.find((each) => fieldText(each, "name") === origin);
      if (!base || types.some(({ id }) => id === base.id)) return { types, origin };
      types.push(base);
    }
  };
  const testsOf = (type: Node, outer: Node[]): UnitTest[] => {
    const owners = [...outer, type];
    const name = owners.map((each) => fieldText(each, "name")).join("$");
    const { types, origin } = lineOf(type);
    const isTest = (method: Node): boolean =>
      annotation(method, ...testMarks) !== undefined ||
      (origin.endsWith("TestCase") && fieldText(method, "name").startsWith("test"));
    const isAbstract = modifiersOf(type).some(({ text }) => text === "abstract");
    const methods = isAbstract ? [] : types.toReversed().flatMap((each) => membersOf(each, "method_declaration"));
    const byName = new Map(methods.filter(isTest).map((method) => [fieldText(method, "name"), method]));
    const own = [...byName].map(([methodName, method]) => ({
      name: `${name}.${methodName}`,
      title: annotation(method, "DisplayName")?.descendantsOfType("string_literal")[0]?.text.slice(1, -1) ?? methodName,
      start: method.startIndex,
      end: method.endIndex,
      skipped: skipOf([...owners, method]),
      isMarkedHidden: [...owners, method].some(isMarkedHidden),
    }));
    return [...own, ...membersOf(type, "class_declaration").flatMap((inner) => testsOf(inner, owners))];
  };
  return {
    framework: textsOf(root, "identifier").has("jupiter") ? "junit5" : "junit4",
    tests: root.namedChildren.filter(({ type }) => type === "class_declaration").flatMap((type) => testsOf(type, [])),
  };
}
