import type { Node } from "web-tree-sitter";
import { languages } from "../languages/index.js";
import { withTree } from "../languages/syntax.js";
import type { Project, ProjectSource } from "../model/project.js";

/** Asks something of the syntax tree of each of a program's sources. The answers must not hold on to the nodes. */
export function mapTrees<T>({ sources }: Project, ask: (root: Node, source: ProjectSource) => T): Promise<T[]> {
  return Promise.all(
    sources.map((source) => withTree(languages[source.language].grammar, source.text, (root) => ask(root, source))),
  );
}
