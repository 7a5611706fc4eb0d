import { posix } from "node:path";
import type { Node } from "web-tree-sitter";
import type { Repair } from "../../model/project.js";
import type { Span } from "../../model/start.js";
import { frameworkHeader } from "../c/test-runner.js";
import { holdsLine, replacing, type SuiteSupport, textAround } from "../suites.js";
import { fieldText, replacingNode, textsOf, words } from "../syntax.js";
import { type Piece, pieceAt } from "../test-pieces.js";

const testMacro = /^(TEST(_[FP])?|TYPED_TEST(_P)?|(DOCTEST_|CATCH_|TEMPLATE_\w*)?(TEST_CASE|SCENARIO)\w*)$/;
const members =
  words(`function_definition field_declaration declaration using_declaration alias_declaration type_definition
  preproc_include`);
const refusal = "{ throw 0; }";
const names = words("identifier type_identifier field_identifier namespace_identifier");

interface Macro extends Span {
  body: Span;
  lines: [first: number, last: number];
}

/** The parser cannot make sense of a test's macro, so this goes by its brackets. */
function testMacrosIn(root: Node): Macro[] {
  const brackets = root.descendantsOfType(["(", ")", "{", "}"]).filter(({ isMissing }) => !isMissing);
  const closing = (from: number): number => {
    let [at, depth] = [from, 0];
    do depth += "({".includes(brackets[at++]?.type ?? ")") ? 1 : -1;
    while (depth > 0);
    return at - 1;
  };
  return root.descendantsOfType(names).flatMap((name): Macro | [] => {
    const first = testMacro.test(name.text) ? brackets.findIndex(({ startIndex }) => startIndex >= name.endIndex) : -1;
    const at = first < 0 ? -1 : closing(first) + 1;
    const [open, close] = [brackets[at], at < 0 ? undefined : brackets[closing(at)]];
    if (open?.type !== "{" || !close) return [];
    return {
      start: name.startIndex,
      end: close.endIndex,
      body: { start: open.startIndex, end: close.endIndex },
      lines: [name.startPosition.row + 1, close.endPosition.row + 1],
    };
  });
}

function definedBy(node: Node): string[] {
  // The parameters of a test go with the last test of their fixture.
  const instantiated = /^INSTANTIATE_\w+\s*\([^,]*,\s*(\w+)/.exec(node.text)?.[1];
  const named = node.childForFieldName("declarator") ?? node.childForFieldName("name");
  const own = instantiated ?? named?.descendantsOfType(names)[0]?.text;
  return own === undefined || /^(main|PrintTo)$/.test(own) || /\boperator\b/.test(named?.text ?? "") ? [] : [own];
}

function piecesOf(root: Node): Piece[] {
  const [text, tests] = [textAround(root), testMacrosIn(root)];
  const statementsIn = (block: Node | null): Node[] =>
    (block?.namedChildren ?? []).flatMap((node) =>
      node.type === "namespace_definition" ? statementsIn(node.childForFieldName("body")) : node,
    );
  const isApart = (node: Node): boolean =>
    node.type !== "comment" && !tests.some(({ start, end }) => node.startIndex < end && node.endIndex > start);
  const statements = statementsIn(root);
  const commentsOf = ({ start }: Span): Piece["comments"] => {
    const node = statements.find(({ startIndex }) => startIndex === start);
    return node ? pieceAt(node, [], []).comments : [];
  };
  return [
    ...tests.map((test) => ({
      ...{ start: test.start, end: test.end, comments: commentsOf(test), defines: [] },
      uses: text.slice(test.start, test.end).match(/\w+/g) ?? [],
    })),
    ...statements
      .filter(isApart)
      .map((node) =>
        pieceAt(node, node.type.startsWith("preproc") ? [] : definedBy(node), [...textsOf(node, ...names)]),
      ),
  ];
}

function hollow(root: Node, line?: number): Repair[] {
  const [text, tests] = [textAround(root), testMacrosIn(root)];
  if (line === undefined) return tests.map(({ body }) => replacing(text, body, "{}"));
  const member = root.descendantsOfType(members).find((each) => holdsLine(each, line));
  // Whatever declares tests must stay.
  const declaresTests =
    tests.some(({ lines }) => lines[0] <= line && line <= lines[1]) || /^[A-Z_]+\s*\(/.test(member?.text ?? "");
  if (!member || declaresTests) return [];
  const body = member.type === "function_definition" ? member.childForFieldName("body") : null;
  return [body && body.text !== refusal ? replacingNode(body, refusal) : replacingNode(member)];
}

/** Our runner holds Catch2's or doctest's own code, and the main function. */
function repairs(root: Node): Repair[] {
  const asksForMain = /^(CATCH_CONFIG_(MAIN|RUNNER)|DOCTEST_CONFIG_IMPLEMENT(_WITH_MAIN)?)$/;
  const definitions = root.descendantsOfType("preproc_def").filter((each) => asksForMain.test(fieldText(each, "name")));
  const mains = root
    .descendantsOfType("function_definition")
    .filter(({ text }) => /^int\s+main\b/.test(text) && /\b(Catch|doctest)::|\bSession\b/.test(text));
  const headersOf = ({ text }: Node): string => `#include <with-${text.includes("CATCH") ? "catch-" : ""}main.hpp>`;
  return [
    ...definitions.map((node) => replacingNode(node, headersOf(node))),
    ...mains.map((node) => replacingNode(node)),
  ];
}

export const suites: SuiteSupport = {
  frameworkOf({ text }, around) {
    if (!/^\s*(TEST(_[FP])?|TYPED_TEST|\w*TEST_CASE\w*|SCENARIO\w*)\s*\(/m.test(text)) return undefined;
    const [, name] = [text, around].flatMap(
      (each) => /#\s*include\s*["<][^">]*?\b(gtest|gmock|doctest|catch)/.exec(each) ?? [],
    );
    return name === "catch" ? "catch2" : name === "doctest" ? "doctest" : name ? "googletest" : undefined;
  },
  settings: /(^|\/)(catch\.hpp|catch_amalgamated\.[ch]pp|doctest\.h(pp)?|(gtest|gmock|catch2)\/.*)$/,
  skipMarks: [
    [/\bDISABLED_/g, ""],
    [/^#\s*if(def\s+|\s+defined\s*\(?\s*)\w*(RUN_ALL|ALL_TESTS)\w*.*/gm, "#if 1"],
    [/\*\s*doctest::skip\(\s*(true)?\s*\)/g, ""],
  ],
  testAt(root, place) {
    const test = testMacrosIn(root).find(({ lines }) => lines[0] <= Number(place) && Number(place) <= lines[1]);
    return test && { start: test.start, end: test.end };
  },
  writtenTests: (root) => testMacrosIn(root).map(({ lines }) => lines),
  piecesOf,
  asksFor: ({ path, text, outline }) =>
    outline.imports
      .filter(({ name, start }) => text[start - 1] === '"' && !frameworkHeader.test(name))
      .map(({ name }) => ({
        path: name.startsWith(".") ? posix.join(posix.dirname(path), name) : name,
        isExact: name.startsWith("."),
      })),
  repairs,
  hollow,
};
