import type { Node } from "web-tree-sitter";
import { shipped } from "../languages/index.js";
import type { Language } from "../languages/language.js";
import { withTree } from "../languages/syntax.js";
import { ownSources, type Project, type ProjectSource } from "../model/project.js";

/** Asks something of the syntax tree of each of a student's own sources that has one. The answers must not hold on to the nodes. */
export function mapTrees<T>(
  project: Project,
  ask: (root: Node, source: ProjectSource, language: Language) => T,
): Promise<T[]> {
  return Promise.all(
    ownSources(project).flatMap((source) => {
      const language = shipped(source);
      return language ? [withTree(language.grammar, source.text, (root) => ask(root, source, language))] : [];
    }),
  );
}
