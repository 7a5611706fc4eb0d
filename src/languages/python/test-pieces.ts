import type { Node } from "web-tree-sitter";
import { fieldText, textsOf } from "../syntax.js";
import { type Piece, pieceAt } from "../test-pieces.js";

const setUp = /^(async)?set_?up(_?(class|module|method|function))?$/i;
/** The frameworks look for these by name. */
const implicit = /^(__|pytest|(async)?(set_?up|tear_?down)|(load_tests|run|maxDiff|longMessage|failureException)$)/i;
/** These build a value, and do nothing that another test could notice. */
const plainCall =
  /^(list|dict|set|frozenset|tuple|range|zip|sorted|int|float|str|open)$|\.(append|extend|update|add|split|read\w*|loads?)$/;

/** The variable that `a`, `a[0].b` or `self.a.b()` starts from. */
function baseOf(node: Node | null): string[] {
  if (!node) return [];
  if (node.type === "identifier") return [node.text];
  if (node.type === "attribute" && /^(self|cls)$/.test(fieldText(node, "object")))
    return [fieldText(node, "attribute")];
  if (/pattern|tuple|list/.test(node.type)) return node.namedChildren.flatMap(baseOf);
  return baseOf(node.namedChildren[0] ?? null);
}

const targetsIn = (node: Node, ...types: string[]): Node[] =>
  node
    .descendantsOfType(types)
    .flatMap((each) => each.childForFieldName("left") ?? each.childForFieldName("alias") ?? []);

/** Variables that are bound anew, and not just changed. */
function boundBy(targets: Node[]): string[] {
  return targets.filter(({ type }) => type !== "subscript" && type !== "attribute").flatMap(baseOf);
}

/** A string may name a fixture or an attribute. */
function usesOf(node: Node, isFunction: boolean): string[] {
  const own = ["for_in_clause", "for_statement", "as_pattern", ...(isFunction ? ["assignment"] : [])];
  const hasGlobals = node.descendantsOfType("global_statement").length > 0;
  // What a loop runs over, or a decorator holds, may be a global of the same name.
  const outer = node.descendantsOfType(["decorator", "parameters"]).flatMap((each) => [...textsOf(each, "identifier")]);
  const iterated = node.descendantsOfType("for_in_clause").flatMap((each) => fieldText(each, "right").split(/\W+/));
  const locals = hasGlobals ? [] : boundBy(targetsIn(node, ...own));
  return [
    ...[...textsOf(node, "identifier")].filter((name) => !locals.includes(name)),
    ...[...outer, ...iterated],
    ...node.descendantsOfType("attribute").map((each) => fieldText(each, "attribute")),
    ...textsOf(node, "string_content"),
  ];
}

export function piecesOf(root: Node): Piece[] {
  const assigned = targetsIn(root, "assignment", "for_statement", "as_pattern");
  const variables = new Set([
    ...boundBy(assigned),
    ...assigned.filter((each) => /^(self|cls)$/.test(fieldText(each, "object"))).flatMap(baseOf),
  ]);

  const statement = (node: Node, within: Piece | undefined, isInSetUp: boolean): Piece => {
    const calls = node.descendantsOfType("call");
    const changed = [
      ...targetsIn(node, "assignment", "augmented_assignment", "for_statement", "as_pattern"),
      ...calls.filter(({ parent }) => parent?.type === "expression_statement"),
    ].flatMap(baseOf);
    const isData =
      changed.every((name) => variables.has(name) && !implicit.test(name)) &&
      node.descendantsOfType(["import_statement", "import_from_statement", "function_definition", "class_definition"])
        .length === 0 &&
      (!isInSetUp || calls.every((call) => plainCall.test(fieldText(call, "function"))));
    // `entry = book.add(1)` changes the book too.
    const receivers = calls
      .filter((call) => !/\.(copy|split\w*|items|keys|values)$/.test(fieldText(call, "function")))
      .flatMap(baseOf);
    const defines =
      isData && changed.length > 0 ? [...changed, ...receivers.filter((name) => variables.has(name))] : [];
    return pieceAt(node, defines, usesOf(node, false), within);
  };

  const piecesIn = (block: Node | null, within?: Piece, isInSetUp = false): Piece[] =>
    (block?.namedChildren ?? []).flatMap((whole): Piece[] => {
      if (whole.type === "comment") return [];
      const node = whole.childForFieldName("definition") ?? whole;
      const [name, body] = [fieldText(node, "name"), node.childForFieldName("body")];
      const isClass = node.type === "class_definition";
      if (!isClass && node.type !== "function_definition") return [statement(whole, within, isInSetUp)];
      const head = [...whole.namedChildren, ...node.namedChildren].filter(
        ({ id }) => id !== body?.id && id !== node.id,
      );
      const headUses = head.flatMap((each) => usesOf(each, false)).filter((each) => each !== name);
      const holdsTests = isClass && (/TestCase/.test(fieldText(node, "superclasses")) || /\bdef test/.test(node.text));
      if (holdsTests || (!isClass && setUp.test(name))) {
        const piece = pieceAt(whole, isClass ? [name] : [], headUses, within);
        return [piece, ...piecesIn(body, piece, !isClass)];
      }
      const isImplicit = implicit.test(name) || headUses.includes("autouse");
      const aliases = headUses.includes("fixture")
        ? head.flatMap((each) => /\bname\s*=\s*["'](\w+)/.exec(each.text)?.[1] ?? [])
        : [];
      return [pieceAt(whole, isImplicit ? [] : [name, ...aliases], usesOf(whole, !isClass), within)];
    });
  return piecesIn(root);
}
