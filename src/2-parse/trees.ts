import type { Node } from "web-tree-sitter";
import { languages } from "../languages/index.js";
import { withTree } from "../languages/syntax.js";
import { ownSources, type Project, type ProjectSource } from "../model/project.js";

/** Asks something of the syntax tree of each of a student's own sources. The answers must not hold on to the nodes. */
export function mapTrees<T>(project: Project, ask: (root: Node, source: ProjectSource) => T): Promise<T[]> {
  return Promise.all(
    ownSources(project).map((source) =>
      withTree(languages[source.language].grammar, source.text, (root) => ask(root, source)),
    ),
  );
}
