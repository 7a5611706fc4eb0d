import { posix } from "node:path";
import type { Node } from "web-tree-sitter";
import { nearestTo } from "../../files/paths.js";
import type { Outline, Repair, Source } from "../../model/project.js";
import type { Use } from "../language.js";
import { useByPath } from "../resolve.js";
import { fieldText, hasAny, importAt, liesWithin, runsInBackground, textsOf, traitsOf, words } from "../syntax.js";

/** A forked run buffers its output and shares its parent's process group, which these would notice. */
const tellingTime =
  words(`time clock now gettimeofday clock_gettime timespec_get times ftime stat alarm ualarm setitimer
  timer_create signal sigaction fork vfork popen thread jthread async pthread_create thrd_create syscall`);
/** These do not work on the stream that stands in for stdin. */
const needRealStdin = words("freopen wcin getwchar wscanf fwscanf fgetws fgetwc fdopen termios");
const readers = words("stdin scanf scanf_s cin getchar gets gets_s getch _getch");
const mainNames = ["main", "_tmain"];
const keyReaders = words("getch _getch getche _getche");

/** The name that a declarator declares, however deep under pointers and parameter lists it lies. */
function declaredName(declarator: Node | null | undefined): string {
  if (!declarator) return "";
  const inner =
    declarator.childForFieldName("declarator") ??
    (declarator.type === "qualified_identifier" ? declarator.childForFieldName("name") : undefined) ??
    (declarator.type === "reference_declarator" ? declarator.namedChildren[0] : undefined);
  return inner ? declaredName(inner) : declarator.text;
}

/** The parser takes `main() {` without its `int` for a call, so any mention outside a function or class counts. */
function mainAmong(identifiers: Node[]): Node | undefined {
  return identifiers.find(
    (node) =>
      mainNames.includes(node.text) &&
      node.parent?.type !== "qualified_identifier" &&
      node.parent?.parent?.type !== "declaration" &&
      !liesWithin(node, "compound_statement", "field_declaration_list", "namespace_definition"),
  );
}

/** Visual Studio takes `void main` in C++, and GCC does not. */
function voidMainRepairs(functions: Node[]): Repair[] {
  const main = functions.find((each) => declaredName(each.childForFieldName("declarator")) === "main");
  const type = main?.childForFieldName("type");
  if (!main || type?.text !== "void") return [];
  const returns = main
    .descendantsOfType("return_statement")
    .filter((statement) => statement.namedChildCount === 0 && !liesWithin(statement, "lambda_expression"));
  return [
    { start: type.startIndex, end: type.endIndex, text: "int", note: "void main was read as int main." },
    ...returns.map(({ startIndex }) => ({ start: startIndex, end: startIndex + "return".length, text: "return 0" })),
  ];
}

/** C23's `auto x = 1.5` builds in the older standards too, where it is an int. GCC and clang have it under another name. */
function autoRepairs(root: Node): Repair[] {
  return root
    .descendantsOfType("storage_class_specifier")
    .filter(({ text, parent }) => text === "auto" && /^(const\s+)?auto\s+\w+\s*=/.test(parent?.text ?? ""))
    .map(({ startIndex: start, endIndex: end }) => ({ start, end, text: "__auto_type" }));
}

/** Microsoft's %I64d is %lld everywhere else. */
function formatRepairs(root: Node): Repair[] {
  return root
    .descendantsOfType("string_content")
    .filter(({ text }) => text.includes("%I64"))
    .map(({ startIndex: start, endIndex: end, text }) => ({
      start,
      end,
      text: text.replaceAll("%I64", "%ll"),
      note: "%I64 was read as %ll.",
    }));
}

function preludeOf(root: Node): string[] {
  const headers = root.children
    .filter(({ type }) => type !== "comment")
    .map((node) => (node.type === "preproc_include" && !node.hasError ? fieldText(node, "path") : ""));
  const end = headers.findIndex((header) => !/^<(\w+(\.h)?|bits\/stdc\+\+\.h)>$/.test(header));
  return headers.slice(0, end < 0 ? undefined : end);
}

export function outline(root: Node, isCpp: boolean): Outline {
  const imports = root.descendantsOfType("preproc_include").flatMap((include) => {
    const path = include.childForFieldName("path");
    return path && path.type !== "identifier" ? importAt(path, true, 1) : [];
  });
  const functions = root.descendantsOfType("function_definition");
  const globals = root.namedChildren
    .filter(
      ({ type, children }) =>
        ["declaration", "type_definition"].includes(type) && !children.some(({ text }) => text === "extern"),
    )
    .flatMap((declaration) => declaration.childrenForFieldName("declarator"))
    .filter((declarator) => declarator.descendantsOfType("function_declarator").length === 0);
  const defines = [...functions.map((each) => each.childForFieldName("declarator")), ...globals].map(declaredName);
  const identifiers = root.descendantsOfType("identifier");
  // The parser leaves the body of a macro as one piece of text.
  const inMacros = [...textsOf(root, "preproc_arg")].flatMap((body) => body.split(/\W+/));
  const names = new Set([
    ...identifiers.map(({ text }) => text),
    ...textsOf(root, "type_identifier", "field_identifier", "operator_name"),
    ...inMacros,
  ]);
  const strings = new Set(
    [...textsOf(root, "string_literal")].map((text) => text.slice(1, -1).replaceAll("\\\\", "\\")),
  );
  const calls = root.descendantsOfType("call_expression");
  const called = new Set(
    [...calls.map((call) => fieldText(call, "function")), ...inMacros].filter((name) => !defines.includes(name)),
  );
  const main = mainAmong(identifiers);
  return {
    imports,
    ...(isCpp && { prelude: preludeOf(root) }),
    mainAt: main && { start: main.startIndex, end: main.endIndex },
    defines,
    names,
    calls: called,
    strings,
    repairs: [...formatRepairs(root), ...(isCpp ? voidMainRepairs(functions) : autoRepairs(root))],
    ...(!isCpp && imports.some(({ name }) => name === "iostream") && { language: "cpp" as const }),
    traits: traitsOf(root, {
      starts: main !== undefined,
      "reads-input": hasAny(names, readers),
      tests: imports.some(({ name }) => words("gtest catch doctest unity").includes(posix.parse(name).name)),
      "bypasses-launcher": hasAny(names, needRealStdin) || strings.has("/dev/stdin"),
      "notices-time": hasAny(names, tellingTime) || runsInBackground(names, strings),
      "reads-keys": calls.some(
        (call) =>
          keyReaders.includes(fieldText(call, "function")) &&
          !["expression_statement", "cast_expression"].includes(call.parent?.type ?? ""),
      ),
    }),
  };
}

/** The files that a source includes, and those that define something which it names and its program lacks so far. */
export function uses(source: Source, folder: Source[], known: Source[]): Use[] {
  const { imports, names } = source.outline;
  const included = imports.flatMap((include) => useByPath(include, [""], source, folder));
  const defined = new Set([...known, ...included.map((use) => use.source)].flatMap(({ outline }) => outline.defines));
  const linked = nearestTo(source.path, folder).filter(({ outline, path }) => {
    const supplies = outline.defines.some((name) => names.has(name) && !defined.has(name));
    if (!supplies || outline.traits.has("starts") || !isUnit(path)) return false;
    for (const name of outline.defines) defined.add(name);
    return true;
  });
  return [...included, ...linked.map((other) => ({ source: other, imported: false, eager: true }))];
}

/** Whether a file is compiled on its own, as a header is not. */
export function isUnit(path: string): boolean {
  return [".c", ".cpp", ".cc", ".cxx", ".c++"].includes(posix.extname(path.replace(/\.txt$/i, "")).toLowerCase());
}
