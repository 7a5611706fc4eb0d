import type { Node } from "web-tree-sitter";
import { mapTrees } from "../../2-parse/trees.js";
import type { Project } from "../../model/project.js";
import type { Problem } from "../../model/transcript.js";

function hasComment(root: Node): boolean {
  const comments = root.descendantsOfType(["comment", "line_comment", "block_comment"]);
  const isDocstring =
    root.type === "module" &&
    root
      .descendantsOfType("expression_statement")
      .some(({ namedChildren }) => namedChildren.some(({ type }) => type === "string"));
  return isDocstring || comments.some(({ text }) => !text.startsWith("#!"));
}

export async function findNoComments(project: Project): Promise<Problem | undefined> {
  return (await mapTrees(project, hasComment)).includes(true)
    ? undefined
    : { message: "There is no comment. Say in a line what each part is for." };
}
