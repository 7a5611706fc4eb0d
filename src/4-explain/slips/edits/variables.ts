import type { Node } from "web-tree-sitter";
import { words } from "../../../languages/syntax.js";
import { enclosing, functions } from "../../nodes.js";

/** What may stand between a declaration and the name that it declares. */
const declarators = words(`init_declarator array_declarator pointer_declarator reference_declarator variable_declarator
  pattern_list tuple_pattern array_pattern`);
const declarations = words(`declaration parameter_declaration field_declaration local_variable_declaration
  formal_parameter enhanced_for_statement for_range_loop lexical_declaration variable_declaration formal_parameters
  required_parameter for_in_statement parameters default_parameter typed_parameter assignment for_statement for_in_clause`);
const notDeclared = words("value right size type body condition update initializer");
const scopes = words(`compound_statement block statement_block for_statement enhanced_for_statement for_range_loop
  for_in_statement class_body field_declaration_list`);
/** An identifier in one of these fields names something else than a variable. */
const otherNames = words("function name attribute field property declarator label");
const scalars = /^((unsigned|signed|long|short|int|char|float|double|size_t|var)\b\s*)*$/;

interface Variable {
  name: string;
  /** Equal for those that can stand for each other. */
  type: string;
  at: number;
  scope: [start: number, end: number];
}

function fieldOf(node: Node): string {
  const { parent } = node;
  return parent?.fieldNameForChild(parent.children.findIndex((child) => child.id === node.id)) ?? "";
}

function declared(name: Node, root: Node): Variable[] {
  let [node, depth] = [name, 0];
  for (
    ;
    node.parent && declarators.includes(node.parent.type) && !notDeclared.includes(fieldOf(node));
    node = node.parent
  )
    depth += Number(/array_d|pointer/.test(node.parent.type));
  const owner = node.parent;
  if (!owner || !declarations.includes(owner.type) || notDeclared.includes(fieldOf(node))) return [];
  const isPython = root.type === "module";
  const isOfPrototype = owner.type === "parameter_declaration";
  const { startIndex, endIndex } =
    enclosing(name, isPython ? functions : [...scopes, ...functions]) ?? (isOfPrototype ? owner : root);
  const type = isPython ? "" : (owner.childForFieldName("type")?.text ?? "");
  return [
    {
      name: name.text,
      type: `${scalars.test(type) ? "" : type} ${depth}`,
      at: name.startIndex,
      scope: [startIndex, endIndex],
    },
  ];
}

/** The variables of one file, as far as its syntax tree shows them. */
export class Variables {
  private readonly all: Variable[];
  /** Each mention of a variable that is not its first declaration. */
  readonly uses: Node[];

  constructor(root: Node) {
    const names = root.descendantsOfType("identifier");
    this.all = names.flatMap((name) => declared(name, root));
    this.uses = names.filter(
      (name) => this.seenFrom(name).some((known) => known.name === name.text) && !otherNames.includes(fieldOf(name)),
    );
  }

  /** The other variables that could stand in a node's place: those of its type, or else the plain numbers. */
  insteadOf(node: Node): string[] {
    const visible = this.seenFrom(node);
    const type = visible.findLast(({ name }) => name === node.text)?.type ?? " 0";
    return [
      ...new Set(visible.flatMap((other) => (other.type === type && other.name !== node.text ? other.name : []))),
    ];
  }

  isSeen(name: string, from: Pick<Node, "startIndex">): boolean {
    return this.seenFrom(from).some((each) => each.name === name);
  }

  /** Whether a node could stand at another place, as far as the variables that it uses from outside go. */
  fitsAt(node: Node, startIndex: number): boolean {
    const inside = (at: number): boolean => node.startIndex <= at && at < node.endIndex;
    const seen = [...this.seenFrom({ startIndex }), ...this.all.filter(({ at }) => inside(at))];
    return this.uses.every((use) => !inside(use.startIndex) || seen.some(({ name }) => name === use.text));
  }

  /** Whether a variable that a node declares is used anywhere but in another node. */
  isUsedOutside(declaration: Node, within: Node): boolean {
    const own = this.all.filter(({ at }) => declaration.startIndex <= at && at < declaration.endIndex);
    const isOutside = ({ startIndex }: Node): boolean =>
      startIndex < within.startIndex || startIndex >= within.endIndex;
    return this.uses.some(
      (use) => isOutside(use) && this.seenFrom(use).some((each) => each.name === use.text && own.includes(each)),
    );
  }

  private seenFrom({ startIndex }: Pick<Node, "startIndex">): Variable[] {
    return this.all.filter(({ at, scope: [start, end] }) => at < startIndex && start <= startIndex && startIndex < end);
  }
}
