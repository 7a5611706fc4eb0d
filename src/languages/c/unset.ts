// Finds the local variables that may be read before they are set. It only proposes: a run decides.
import type { Node } from "web-tree-sitter";
import type { Repair } from "../../model/project.js";
import { fieldText, words } from "../syntax.js";
import { insertion, type Suspect } from "../trials.js";

const maxVariables = 200;
/** Deeper than this, as in an endless chain of else-ifs, a variable is given the benefit of the doubt. */
const maxDepth = 400;
const exits = words("return_statement break_statement continue_statement goto_statement throw_statement");
const loops = words("for_statement while_statement for_range_loop");
const readers = /^(std::)?(f?printf|f?puts|strn?cat|strlen|strn?cmp|atoi|abs|max|min)$/;

/** Whether filling an object of this type with bytes is harmless, as it is where no constructor runs. */
function isPlain(type: Node | null, types: Map<string, Node>, isCpp: boolean, depth = 0): boolean {
  if (!type || depth > 8) return false;
  if (!isCpp || /^(primitive_type|sized_type_specifier|enum_specifier)$/.test(type.type)) return true;
  const named = types.get(fieldText(type, "name") || type.text);
  if (named && named.id !== type.id) return isPlain(named, types, isCpp, depth + 1);
  const body = type.childForFieldName("body");
  if (!body || type.descendantsOfType(["base_class_clause", "virtual"]).length > 0) return false;
  return body.namedChildren.every((member) => {
    if (member.type === "comment" || member.type === "access_specifier") return true;
    const isMethod = member.descendantsOfType("function_declarator").length > 0;
    if (isMethod) return member.childForFieldName("type") !== null;
    return !fieldText(member, "default_value") && isPlain(member.childForFieldName("type"), types, isCpp, depth + 1);
  });
}

class ReadUnset extends Error {}

/** Follows one variable through the statements after its declaration. */
class Flow {
  /** Of an array or a struct, the fields that have been stored to anywhere so far. */
  private readonly stored = new Set<string>();

  constructor(
    private readonly name: string,
    private readonly isScalar: boolean,
    /** The functions that take a reference, and so may set what they are given. */
    private readonly setters: Set<string>,
  ) {}

  /** Whether the variable is set on every way through some nodes. Throws at a read that may come first. */
  sets(nodes: (Node | null | undefined)[], above: Node[]): boolean {
    return nodes.some((node) => node && this.through(node, above));
  }

  private through(node: Node, above: Node[]): boolean {
    if (node.type === "identifier") return node.text === this.name && this.at(node, above);
    if (node.type === "sizeof_expression") return false;
    if (above.length > maxDepth) return true;
    const path = [node, ...above];
    const fields = (...names: string[]): boolean =>
      this.sets(
        names.map((name) => node.childForFieldName(name)),
        path,
      );
    if (node.type === "assignment_expression") return fields("right", "left");
    if (node.type === "if_statement")
      return fields("condition") || [fields("consequence"), fields("alternative")].every(Boolean);
    if (loops.includes(node.type)) {
      if (fields("initializer", "condition", "right")) return true;
      const isEndless = /^(\((1|true)\))?$/.test(fieldText(node, "condition")) && node.type !== "for_range_loop";
      return fields("body", "update") && (isEndless || !this.isScalar);
    }
    if (node.type === "switch_statement") {
      if (fields("condition")) return true;
      const cases = node.childForFieldName("body")?.namedChildren.filter(({ type }) => type === "case_statement") ?? [];
      const filled = cases.filter((each) => each.lastChild?.type !== ":");
      const set = filled.map((each) =>
        this.sets(
          each.namedChildren.filter(({ type }) => type !== "break_statement"),
          path,
        ),
      );
      return set.every(Boolean) && cases.some((each) => !fieldText(each, "value"));
    }
    return this.sets(node.namedChildren, path) || (this.isScalar && exits.includes(node.type));
  }

  /** One mention of the variable, with what lies round it, the nearest first. */
  private at(mention: Node, above: Node[]): boolean {
    let [place, key, steps] = [mention, "", 0];
    for (const outer of above) {
      const isPart = /^(subscript|field)_expression$/.test(outer.type) && outer.namedChildren[0]?.id === place.id;
      if (!isPart || this.isScalar) break;
      [place, key, steps] = [outer, key + fieldText(outer, "field"), steps + 1];
    }
    const [outer, further] = above.slice(steps);
    const operator = fieldText(outer, "operator");
    const callee = outer?.type === "argument_list" ? fieldText(further, "function") : undefined;
    const isStore =
      (outer?.type === "assignment_expression" && operator === "=" && outer.namedChildren[0]?.id === place.id) ||
      (outer?.type === "pointer_expression" && operator === "&") ||
      (operator === ">>" && outer?.lastChild?.id === place.id) ||
      (/declarat/.test(outer?.type ?? "") && outer?.childForFieldName("value")?.id !== place.id);
    const isWhole = !this.isScalar && (steps === 0 || key !== "");
    const escapes =
      callee !== undefined
        ? this.setters.has(callee.split(/\W/).at(-1) ?? "") || (isWhole && !readers.test(callee))
        : !this.isScalar && steps === 0 && operator !== "<<";
    if (isStore || escapes) this.stored.add(key);
    else if (!this.stored.has(key) || this.isScalar) throw new ReadUnset();
    return (isStore || escapes) && key === "";
  }
}

export function suspectsIn(root: Node, isCpp: boolean): Suspect[] {
  const types = new Map<string, Node>();
  for (const each of root.descendantsOfType(["struct_specifier", "class_specifier", "type_definition"])) {
    const type = each.type === "type_definition" ? each.childForFieldName("type") : each;
    if (type && (type !== each || fieldText(each, "body")))
      types.set(fieldText(each, "name") || fieldText(each, "declarator"), type);
  }
  const takingReferences = root
    .descendantsOfType("function_declarator")
    .filter((each) => fieldText(each, "parameters").includes("&"));
  const setters = new Set([
    ...words("get swap tie scanf fscanf sscanf gets fgets strcpy strncpy memset memcpy sprintf snprintf"),
    ...takingReferences.map((each) => fieldText(each, "declarator").split(/\W/).at(-1) ?? ""),
  ]);

  const variables = root
    .descendantsOfType(["compound_statement", "case_statement", "for_statement"])
    .flatMap(({ namedChildren }) =>
      namedChildren.flatMap((declaration, at) => {
        const isKept = declaration.children.some(({ type }) => type === "storage_class_specifier");
        if (declaration.type !== "declaration" || isKept || declaration.hasError) return [];
        return declaration
          .childrenForFieldName("declarator")
          .map((declarator) => ({ declaration, declarator, block: namedChildren, at }));
      }),
    );
  return variables.slice(0, maxVariables).flatMap(({ declaration, declarator, block, at }) => {
    let inner: Node | null = declarator;
    while (inner && /^(array|pointer)_declarator$/.test(inner.type)) inner = inner.childForFieldName("declarator");
    const type = declaration.childForFieldName("type");
    const isPointer = declarator.text.startsWith("*");
    if (inner?.type !== "identifier" || !(isPointer || isPlain(type, types, isCpp))) return [];
    const isRecord =
      !isPointer && /^(struct|class|union)_specifier$/.test((types.get(type?.text ?? "") ?? type)?.type ?? "");
    try {
      new Flow(inner.text, !isRecord && !declarator.text.includes("["), setters).sets(block.slice(at + 1), []);
      return [];
    } catch (error) {
      if (!(error instanceof ReadUnset)) throw error;
      const isInHead = declaration.parent?.type === "for_statement";
      const { endIndex: end } = isInHead ? declarator : declaration;
      return { name: inner.text, line: inner.startPosition.row + 1, end, isInHead };
    }
  });
}

/** gridgrade_spoil is in runtime/launch.c. */
const declaration = `#ifdef __cplusplus
extern "C"
#endif
void gridgrade_spoil(void *, unsigned long, int);
#line 1
`;

/** Lets a run fill any one of some variables with rubbish. `first` is the number of the first. */
export function spoiling(suspects: Suspect[], first: number): Repair[] {
  return [
    insertion(0, declaration),
    ...suspects.map(({ name, end, isInHead }, at) => {
      const call = `gridgrade_spoil((void *)&${name}, sizeof ${name}, ${first + at})`;
      return insertion(end, isInHead ? ` = (${name} = 0, ${call}, ${name})` : ` ${call};`);
    }),
  ];
}

/** The files that make a run fill the variable of this number, with a large value or with a negative one. */
export function choosing(number: number, isNegative: boolean): Record<string, string> {
  return { ".gridgrade-version": String(2 * number + Number(isNegative)) };
}
