// A copy of a program that says when it gets to some of its lines, and what its variables hold there.
import type { Node } from "web-tree-sitter";
import { insertion, loopTypes, valueMark } from "../languages/trials.js";
import { type Project, type Repair, repaired } from "../model/project.js";
import { printedText, type Transcript } from "../model/transcript.js";
import { type EditedFile, withText } from "./copy.js";
import { blocks, conditionsIn, simpleStatements } from "./nodes.js";

export interface Watch {
  /** Tells it from the other watches of a copy. */
  number: number;
  /** A condition, or a statement. */
  node: Node;
  names?: string[];
}

const markPrefix = "gridgrade-watch ";
const tested = ["if_statement", "elif_clause", ...loopTypes];
const statements = [
  ...simpleStatements,
  "declaration",
  "local_variable_declaration",
  "lexical_declaration",
  "variable_declaration",
  "delete_statement",
];

const covers =
  (line: number) =>
  (node: Node): boolean =>
    node.startPosition.row < line && line <= node.endPosition.row + 1;

/** What a Python for goes through is worked out once, as a condition is each time. */
function headsIn(root: Node): Node[] {
  const sources = root.descendantsOfType("for_statement").flatMap((loop) => loop.childForFieldName("right") ?? []);
  return [...conditionsIn(root, tested), ...sources];
}

/** The statements before which a watch can stand. The head of a for holds some that it cannot. */
export function statementsIn(root: Node): Node[] {
  const bodies = root.descendantsOfType("for_statement").map((loop) => loop.childForFieldName("body")?.id);
  return root
    .descendantsOfType(statements)
    .filter(
      ({ id, parent }) =>
        bodies.includes(id) ||
        !/^(for_statement|class_body|translation_unit|export_statement)$/.test(parent?.type ?? ""),
    );
}

/** The condition or the statement with which a line starts its work. */
export function placeOfLine(root: Node, line: number): Node | undefined {
  const isOnlyLine = (loop: Node): boolean => loop.startPosition.row + 1 === line && loop.endPosition.row + 1 === line;
  // The body of a for-each on one line changes its variable where no watch can be put.
  if (root.descendantsOfType(loopTypes).some((loop) => !loop.childForFieldName("condition") && isOnlyLine(loop)))
    return undefined;
  return headsIn(root).find(covers(line)) ?? statementsIn(root).findLast(covers(line));
}

function changesFor(
  { number, node, names = [] }: Watch,
  { language: { trials, idioms } }: EditedFile,
  stream: "stdout" | "stderr",
): Repair[] {
  const watch = trials.watch(`${markPrefix}${number}`, names, stream);
  const { startIndex: start, endIndex: end } = node;
  if (!statements.includes(node.type)) return [insertion(start, `(${watch} ${idioms.or} (`), insertion(end, "))")];
  if (!idioms.terminator) return [insertion(start, `${watch}; `)];
  const statement = `if (${watch}) {} `;
  return blocks.includes(node.parent?.type ?? "")
    ? [insertion(start, statement)]
    : [insertion(start, `{ ${statement}`), insertion(end, " }")];
}

/** Every line stays where it is. */
export function withWatches(project: Project, file: EditedFile, watches: Watch[]): Project {
  // A unit test's run keeps only what was printed, while in a dialog that would confuse whoever types.
  const isTested = [...(project.parts?.values() ?? [])].some((part) => "framework" in part && part.framework);
  const changes = watches.flatMap((watch) => changesFor(watch, file, isTested ? "stdout" : "stderr"));
  return withText(project, file, (file.language.trials.watchPrelude ?? "") + repaired(file.text, changes));
}

/** The watches that a run went past, in order. Of a long run only the last ones are known. */
export function watchesIn(run: Transcript): { number: number; values: string[] }[] {
  return `${run.stderr}\n${printedText(run)}`
    .split(`\n${markPrefix}`)
    .slice(1)
    .map((part) => ({
      number: Number.parseInt(part, 10),
      values: part
        .split("\n")
        .flatMap((line) => (line.startsWith(valueMark) ? line.slice(valueMark.length).trimEnd() : [])),
    }));
}
