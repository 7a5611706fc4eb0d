// Tells a starter or an export beside a notebook from a file that holds work of its own.
import type { Node } from "web-tree-sitter";
import { repaired, type Source } from "../../model/project.js";
import { fieldText, hasAny, withTree, words } from "../syntax.js";

interface Sketch {
  /** Its lines of code, less those that do nothing. */
  lines: string[];
  /** Whether each function has more than a placeholder for a body. */
  functions: Map<string, boolean>;
  hasToDo: boolean;
}

const idle = /^(pass|None|\.\.\.|raise NotImplementedError\b.*)?$/;
const placeholder = /^(return|\w+ *=)( *(None|True|False|-?[\d.]+|""|''|\[\]|\{\}))?$/;
const toDo = /\b(to-?do|fixme|your (code|program|solution|answer))\b/i;

function isProse({ type, namedChildren }: Node): boolean {
  return type === "comment" || (type === "expression_statement" && namedChildren[0]?.type === "string");
}

function sketchOf({ text }: Source): Promise<Sketch> {
  const isWork = (statement: Node): boolean =>
    !isProse(statement) && !idle.test(statement.text) && !placeholder.test(statement.text);
  return withTree("python", text, (root) => {
    const prose = root.descendantsOfType(["comment", "expression_statement"]).filter(isProse);
    const code = repaired(
      text,
      prose.map(({ startIndex, endIndex }) => ({ start: startIndex, end: endIndex, text: "" })),
    );
    const functions = root
      .descendantsOfType("function_definition")
      .map(
        (each) =>
          [fieldText(each, "name"), each.childForFieldName("body")?.namedChildren.some(isWork) ?? false] as const,
      );
    return {
      lines: code.split("\n").flatMap((line) => (idle.test(line.trim()) ? [] : line.trim())),
      functions: new Map(functions),
      hasToDo: prose.some((each) => toDo.test(each.text)),
    };
  });
}

export async function isBlank(source: Source): Promise<boolean> {
  const { functions } = await sketchOf(source);
  const { names, imports } = source.outline;
  const mayStartAnother = imports.length > 0 && source.outline.traits.has("starts");
  return (
    !mayStartAnother && !hasAny(names, words("print write stdout exec")) && ![...functions.values()].includes(true)
  );
}

export async function supersedes(notebook: Source, other: Source): Promise<boolean> {
  const [own, theirs] = [await sketchOf(notebook), await sketchOf(other)];
  if (own.lines.join("\n") === theirs.lines.join("\n")) return true;
  const isNamesake = notebook.stem.toLowerCase() === other.stem.toLowerCase();
  const completes = (a: Sketch, b: Sketch): boolean =>
    [...b.functions].some(([name, hasWork]) => !hasWork && a.functions.get(name));
  if (completes(own, theirs)) return !completes(theirs, own);
  if (isNamesake && (await isBlank(other))) return true;
  // A finished script may also be a part of the notebook, with the scratch work left out. It asks for no more code.
  const given = theirs.lines.filter((line) => !placeholder.test(line));
  return theirs.hasToDo && (isNamesake || given.length > 0) && given.every((line) => own.lines.includes(line));
}
