// Which functions a program defines, and what each calls. The six grammars name these things nearly alike.
import type { Node } from "web-tree-sitter";
import { mapTrees } from "../../2-parse/trees.js";
import type { Language } from "../../languages/language.js";
import { fieldText, words } from "../../languages/syntax.js";
import { groupBy } from "../../model/group-by.js";
import type { Project, ProjectSource } from "../../model/project.js";
import { loops } from "../nodes.js";
import { nodesOnCycles } from "./cycles.js";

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

/** In a chain of calls each one's text holds all those before it, and only its end matters. */
const maxPathLength = 200;

function partsOf(text: string): string[] {
  return text
    .slice(-maxPathLength)
    .replace(/<[^()]*>$/, "")
    .split(/\s*(?:\??\.|::|->)\s*/);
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

function routinesIn(root: Node, { handedInAs: file }: ProjectSource, { hasOverloads: overloads }: Language): Routine[] {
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
  const routines = [rest];
  // Nodes come in the order of the text. Asking each for its ancestors would take as long as the tree is deep.
  const around: { routine: Routine; end: number }[] = [];
  for (const node of root.descendantsOfType([...functionTypes, ...loops, ...callTypes])) {
    while ((around.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= node.startIndex) around.pop();
    const owner = around.at(-1)?.routine ?? rest;
    if (loops.includes(node.type)) {
      owner.loops.push(placeOf(node));
    } else if (callTypes.includes(node.type)) {
      const written =
        fieldText(node, "function") || [fieldText(node, "object") || [], fieldText(node, "name")].flat().join(".");
      const parts = partsOf(written);
      const on =
        parts.length === 1 ? "nothing" : /^(self|this|cls)$/.test(parts.slice(0, -1).join()) ? "self" : "other";
      const argumentList = node.childForFieldName("arguments");
      const argumentCount = countOf(argumentList);
      for (const { text } of argumentList?.namedChildren ?? []) owner.passed.push(partsOf(text).at(-1) ?? "");
      owner.calls.push({ ...placeOf(node), path: parts.join("."), name: parts.at(-1) ?? "", on, argumentCount });
    } else if (node.isNamed && nameOf(node)) {
      const outer = (node.parent?.type === "decorated_definition" ? node.parent : node).parent?.parent;
      const routine: Routine = {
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
        outer: owner,
      };
      routines.push(routine);
      around.push({ routine, end: node.endIndex });
    }
  }
  return routines;
}

/**
 * A function, or all those that some calls may mean. With such lists as steps of their own, a thousand calls of a
 * thousand methods of one name make two thousand edges, and not a million.
 */
type Step = Routine | Routine[];

export class CallGraph {
  private readonly byName: Map<string, Routine[]>;
  private readonly byInnerName: Map<string, Routine[]>;
  private readonly targets = new Map<string, Routine[]>();

  private constructor(readonly routines: Routine[]) {
    const named = routines.filter(({ name }) => name !== "");
    this.byName = groupBy(named, ({ name }) => name);
    this.byInnerName = groupBy(
      named.filter(({ name, innerName }) => innerName !== "" && innerName !== name),
      ({ innerName }) => innerName,
    );
  }

  static async of(project: Project): Promise<CallGraph> {
    return new CallGraph((await mapTrees(project, routinesIn)).flat());
  }

  /** The functions that a call may mean. With `surely`, only the one that it cannot but mean. */
  targetsOf(call: Call, surely: boolean): Routine[] {
    const key = JSON.stringify([call.name, call.on, call.argumentCount, surely && call.file]);
    const targets = this.targets.get(key) ?? this.findTargets(call, surely);
    this.targets.set(key, targets);
    return targets;
  }

  /** Some functions, and all those that they call, directly or through others. */
  reachedFrom(starts: Routine[], surely: boolean): Routine[] {
    const found = new Set<Step>(starts);
    for (const step of found) for (const next of this.stepsAfter(step, surely)) found.add(next);
    return [...found].filter((step): step is Routine => !Array.isArray(step));
  }

  /** Those of some functions that call themselves, directly or through others. */
  recursiveAmong(routines: Routine[], surely: boolean): Routine[] {
    const onCycles = nodesOnCycles<Step>(routines, (step) => this.stepsAfter(step, surely));
    return routines.filter((routine) => onCycles.has(routine));
  }

  private stepsAfter(step: Step, surely: boolean): Step[] {
    if (Array.isArray(step)) return step;
    return [
      ...step.calls.map((call) => this.targetsOf(call, surely)),
      ...(surely ? [] : step.passed.map((name) => this.byName.get(name) ?? [])),
    ];
  }

  private findTargets({ name, on, argumentCount, file }: Call, surely: boolean): Routine[] {
    const named = [...(this.byName.get(name) ?? []), ...(this.byInnerName.get(name) ?? [])].filter(
      (each) => on !== "nothing" || !each.needsReceiver,
    );
    const fitting = named.filter(({ parameterCount = argumentCount }) => parameterCount === argumentCount);
    const possible = fitting.length > 0 ? fitting : named;
    if (!surely) return possible;
    const near = fitting.filter((each) => each.file === file);
    const likely = near.length > 0 ? near : fitting;
    return on !== "other" && likely.length === 1 ? likely : [];
  }
}
