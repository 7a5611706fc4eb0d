import { TokenHash } from "@dodona/dolos-core";
import type { Node } from "web-tree-sitter";
import { words } from "../languages/syntax.js";

/** A file as a row of tokens. Each list has one entry for each token. */
export interface Tokens {
  /** A hash of the keyword or operator. All names are alike here, as are all strings and all numbers. */
  shapes: Uint32Array;
  /** The same, but strings and numbers differ by what they say. */
  wording: Uint32Array;
  /** For a name, how many tokens back it was last used, which survives renaming. Otherwise 0. */
  gaps: Uint8Array;
  /** How many tokens came before it since a function or class began or ended, up to 255. */
  offsets: Uint8Array;
  lines: Uint32Array;
}

type Role = "skipped" | "unit" | "name" | "string" | "text" | "number" | "other";

/** The node types of all six grammars. Braces and the like are skipped so that optional ones change nothing. */
const nodeTypes: [Role, string][] = [
  ["skipped", "comment line_comment block_comment html_comment hash_bang_line line_continuation"],
  ["skipped", "import_statement import_from_statement future_import_statement import_declaration package_declaration"],
  ["skipped", "preproc_include using_declaration namespace_identifier modifiers access_specifier"],
  ["skipped", "{ } ; , :: \" ' ` string_start string_end"],
  ["unit", "function_definition function_declaration generator_function_declaration function_expression"],
  ["unit", "arrow_function method_declaration method_definition constructor_declaration"],
  ["unit", "class_definition class_declaration class_specifier"],
  ["string", "string template_string"],
  ["text", "string_literal raw_string_literal char_literal character_literal string_content string_fragment"],
  ["number", "number number_literal integer float decimal_integer_literal decimal_floating_point_literal"],
  ["number", "hex_integer_literal octal_integer_literal binary_integer_literal hex_floating_point_literal"],
];
const roles = new Map(nodeTypes.flatMap(([role, types]) => words(types).map((type) => [type, role] as const)));

interface Kind {
  type: string;
  role: Role;
  shape: number;
}

const hasher = new TokenHash();
const kinds = new Map<string, Kind>();
const mostInByte = 255;

function kindOf(type: string): Kind {
  const known = kinds.get(type);
  if (known) return known;
  const role = roles.get(type) ?? (/identifier(_pattern)?$|^statement_label$/.test(type) ? "name" : "other");
  const kind = { type, role, shape: hasher.hashToken(role === "other" ? type : role === "string" ? "text" : role) };
  kinds.set(type, kind);
  return kind;
}

/** A string that stands alone is a docstring, and so a comment. Brackets round an expression come and go with layout. */
function isIdle({ type, role }: Kind, parent?: Kind): boolean {
  if (role === "string") return parent?.type === "expression_statement";
  return role === "skipped" || (parent?.type === "parenthesized_expression" && (type === "(" || type === ")"));
}

/** The first `most` leaves of a tree. It walks without recursion, so that no nesting is too deep. */
export function tokensOf(root: Node, text: string, most: number): Tokens {
  const [shapes, wording, gaps, offsets, lines]: [number[], number[], number[], number[], number[]] = [
    [],
    [],
    [],
    [],
    [],
  ];
  const lastUse = new Map<string, number>();
  const parents: Kind[] = [];
  const cursor = root.walk();
  let lastEdge = 0;

  const written = (): string => text.slice(cursor.startIndex, cursor.endIndex);
  // Only a string with a brace can have names in it, as f"{total}" has.
  const mayOpen = ({ role }: Kind): boolean =>
    role === "other" || role === "unit" || (role === "string" && written().includes("{"));
  const add = ({ role, shape }: Kind): void => {
    const at = shapes.length;
    const word = role === "other" ? "" : written();
    const isName = role === "name";
    shapes.push(shape);
    wording.push(isName || role === "other" ? shape : hasher.hashToken(word.replace(/['"`]/g, "")));
    gaps.push(isName ? Math.min(at - (lastUse.get(word) ?? at), mostInByte) : 0);
    offsets.push(Math.min(at - lastEdge, mostInByte));
    lines.push(cursor.startPosition.row + 1);
    if (isName) lastUse.set(word, at);
  };
  const gotoNext = (): boolean => {
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) return false;
      if (parents.pop()?.role === "unit") lastEdge = shapes.length;
    }
    return true;
  };

  try {
    for (let goesOn = cursor.gotoFirstChild(); goesOn && shapes.length < most; ) {
      const kind = kindOf(cursor.nodeType);
      const counts = !isIdle(kind, parents.at(-1));
      if (kind.role === "unit") lastEdge = shapes.length;
      if (counts && mayOpen(kind) && cursor.gotoFirstChild()) parents.push(kind);
      else {
        if (counts) add(kind);
        goesOn = gotoNext();
      }
    }
  } finally {
    cursor.delete();
  }
  return {
    shapes: Uint32Array.from(shapes),
    wording: Uint32Array.from(wording),
    gaps: Uint8Array.from(gaps),
    offsets: Uint8Array.from(offsets),
    lines: Uint32Array.from(lines),
  };
}
