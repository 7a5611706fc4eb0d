import type { Node } from "web-tree-sitter";
import type { Import, Outline, Repair, Source } from "../../model/project.js";
import type { Use } from "../language.js";
import { findSource } from "../resolve.js";
import { fieldText, hasAny, importAt, liesWithin, runsInBackground, textsOf, traitsOf, words } from "../syntax.js";

const tellingTime = words(`time_ns monotonic monotonic_ns perf_counter perf_counter_ns clock_gettime clock_gettime_ns
  localtime gmtime ctime asctime strftime times stat getmtime st_mtime fork popen`);
const importingCalls = words("__import__ import_module importlib.import_module");
const keyReaders = words("getch getche getwch getwche");
const definitions = ["function_definition", "class_definition", "lambda"];

function importsOf(root: Node, calls: Node[]): Import[] {
  const namesIn = (statement: Node): Node[] =>
    statement.childrenForFieldName("name").map((name) => name.childForFieldName("name") ?? name);
  const statements = root.descendantsOfType(["import_statement", "import_from_statement"]).flatMap((statement) => {
    const eager = statement.parent?.type === "module";
    const from = statement.childForFieldName("module_name");
    if (!from) return namesIn(statement).map((name) => importAt(name, eager));
    return { ...importAt(from, eager), members: namesIn(statement).map(({ text }) => text) };
  });
  const dynamic = calls.flatMap((call) => {
    const argument = importingCalls.includes(fieldText(call, "function")) ? firstArgument(call) : undefined;
    const [content] = argument?.type === "string" ? argument.descendantsOfType("string_content") : [];
    return content ? importAt(content, false) : [];
  });
  return [...statements, ...dynamic];
}

function firstArgument(call: Node): Node | undefined {
  return call.childForFieldName("arguments")?.namedChildren[0];
}

/** Loading the file calls something for its effect, and does not only define things. */
function doesSomething(calls: Node[]): boolean {
  return calls.some(
    (call) =>
      ["expression_statement", "raise_statement"].includes(call.parent?.type ?? "") &&
      !liesWithin(call, ...definitions),
  );
}

/** The working copy is in UTF-8, whatever the file says of itself in its first two lines. */
function codingRepairs(root: Node): Repair[] {
  return root.children
    .slice(0, 2)
    .filter(({ type, text, startPosition }) => type === "comment" && startPosition.row < 2 && /coding[:=]/.test(text))
    .map(({ startIndex, endIndex }) => ({ start: startIndex, end: endIndex, text: "# coding: utf-8" }));
}

export function outline(root: Node): Outline {
  const calls = root.descendantsOfType("call");
  const imports = importsOf(root, calls);
  const modules = new Set(imports.map(({ name }) => name.split(".")[0] ?? ""));
  const names = textsOf(root, "identifier");
  const strings = new Set([...textsOf(root, "string_content")].map((text) => text.replaceAll("\\\\", "\\")));
  const attributes = textsOf(root, "attribute");
  const opened = new Set(
    calls.flatMap((call) => (fieldText(call, "function") === "open" ? (firstArgument(call)?.text ?? []) : [])),
  );
  const bypassesLauncher =
    opened.has("0") ||
    strings.has("/dev/stdin") ||
    modules.has("select") ||
    hasAny(attributes, ["os.read", "os.fdopen", "stdin.fileno", "sys.stdin.fileno"]);
  const traits = traitsOf(root, {
    starts: doesSomething(calls),
    "may-start": calls.some((call) => !liesWithin(call, ...definitions, "decorator")),
    "reads-input": bypassesLauncher || hasAny(names, ["input", "stdin", "fileinput"]),
    tests: hasAny(modules, ["unittest", "pytest"]),
    "bypasses-launcher": bypassesLauncher,
    "reads-keys": calls.some(
      (call) =>
        keyReaders.includes(fieldText(call, "function").split(".").at(-1) ?? "") &&
        call.parent?.type !== "expression_statement",
    ),
    "notices-time":
      hasAny(names, tellingTime) ||
      runsInBackground(names, strings) ||
      [...attributes].some((text) => text.endsWith(".time")) ||
      calls.some((call) => fieldText(call, "function") === "time") ||
      imports.some(({ members }) => members.includes("time")),
  });
  return {
    imports,
    defines: [],
    names,
    calls: new Set(calls.map((call) => fieldText(call, "function"))),
    strings,
    traits,
    repairs: codingRepairs(root),
  };
}

/** How many dots a relative import starts with. */
export function levelOf({ name }: Import): number {
  return [...`${name}x`].findIndex((character) => character !== ".");
}

/** `from a.b import c` loads a, then a.b, and then a.b.c if that is a module. */
function modulePathsOf(imported: Import): string[] {
  const level = levelOf(imported);
  const up = level > 0 ? `./${"../".repeat(level - 1)}` : "";
  const parts = imported.name.slice(level).split(".").filter(Boolean);
  return [...parts.map((_, at) => parts.slice(0, at + 1)), ...imported.members.map((member) => [...parts, member])].map(
    (path) => up + path.join("/"),
  );
}

export function uses(source: Source, folder: Source[]): Use[] {
  const { imports, strings, names } = source.outline;
  const byImport = imports.flatMap((imported) =>
    modulePathsOf(imported).flatMap((path) => {
      const found = findSource([`${path}/__init__.py`, `${path}.py`], source, folder);
      // A file that lies elsewhere may only share its name with the module that is meant.
      const isBeside = found?.source.path.startsWith(source.path.slice(0, source.path.lastIndexOf("/") + 1) + path);
      return found ? { ...found, imported: true, eager: imported.eager && Boolean(isBeside) } : [];
    }),
  );
  const loadsByName = hasAny(names, ["importlib", "runpy", "exec", "__import__"]);
  const byString = (loadsByName ? [...strings] : []).flatMap((text) => {
    const found = findSource([text, `${text.replaceAll(".", "/")}.py`], source, folder);
    return found ? { ...found, imported: true, eager: false } : [];
  });
  return [...byImport, ...byString];
}
