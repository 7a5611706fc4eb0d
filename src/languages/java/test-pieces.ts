import type { Node } from "web-tree-sitter";
import { fieldText, textsOf } from "../syntax.js";
import { type Piece, pieceAt } from "../test-pieces.js";
import { modifiersOf } from "./unit-tests.js";

/** Any other annotation may have the framework use a member that nothing names. */
const inertMarks = /^(SuppressWarnings|SafeVarargs|Deprecated|Nested|DisplayName|)$/;
/** These build a value, and do nothing that another test could notice. */
const plainCall =
  /^(of|asList|entry|ofEntries|add|addAll|put|split|(Array|Linked|Hash|Tree|LinkedHash)(List|Map|Set)\b.*)$/;

/** The variable that `a`, `a[0].b` or `this.a.b()` starts from. */
function baseOf(node: Node | null | undefined): string[] {
  if (!node) return [];
  if (node.type === "identifier") return [node.text];
  if (node.type === "field_access" && fieldText(node, "object") === "this") return [fieldText(node, "field")];
  return baseOf(node.namedChildren[0]);
}

const declaredIn = (node: Node): string[] =>
  node.descendantsOfType("variable_declarator").map((each) => fieldText(each, "name"));

/** A string may name a method, as in @MethodSource. Without one, that takes the method of the test's own name. */
function usesOf(node: Node): string[] {
  const strings = [...textsOf(node, "string_fragment")].map((text) => text.replace(/^.*#|\(.*$/g, ""));
  return [...textsOf(node, "identifier", "type_identifier"), ...strings];
}

/** An interface or a base class may need a method that no test names. */
function mayOverride(member: Node): boolean {
  const bases = ["superclass", "interfaces"].map((field) => fieldText(member.parent?.parent, field)).join("");
  const isOwn = modifiersOf(member).some(({ text }) => text === "private" || text === "static");
  return member.type === "method_declaration" && bases !== "" && !bases.endsWith("TestCase") && !isOwn;
}

export function piecesOf(root: Node): Piece[] {
  const fields = root.descendantsOfType("field_declaration").flatMap(declaredIn);

  const statement = (node: Node, within: Piece): Piece => {
    const changed = node.descendantsOfType("expression_statement").flatMap(baseOf);
    const calls = node.descendantsOfType(["method_invocation", "object_creation_expression"]);
    const isData =
      node.type !== "local_variable_declaration" &&
      changed.every((name) => fields.includes(name)) &&
      calls.every((call) => plainCall.test(fieldText(call, "name") || fieldText(call, "type")));
    return pieceAt(node, isData ? changed : [], usesOf(node), within);
  };

  const piecesIn = (nodes: Node[], within?: Piece): Piece[] =>
    nodes.flatMap((node): Piece[] => {
      const name = fieldText(node, "name");
      const marks = modifiersOf(node).map((each) => fieldText(each, "name").split(".").at(-1) ?? "");
      const body = node.type === "static_initializer" ? node.lastChild : node.childForFieldName("body");
      const inner = body?.namedChildren.filter(({ type }) => !type.endsWith("comment")) ?? [];
      const head = node.namedChildren.filter(({ id }) => id !== body?.id).flatMap(usesOf);
      if (node.type === "class_declaration" && /@[\w.]*Test|\bvoid test/.test(node.text)) {
        const piece = pieceAt(
          node,
          [name],
          head.filter((each) => each !== name),
          within,
        );
        return [piece, ...piecesIn(inner, piece)];
      }
      if (node.type === "static_initializer" || name === "setUp" || marks.some((mark) => mark.startsWith("Before"))) {
        const piece = pieceAt(node, [], head, within);
        return [piece, ...inner.map((each) => statement(each, piece))];
      }
      const isNamed =
        /^(field|method|class|record|enum|interface)_declaration$/.test(node.type) &&
        !/^(tearDown|suite|main)$/.test(name) &&
        !mayOverride(node) &&
        marks.every((mark) => inertMarks.test(mark));
      const defines = !isNamed ? [] : node.type === "field_declaration" ? declaredIn(node) : [name];
      return node.type.endsWith("comment") ? [] : [pieceAt(node, defines, usesOf(node), within)];
    });
  return piecesIn(root.namedChildren);
}
