import type { Problem } from "../model/transcript.js";
import type { ParsedFile } from "./syntax.js";

function hasComment({ root }: ParsedFile): boolean {
  const comments = root.descendantsOfType(["comment", "line_comment", "block_comment"]);
  const isDocstring =
    root.type === "module" &&
    root.descendantsOfType("string").some(({ parent }) => parent?.type === "expression_statement");
  return isDocstring || comments.some(({ text }) => !text.startsWith("#!"));
}

export function findNoComments(files: ParsedFile[]): Problem | undefined {
  return files.some(hasComment) ? undefined : { message: "There is no comment. Say in a line what each part is for." };
}
