import { mapTrees } from "../../2-parse/trees.js";
import { anyNumber, joined } from "../../compare/tokens.js";
import type { Hint } from "../../model/evaluation.js";
import type { Explainer } from "../explainer.js";
import { strings } from "../nodes.js";
import { longestQuote } from "../output/forms/form.js";

const squeezed = (text: string): string => text.replace(/\\[nt]|\s/g, "");

/** Points at the one string that holds a word which is misspelt or not expected. */
export const pointAtPrintedText: Explainer = async ({ project }, { formFaults }) => {
  const rules = formFaults?.rules.filter(({ isPublic }) => isPublic) ?? [];
  if (!project || rules.length === 0) return {};
  const literals = (
    await mapTrees(project, (root, { handedInAs: file }) =>
      root.descendantsOfType(strings).map(({ text, startPosition }) => ({ file, line: startPosition.row + 1, text })),
    )
  ).flat();
  // Numbers and line breaks may come from anywhere, so the pieces between them are looked for.
  const pieces = rules.flatMap(({ from }) =>
    joined(from)
      .replaceAll(anyNumber, "0")
      .split(/[\d\n]+/),
  );
  const hints = pieces.flatMap((piece): Hint[] => {
    const [only, other] = literals.filter(({ text }) => squeezed(text).includes(squeezed(piece)));
    const message = `The text \`${piece.trim().slice(0, longestQuote)}\` comes from this line.`;
    return /\p{L}{2}/u.test(piece) && only && !other
      ? [{ file: only.file, line: only.line, kind: "text", message }]
      : [];
  });
  return { hints };
};
