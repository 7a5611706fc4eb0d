// Turns what only IPython understands into plain Python. Every line stays where it was.
import type { Node } from "web-tree-sitter";
import { type Repair, repaired } from "../../model/project.js";
import { fieldText, withTree, words } from "../syntax.js";

/** These run the Python code that they are given, once. The other magics have no bearing on what a program prints. */
const runningMagics = words("time capture prun writefile");
const command =
  /^(\s*)(?:%%?[a-z]|![ \t]*[a-z./]|(?:pip3?|conda) install |\w+ *= *!(?:ls|pwd|cat|pip)\b|\?+[\w.]+\s*$|[\w.]+\?+\s*$)/;
const token = /#.*|("""|''')(?:\\[\s\S]|[^\\])*?\1|(["'])(?:\\[\s\S]|[^\\\n])*?\2|\\\n|[\s\S]/y;
const notebookModule = /^(IPython|google\.colab)\b/;
const richText = words("HTML Markdown Latex Math Pretty");

/** The end of the statement that starts at some place. A syntax tree cannot say, since magics spoil it. */
function endOfStatement(text: string, start: number): number {
  let depth = 0;
  token.lastIndex = start;
  for (let found = token.exec(text); found; found = token.exec(text)) {
    if (found[0] === "\n" && depth <= 0) return found.index;
    depth += Number("([{".includes(found[0])) - Number(")]}".includes(found[0]));
  }
  return text.length;
}

/** Leaves out `%magic` and `!shell` lines. A `%` that goes on with an expression, or stands in a string, is neither. */
export function withoutCommands(text: string): string {
  const statements: string[] = [];
  for (let start = 0; start <= text.length; ) {
    const lineEnd = text.indexOf("\n", start);
    const line = text.slice(start, lineEnd < 0 ? undefined : lineEnd);
    const timed = line.replace(/^(\s*(?:[\w, ]+=\s*)?)%time\s+(?=\S)/, "$1");
    const indent = command.exec(timed)?.[1];
    const end = indent === undefined ? endOfStatement(text, start) : start + line.length;
    // A block must not become empty.
    statements.push(indent === undefined ? timed + text.slice(start + line.length, end) : indent && `${indent}pass`);
    start = end + 1;
  }
  return statements.join("\n");
}

export function cellAsPython(text: string): string {
  const magic = /^\s*%%(\w+)(.*)/.exec(text);
  const [, name = "", rest = ""] = magic ?? [];
  const isCode = runningMagics.includes(name) && (name !== "writefile" || rest.trim().endsWith(".py"));
  if (magic && !isCode) return text.replace(/.+/g, "");
  // IPython takes the first line's indentation off the whole cell.
  const indent = /^[ \t]*(?=\S)/m.exec(text)?.[0] ?? "";
  return withoutCommands(text.replace(new RegExp(`^${indent}`, "gm"), ""));
}

/** Colab's export turns the whole of a cell with a cell magic into comments. */
export function withColabCells(text: string): string {
  return text.replace(/(?<=^# Commented out IPython magic.*\n)# %%.*(\n#( .*)?$)*/gm, (cell) =>
    cellAsPython(cell.replace(/^# ?/gm, "")),
  );
}

function replacing({ startIndex, endIndex, text }: Node, replacement: string): Repair {
  const breaks = text.split("\n").length - 1;
  return { start: startIndex, end: endIndex, text: replacement + " \\\n".repeat(breaks) };
}

/** The name that a chain of calls and attributes starts from. */
function rootOf(node: Node): string {
  const inner = node.childForFieldName("function") ?? node.childForFieldName("object");
  return inner ? rootOf(inner) : node.text;
}

/** An export has `get_ipython().run_cell_magic("time", "", CODE)` where the notebook had `%%time`. */
function codeOfMagic(call: Node): Node | undefined {
  const [name, ...rest] = call.childForFieldName("arguments")?.namedChildren ?? [];
  const magic = name?.text.slice(1, -1) ?? "";
  const isCode = runningMagics.includes(magic) && (magic !== "writefile" || /\.py\s*.$/.test(rest[0]?.text ?? ""));
  return isCode && /\.run_(cell|line)_magic$/.test(fieldText(call, "function")) ? rest.at(-1) : undefined;
}

function repairsOfCalls(root: Node): Repair[] {
  const imports = root
    .descendantsOfType(["import_statement", "import_from_statement"])
    .filter((each) => notebookModule.test(fieldText(each, "module_name") || fieldText(each, "name")));
  const imported = imports
    .flatMap((each) => each.childrenForFieldName("name"))
    .map((name) => fieldText(name, "alias") || name.text.replace(/\..*/, ""));
  const own = root.descendantsOfType("function_definition").map((each) => fieldText(each, "name"));
  const names = ["get_ipython", "display", ...imported].filter((name) => !own.includes(name));
  const repairs = imports.map((each) => replacing(each, "pass"));
  let done = 0;
  for (const call of root.descendantsOfType("call")) {
    const callee = call.childForFieldName("function");
    if (!callee || call.startIndex < done || !names.includes(rootOf(callee))) continue;
    const name = fieldText(callee, "attribute") || callee.text;
    // The program may have a display of its own from somewhere else.
    if (name === "display") repairs.push(replacing(callee, 'globals().get("display", print)'));
    else if (richText.includes(name)) repairs.push(replacing(callee, "str"));
    else if (imported.includes(rootOf(callee)) || rootOf(callee) === "get_ipython") {
      const code = codeOfMagic(call)?.text;
      repairs.push(replacing(call, code && !code.includes("\n") ? `exec(${code})` : "None"));
      done = call.endIndex;
    }
  }
  return repairs;
}

/** `display` prints, and the other calls of IPython and Colab do nothing. */
export async function withoutNotebookCalls(text: string): Promise<string> {
  return repaired(text, await withTree("python", text, repairsOfCalls));
}
