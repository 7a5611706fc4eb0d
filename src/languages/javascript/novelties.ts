import type { Node } from "web-tree-sitter";
import type { ProjectSource } from "../../model/project.js";
import type { Toolchain } from "../../sandbox/toolchain.js";
import { type Failure, type Novelty, rejectIfTooOld } from "../novelties.js";
import { fieldText, textsOf, words } from "../syntax.js";

/** What each version of Node added. A name that starts with a type in brackets is a method of that type's objects. */
const additions: Record<string, string> = {
  "21": "Object.groupBy Map.groupBy navigator (ArrayBuffer).transfer JSON.rawJSON",
  "22": `Array.fromAsync Promise.withResolvers Iterator WebSocket fs.globSync (Set).union (Set).intersection (Set).difference
    (Set).symmetricDifference (Set).isSubsetOf (Set).isSupersetOf (Set).isDisjointFrom`,
  "23": "Promise.try",
  "24": "RegExp.escape Error.isError Math.f16round Float16Array DisposableStack AsyncDisposableStack SuppressedError URLPattern",
  "25": "Uint8Array.fromBase64 Uint8Array.fromHex (Uint8Array).toBase64 (Uint8Array).toHex",
  "26": "Temporal Iterator.concat (Map).getOrInsert (Map).getOrInsertComputed",
};

function noveltyOf(since: string, entry: string): Novelty {
  const [, type, method = ""] = /^\((\w+)\)\.(\w+)$/.exec(entry) ?? [];
  if (!type) {
    const error = new RegExp(`^\\w+Error: ${entry.replace(".", "\\.")} is not (defined|a function)`);
    return { since, name: entry, error };
  }
  const isOwn = (root: Node): boolean =>
    root.descendantsOfType("method_definition").some((each) => fieldText(each, "name") === method);
  const isIn = (root: Node): boolean => textsOf(root, "identifier").has(type) && !isOwn(root);
  return { since, name: `${type}'s ${method}`, error: new RegExp(`\\.${method} is not a function`), isIn };
}

const helpers = "map|filter|reduce|forEach|some|every|find|flatMap|take|drop|toArray";

/** Whether the method that is missed is called on an iterator, and not on a string or a number by mistake. */
function usesIteratorHelper(root: Node, { error }: Failure): boolean {
  const [, receiver = "", method] = /(\w+)(?:\(\.\.\.\))?\.(\w+) is not a function/.exec(error) ?? [];
  const declarators = root.descendantsOfType("variable_declarator");
  const generators = root
    .descendantsOfType(["generator_function_declaration", "generator_function"])
    .map((each) => fieldText(each, "name") || fieldText(each.parent, "name"));
  const makesIterator = (node?: Node | null): boolean => {
    const callee = node?.type === "call_expression" ? fieldText(node, "function") : "";
    return (
      generators.includes(callee) || /(?<!^Object)\.(keys|values|entries|matchAll)$|\[Symbol\.iterator\]$/.test(callee)
    );
  };
  return root.descendantsOfType("member_expression").some((member) => {
    const object = member.childForFieldName("object");
    const held = declarators.find((each) => fieldText(each, "name") === object?.text)?.childForFieldName("value");
    return fieldText(member, "property") === method && object?.text.includes(receiver) && makesIterator(held ?? object);
  });
}

const novelties: Novelty[] = [
  ...Object.entries(additions).flatMap(([since, list]) => words(list).map((entry) => noveltyOf(since, entry))),
  {
    since: "22",
    name: "an iterator's own methods",
    error: new RegExp(`\\.(${helpers}) is not a function`),
    isIn: usesIteratorHelper,
  },
  { since: "22.13", name: "node:sqlite", error: /No such built-in module: node:sqlite/ },
  { since: "22", name: "fs.globSync", error: /does not provide an export named 'glob(Sync)?'/ },
  {
    since: "23",
    name: "flags within a pattern",
    error: /Invalid regular expression: .*\(\?(?=[ims-])[ims]*-?[ims]*:.*: Invalid group/,
  },
  {
    since: "23",
    name: "one group name in two branches of a pattern",
    error: /\(\?<(\w+)>.*\|.*\(\?<\1>.*Duplicate capture group name/,
  },
  { since: "24", name: "using", error: /^SyntaxError/, spelling: [/\b(await +)?using(?= +\w+ *(=|of\b))/g, "const"] },
  {
    // An older Node takes it for false, so the program does nothing and there is no error.
    since: "22.18",
    name: "import.meta.main",
    error: /^$/,
    isIn: (root) => textsOf(root, "member_expression").has("import.meta.main") && !/process\.argv\[1\]/.test(root.text),
  },
];

export function rejectIfNodeTooOld(error: string, sources: ProjectSource[], toolchain: Toolchain): Promise<void> {
  const grammar = sources.some(({ language }) => language === "typescript") ? "typescript" : "javascript";
  return rejectIfTooOld(novelties, { toolchain, error, grammar, sources });
}
