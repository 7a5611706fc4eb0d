import type { Node } from "web-tree-sitter";
import type { Problem } from "../model/transcript.js";
import type { ParsedFile } from "./syntax.js";

const importingCalls = /^(__import__|(importlib\.)?import_module|require|import)$/;
const importNodes = [
  "import_statement",
  "import_from_statement",
  "import_declaration",
  "preproc_include",
  "call",
  "call_expression",
  "scoped_type_identifier",
];

function modulesOf(node: Node): string[] {
  const unquoted = (part: Node | null | undefined): string[] =>
    part ? [part.text.replace(/^["'<`]|["'>`]$/g, "")] : [];
  switch (node.type) {
    case "import_statement":
      return [
        ...unquoted(node.childForFieldName("source")),
        ...node.childrenForFieldName("name").map((name) => (name.childForFieldName("name") ?? name).text),
      ];
    case "import_from_statement": {
      const from = node.childForFieldName("module_name")?.text ?? "";
      return [
        from,
        ...node.childrenForFieldName("name").map((name) => `${from}.${(name.childForFieldName("name") ?? name).text}`),
      ];
    }
    case "import_declaration":
      return unquoted(node.namedChildren[0]);
    case "preproc_include":
      return unquoted(node.childForFieldName("path"));
    case "scoped_type_identifier":
      return [node.text];
    default: {
      const argument = node.childForFieldName("arguments")?.namedChildren[0];
      return importingCalls.test(node.childForFieldName("function")?.text ?? "") && argument?.type === "string"
        ? unquoted(argument)
        : [];
    }
  }
}

/** The first real import of a banned module or of anything inside it. */
export function findBannedImport(files: ParsedFile[], banned: string[]): Problem | undefined {
  for (const { path, root } of files) {
    for (const node of root.descendantsOfType(importNodes)) {
      for (const module of modulesOf(node).map((name) => name.replace(/^node:/, ""))) {
        const name = banned.find(
          (each) => module === each || module.startsWith(`${each}.`) || module.startsWith(`${each}/`),
        );
        if (name) return { message: `It imports ${name}.`, file: path, line: node.startPosition.row + 1 };
      }
    }
  }
  return undefined;
}
