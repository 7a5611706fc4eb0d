// Which functions a program defines, and what each calls. The six grammars name these things nearly alike.
import type { Node } from "web-tree-sitter";
import { mapTrees } from "../../2-parse/trees.js";
import { fieldText, words } from "../../languages/syntax.js";
import type { Project, ProjectSource } from "../../model/project.js";

export interface Place {
  file: string;
  line: number;
}

export interface Call extends Place {
  /** As it is written, with dots between its parts. */
  path: string;
  name: string;
  /** What it is called on: nothing, the object at hand, or something else whose type is not known. */
  on: "nothing" | "self" | "other";
  argumentCount: number;
}

/** A function with all that is written in it. One with no name stands for the rest of a file. */
export interface Routine extends Place {
  name: string;
  /** A function expression's own name, where it is held under another. */
  innerName: string;
  /** A call by its bare name does not reach it. */
  needsReceiver: boolean;
  /** Set in a language where several functions can share a name. */
  parameterCount?: number;
  calls: Call[];
  /** The names that it passes as arguments, which may be functions for another to call. */
  passed: string[];
  loops: Place[];
  /** The named function that it is written in. */
  outer?: Routine;
}

const functionTypes = words(`function_definition function_declaration generator_function_declaration method_definition
  method_declaration constructor_declaration function_expression arrow_function lambda lambda_expression`);
const callTypes = words("call call_expression method_invocation");
const loopTypes = words(`for_statement for_in_statement enhanced_for_statement for_range_loop while_statement
  do_statement for_in_clause`);

function partsOf(text: string): string[] {
  return text.replace(/<[^()]*>$/, "").split(/\s*(?:\??\.|::|->)\s*/);
}

function countOf(list: Node | null | undefined): number {
  return list?.namedChildren.filter(({ type, text }) => !type.includes("comment") && text !== "void").length ?? 0;
}

function nameOf(node: Node): string {
  const [declarator] = node.childForFieldName("declarator")?.descendantsOfType("function_declarator") ?? [];
  const holder = /declarator|assignment|pair|field_definition/.test(node.parent?.type ?? "") ? node.parent : undefined;
  const heldAs = ["name", "left", "key", "property", "declarator"]
    .map((field) => fieldText(holder, field))
    .find(Boolean);
  return partsOf(fieldText(declarator, "declarator") || heldAs || fieldText(node, "name")).at(-1) ?? "";
}

function routinesIn(root: Node, { handedInAs: file, language }: ProjectSource): Routine[] {
  const placeOf = ({ startPosition }: Node): Place => ({ file, line: startPosition.row + 1 });
  const rest: Routine = {
    ...placeOf(root),
    name: "",
    innerName: "",
    needsReceiver: true,
    calls: [],
    passed: [],
    loops: [],
  };
  const byNode = new Map<number, Routine>();
  const ownerOf = ({ parent }: Node): Routine => (parent ? (byNode.get(parent.id) ?? ownerOf(parent)) : rest);
  const overloads = language === "java" || language === "cpp";
  for (const node of root.descendantsOfType(functionTypes).filter((each) => each.isNamed && nameOf(each))) {
    const outer = (node.parent?.type === "decorated_definition" ? node.parent : node).parent?.parent;
    byNode.set(node.id, {
      ...placeOf(node),
      name: nameOf(node),
      innerName: fieldText(node, "name"),
      passed: [],
      needsReceiver: node.type === "method_definition" || outer?.type === "class_definition",
      parameterCount: overloads
        ? countOf(node.descendantsOfType(["formal_parameters", "parameter_list"])[0])
        : undefined,
      calls: [],
      loops: [],
      outer: ownerOf(node),
    });
  }
  for (const node of root.descendantsOfType(loopTypes)) ownerOf(node).loops.push(placeOf(node));
  for (const node of root.descendantsOfType(callTypes)) {
    const written =
      fieldText(node, "function") || [fieldText(node, "object") || [], fieldText(node, "name")].flat().join(".");
    const parts = partsOf(written);
    const on = parts.length === 1 ? "nothing" : /^(self|this|cls)$/.test(parts.slice(0, -1).join()) ? "self" : "other";
    const argumentList = node.childForFieldName("arguments");
    const argumentCount = countOf(argumentList);
    for (const { text } of argumentList?.namedChildren ?? []) ownerOf(node).passed.push(partsOf(text).at(-1) ?? "");
    ownerOf(node).calls.push({ ...placeOf(node), path: parts.join("."), name: parts.at(-1) ?? "", on, argumentCount });
  }
  return [rest, ...byNode.values()];
}

export class CallGraph {
  private constructor(readonly routines: Routine[]) {}

  static async of(project: Project): Promise<CallGraph> {
    return new CallGraph((await mapTrees(project, routinesIn)).flat());
  }

  /** The functions that a call may mean. With `surely`, only the one that it cannot but mean. */
  targetsOf({ name, on, argumentCount, file }: Call, surely: boolean): Routine[] {
    const named = this.routines.filter(
      (each) => [each.name, each.innerName].includes(name) && name !== "" && (on !== "nothing" || !each.needsReceiver),
    );
    const fitting = named.filter(({ parameterCount = argumentCount }) => parameterCount === argumentCount);
    const possible = fitting.length > 0 ? fitting : named;
    if (!surely) return possible;
    const near = fitting.filter((each) => each.file === file);
    const likely = near.length > 0 ? near : fitting;
    return on !== "other" && likely.length === 1 ? likely : [];
  }

  /** All the functions that some functions call, directly or through others. */
  calledFrom(starts: Routine[], surely: boolean): Set<Routine> {
    const calledBy = ({ calls, passed }: Routine): Routine[] => [
      ...calls.flatMap((call) => this.targetsOf(call, surely)),
      ...(surely ? [] : this.routines.filter(({ name }) => name !== "" && passed.includes(name))),
    ];
    const found = new Set(starts.flatMap(calledBy));
    for (const routine of found) for (const next of calledBy(routine)) found.add(next);
    return found;
  }
}
