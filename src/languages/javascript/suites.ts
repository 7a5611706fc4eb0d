import { posix } from "node:path";
import type { Node } from "web-tree-sitter";
import { handedIn, type Source } from "../../model/project.js";
import type { Adaptation } from "../adaptation.js";
import { type Asked, holdsLine, type SuiteSupport, spanOf } from "../suites.js";
import { fieldText, liesWithin, textsOf, words } from "../syntax.js";
import { type Piece, pieceAt } from "../test-pieces.js";
import { isRelative } from "./outline.js";

const testName = /^[xf]?(it|test)\b/;
const names = words("identifier shorthand_property_identifier shorthand_property_identifier_pattern type_identifier");
const declarations = words(
  "lexical_declaration variable_declaration function_declaration class_declaration import_statement",
);

const testCallsIn = (node: Node): Node[] =>
  node
    .descendantsOfType("call_expression")
    .filter(
      (call) =>
        testName.test(fieldText(call, "function")) &&
        !/^it\.(?!each|only|skip|todo|concurrent|fail|for)/.test(call.text),
    );

/** The blocks that are not within another of this statement's. */
function blocksOf(statement: Node): Node[] {
  const all = statement.descendantsOfType("statement_block");
  return all.filter(
    (block) => !all.some((outer) => outer.startIndex < block.startIndex && outer.endIndex >= block.endIndex),
  );
}

function definedBy(statement: Node): string[] {
  if (!declarations.includes(statement.type)) return [];
  if (statement.type === "import_statement") return [...textsOf(statement, "identifier")];
  const declared = statement.childForFieldName("name") ? [statement] : statement.namedChildren;
  return declared
    .flatMap((each) => each.childForFieldName("name") ?? [])
    .flatMap((name) => [...textsOf(name, ...names)]);
}

function piecesIn(block: Node, within?: Piece): Piece[] {
  return block.namedChildren.flatMap((statement): Piece[] => {
    if (statement.type === "comment") return [];
    const blocks = testName.test(statement.text)
      ? []
      : blocksOf(statement).filter((each) => testCallsIn(each).length > 0);
    const isOwn = (node: Node): boolean =>
      !blocks.some((each) => each.startIndex <= node.startIndex && node.endIndex <= each.endIndex);
    const uses = statement.descendantsOfType(names).flatMap((name) => (isOwn(name) ? name.text : []));
    if (blocks.length === 0 || statement.type === "function_declaration")
      return [pieceAt(statement, definedBy(statement), [...textsOf(statement, ...names)], within)];
    // A group or a loop gets a name that nothing uses, so it goes with the last of its tests.
    const group = pieceAt(statement, [`group ${statement.startIndex}`], uses, within);
    return [group, ...blocks.flatMap((each) => piecesIn(each, group))];
  });
}

function standIn(users: Source[]): string {
  const unknown = `const refuse = () => { throw new Error("the list of tests depends on the program"); };
const unknown = new Proxy(function () {}, {
  get: (_, key) => key === Symbol.toPrimitive || key === Symbol.iterator ? refuse : key === "then" || key === "__esModule" ? undefined : unknown,
  apply: () => unknown, construct: () => unknown, ownKeys: refuse,
});`;
  if (!users.some(({ outline }) => outline.traits.has("es-module"))) return `${unknown}\nmodule.exports = unknown;`;
  const wanted = new Set(["default", ...users.flatMap(({ text }) => text.match(/\b[A-Za-z_]\w*/g) ?? [])]);
  wanted.delete("then");
  return `${unknown}\nexport { ${[...wanted].map((name) => `unknown as ${name}`)} };`;
}

function asksFor({ path, outline, language }: Source): Asked[] {
  return outline.imports.filter(isRelative).map(({ name }) => {
    const target = posix.join(posix.dirname(path), name).replace(/\/$/, "");
    const file = /\.([cm]?[jt]sx?|json)$/.test(target) ? target : `${target}.js`;
    // TypeScript imports its own files under the names that they will have once compiled.
    return { path: language === "typescript" ? file.replace(/js$/, "ts") : file, isExact: true };
  });
}

/** Where a suite imports one file and a student has written one, those are the same, whatever its name. */
export const renameOnlyModule: Adaptation = async ({ start, driver, given, own, used }) => {
  const [source, rival] = own.filter(({ outline }) => !outline.traits.has("tests"));
  const [wanted] = asksFor(driver).filter(
    ({ path }) => !given.some((each) => posix.parse(each.path).name === posix.parse(path).name),
  );
  if (start.suite?.expects.length !== 1 || used.length > 0 || !source || rival || !wanted) return {};
  const path = wanted.path.replace(/\.\w+$/, source.language === driver.language ? "$&" : posix.extname(source.path));
  const name = posix.basename(path);
  return {
    changes: [{ source, path }],
    notes: [`The tests import ${name}, so ${handedIn(source).path} was graded under that name.`],
  };
};

export const suites: SuiteSupport = {
  frameworkOf({ path, text }, around) {
    if (!/(?<![\w.])[xf]?(it|test|describe|suite)(\.\w+)*\s*[(`]/.test(text)) return undefined;
    if (/["']node:test["']/.test(text)) return "node-test";
    if (/["']vitest["']/.test(text)) return "vitest";
    if (/["']@jest\/globals["']/.test(text)) return "jest";
    if (!/test|spec|check/i.test(path)) return undefined;
    if (/["']vitest["'/]/.test(around) && !/"jest"\s*:/.test(around)) return "vitest";
    const isOther = /["'](mocha|jasmine|ava|tape|tap|qunit|chai|@playwright\/test|cypress)["']/.test(text + around);
    return isOther && !/\bjest\b/.test(around) ? undefined : "jest";
  },
  settings:
    /(^|\/)(package\.json|\.babelrc(\.\w+)?|(jest|vitest|vite|babel)\.(config|workspace)\.\w+|(__mocks__|__snapshots__)\/.*|node_modules\/@?(jest|vite|babel|expect).*)$/,
  skipMarks: [
    [/(?<![\w.])x(it|test|describe)\b(?=\s*[.(])/g, "$1"],
    [/(?<![\w.])(it|test|describe)\.skip\b/g, "$1"],
  ],
  testAt(root, place) {
    const found = root
      .descendantsOfType("expression_statement")
      .filter((each) => holdsLine(each, Number(place)) && testCallsIn(each).length > 0);
    const test = found.find(({ text }) => testName.test(text)) ?? found.at(-1);
    // The data of a test that a function makes stands wherever that is called.
    const isMade = test && liesWithin(test, "function_declaration", "variable_declarator");
    return test && !isMade ? spanOf(test) : undefined;
  },
  piecesOf: (root) => piecesIn(root),
  asksFor,
  // Node must not look further up for a manifest, and Vite needs a node_modules that it can write to.
  needs: ({ outline }, root) => [
    { path: posix.join(root, "package.json"), text: outline.traits.has("es-module") ? '{ "type": "module" }' : "{}" },
    { path: posix.join(root, "node_modules/.keep"), text: "" },
  ],
  standIn,
};
