import { anyNumber, edge, isBlank } from "../../../compare/tokens.js";
import { anyMark, type Rewrite } from "../rewrite.js";
import { type Form, marksOf, quoted, twoTests } from "./form.js";

const indents = ({ before = "" }: Rewrite): boolean => isBlank(before);

function placeOf({ before, after }: Rewrite): string {
  if (before === edge) return "at the start";
  if (before === "\n") return "at the start of a line";
  if (after === edge) return "at the end";
  if (after === "\n") return "at the end of a line";
  if (before === anyMark) return "between the parts of your output";
  return before === anyNumber ? "after a number" : `after \`${before}\``;
}

/** Spaces and line breaks. */
export const spacing: Form = {
  id: "spacing",
  title: "The spacing differs",
  takes: ({ from, to, before }) =>
    marksOf([...from, ...to]).length === 0 && before !== undefined && (before === "\n" || !isBlank(before)),
  // A drawing may be shifted as a whole. Shifting its lines one by one would turn it into another drawing.
  testsNeeded: (rewrite, _, earlier) => (indents(rewrite) && earlier.some(isShift) ? Infinity : twoTests),
  describe(rewrite) {
    const { from, to } = rewrite;
    if (from.length === 0) return `leave out ${quoted(to)} ${placeOf(rewrite)}`;
    if (to.length === 0) return `print ${quoted(from)} more than is expected ${placeOf(rewrite)}`;
    return `print ${quoted(from)} in place of ${quoted(to)} ${placeOf(rewrite)}`;
  },
  unquoted: "print other spaces or line breaks than are expected",
  advice: "Lay your output out as the expected one is.",
};

function isShift(rewrite: Rewrite): boolean {
  return indents(rewrite) && marksOf([...rewrite.from, ...rewrite.to]).length === 0;
}
