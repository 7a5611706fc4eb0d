import type { Node } from "web-tree-sitter";
import { addedTo, type Failure, hasNode, type Novelty } from "../novelties.js";
import { fieldText, words } from "../syntax.js";
import additions from "./additions.json" with { type: "json" };

function needsFreerFString(root: Node): boolean {
  return root.descendantsOfType("interpolation").some((field) => {
    const [quote, code] = [field.parent?.lastChild?.text ?? "", fieldText(field, "expression")];
    return (
      hasNode("comment")(field) ||
      code.includes(quote) ||
      code.includes("\\") ||
      (quote.length === 1 && field.text.includes("\n"))
    );
  });
}

function annotationsAt(root: Node, { line = 0 }: Failure): Node[] {
  return root.descendantsOfType("type").filter(({ startPosition }) => startPosition.row + 1 === line);
}

function annotatesWithUnsetName(root: Node, failure: Failure): boolean {
  const name = /name '(\w+)' is not defined/.exec(failure.error)?.[1];
  const uses = root
    .descendantsOfType("identifier")
    .filter(({ text, startPosition }) => text === name && startPosition.row + 1 === failure.line);
  const annotations = annotationsAt(root, failure);
  const isAnnotation = (use: Node): boolean =>
    annotations.some(({ startIndex, endIndex }) => startIndex <= use.startIndex && use.endIndex <= endIndex);
  return uses.length > 0 && uses.every(isAnnotation);
}

/** Python 2's `except ValueError, error:` looks alike, and is wrong in every later version. */
function catchesSeveralBare(root: Node): boolean {
  return root.descendantsOfType("except_clause").some(({ children }) => {
    const types = children.filter(({ isNamed, type }) => isNamed && type !== "block" && type !== "comment");
    const isType = ({ text }: Node): boolean => /^(\w+\.)*[A-Z]\w+$|^\w+\.\w+$/.test(text);
    return types.length > 1 && children.some(({ type }) => type === ",") && types.every(isType);
  });
}

const inSyntax: Novelty[] = [
  { since: "3.10", name: "match", isIn: hasNode("match_statement") },
  {
    since: "3.10",
    name: "brackets round the parts of a with",
    isIn: (root) => root.descendantsOfType("with_clause").some(({ text }) => /^\(.*\sas\s[^)]*\)$/s.test(text)),
  },
  { since: "3.11", name: "except*", spelling: [/\bexcept *\*/g, "except "] },
  {
    since: "3.11",
    name: "* in an index or an annotation",
    isIn: (root) =>
      root
        .descendantsOfType(["list_splat", "splat_type"])
        .some(({ type, parent }) => type === "splat_type" || parent?.type === "subscript"),
  },
  {
    since: "3.12",
    name: "an f-string with its own quotes, a backslash or a comment in a field",
    isIn: needsFreerFString,
  },
  {
    since: "3.12",
    name: "a type statement",
    // The parser also takes `type(x).y = 1` for one.
    isIn: (root) => root.descendantsOfType("type_alias_statement").some(({ text }) => /^type\s+\w/.test(text)),
  },
  {
    since: "3.12",
    name: "type parameters",
    isIn: (root) =>
      root
        .descendantsOfType(["function_definition", "class_definition"])
        .some((each) => fieldText(each, "type_parameters")),
  },
  {
    since: "3.13",
    name: "a default for a type parameter",
    spelling: [/=(?<=\b(?:def|class|type) +\w+\[[^\]\n]*=)(?:[^[\],\n]|\[[^\]\n]*\])+/g, ""],
  },
  { since: "3.14", name: "except with several types and no brackets", isIn: catchesSeveralBare },
  { since: "3.14", name: "a t-string", spelling: [/(?<![\w"'\\])(?:tr?|rt)(?=["'])/gi, "f"] },
  { since: "3.15", name: "a lazy import", spelling: [/(?<=^[ \t]*)lazy +(?=import |from )/gm, ""] },
  { since: "3.15", name: "unpacking in a comprehension", spelling: [/(?<=\{\s*)\*\*(?=[^,:\n]+\sfor\s)/g, "0:"] },
  {
    since: "3.15",
    name: "unpacking in a comprehension",
    spelling: [/(?<=[[({]\s*)\*(?=(?:[^*,()\n]|\([^\n]*?\))+\sfor\s)/g, ""],
  },
];

/** Arguments that a function came to take: its name, and theirs. */
const keywords: Record<string, string> = {
  "3.9": "sample.counts",
  "3.10": `zip.strict dataclass.slots dataclass.kw_only dataclass.match_args field.kw_only bisect.key bisect_left.key
    bisect_right.key insort.key insort_left.key insort_right.key glob.root_dir write_text.newline`,
  "3.11": "fmean.weights dataclass.weakref_slot",
  "3.12": "correlation.method relative_to.walk_up glob.case_sensitive rmtree.onexc",
  "3.13": "replace.count batched.strict read_text.newline",
  "3.14": "map.strict reduce.initial field.doc",
};

function passes(name: string, keyword: string): Novelty["isIn"] {
  return (root) =>
    root
      .descendantsOfType("keyword_argument")
      .some(
        (each) =>
          fieldText(each, "name") === keyword && `.${fieldText(each.parent?.parent, "function")}`.endsWith(`.${name}`),
      );
}

const inRuns: Novelty[] = [
  { since: "3.9", name: "| on dictionaries", error: /^TypeError: unsupported .* for \|=?: 'dict' and 'dict'/ },
  {
    since: "3.9",
    name: "brackets after a type, as in list[int]",
    error: /^TypeError: '(type|ABCMeta)' object is not subscriptable/,
  },
  { since: "3.9", name: "gcd of several numbers", error: /^TypeError: gcd expected 2 arguments/ },
  {
    since: "3.10",
    name: "| between types",
    error: /^TypeError: unsupported .* for \|: '(type|types.GenericAlias|_GenericAlias|NoneType' and 'type)'/,
  },
  {
    since: "3.11",
    name: "to_bytes or from_bytes with defaults",
    error: /^TypeError: (to|from)_bytes\(\) missing required argument '(length|byteorder)'/,
  },
  {
    since: "3.11",
    name: "the format option z",
    error: /^ValueError: (Unknown format code 'z'|Invalid format specifier)/,
    isIn: (root) => root.descendantsOfType("format_specifier").some(({ text }) => text.includes("z.")),
  },
  { since: "3.11", name: "a possessive or atomic pattern", error: /^re\.error: unknown extension \?>/ },
  { since: "3.12", name: "a format for a Fraction", error: /^TypeError: unsupported format string passed to Fraction/ },
  {
    since: "3.14",
    name: "a name in an annotation before it is defined",
    error: /^NameError/,
    isIn: annotatesWithUnsetName,
  },
  {
    since: "3.14",
    name: "| with a quoted type in an annotation",
    error: /^TypeError: unsupported .* for \|: .*'str'/,
    isIn: (root, failure) => annotationsAt(root, failure).some(({ text }) => /["'] *\||\| *["']/.test(text)),
  },
  ...Object.entries(keywords).flatMap(([since, list]) =>
    words(list).map((each): Novelty => {
      const [name = "", keyword = ""] = each.split(".");
      const error = new RegExp(`^TypeError: (?=.*\\b${name}\\(\\)).*(no keyword arguments|'${keyword}')`);
      return { since, name: `${name} with ${keyword}=`, error, isIn: passes(name, keyword) };
    }),
  ),
];

/** The member of the library that an error misses, with its module or type. */
function missedIn(error: string): [owner: string, member: string] | undefined {
  const [, module] = /^ModuleNotFoundError: No module named '([\w.]+)'/.exec(error) ?? [];
  if (module) return ["", module];
  const [, imported, from] = /^ImportError: cannot import name '(\w+)' from '([\w.]+)'/.exec(error) ?? [];
  const [, owner = from, member = imported] =
    /^AttributeError: (?:module |type object )?'([\w.]+)' (?:object )?has no attribute '(\w+)'/.exec(error) ?? [];
  const plain = owner?.replace(/^(posix|nt)path$/, "os.path").replace(/^(datetime|collections|decimal)\.(?!abc)/, "");
  return plain && member ? [plain.replace(/^\w+Error$/, "Exception"), member] : undefined;
}

/** A name that Python lacks may be a new built-in, or one that `from module import *` was to bring. */
function newNamesIn(error: string): Novelty[] {
  const name = /^NameError: name '(\w+)' is not defined/.exec(error)?.[1];
  if (!name) return [];
  const isCalled = (root: Node): boolean =>
    /^[A-Z]/.test(name) || root.descendantsOfType("call").some((call) => fieldText(call, "function") === name);
  const isStarred = (root: Node, module: string): boolean =>
    root.descendantsOfType("wildcard_import").some(({ parent }) => fieldText(parent, "module_name") === module);
  return [...new Set(Object.values(additions).flatMap(Object.keys))].flatMap((module) =>
    addedTo(additions, module, name).map(({ since }) => ({
      ...{ since, name },
      isIn: (root: Node) => (module === "builtins" ? isCalled(root) : isStarred(root, module)),
    })),
  );
}

/** What a version after the oldest that we accept has, and that can be the cause of this error. */
export function noveltiesIn({ error, ownNames = [] }: Failure): Novelty[] {
  if (/^(Syntax|Indentation)Error/.test(error)) return inSyntax;
  const [owner = "", member = ""] = missedIn(error) ?? [];
  return [...inRuns, ...newNamesIn(error), ...(ownNames.includes(owner) ? [] : addedTo(additions, owner, member))];
}
