import type { Passage, SimilarPair } from "../../../model/similarity.js";
import { oneLine } from "../safe-text.js";
import { wrap } from "./layout.js";

const shownMatches = 8;
const caution =
  "Similar is not proof of anything: students who work alone, or from the same example, can write the same code. " +
  "Read both programs before you draw a conclusion.";

function placeOf({ file, from, to }: Passage): string {
  return `${oneLine(file)}:${from}${to > from ? `-${to}` : ""}`;
}

/** One line: how alike, and who. `names` are by id. */
export function pairLine(
  { a, b, score }: Omit<SimilarPair, "matches">,
  names: Map<string, string | undefined>,
): string {
  const who = (id: string): string => oneLine((names.get(id) ?? id) === id ? id : `${names.get(id)} (${id})`);
  return `${String(Math.round(100 * score)).padStart(3)}%  ${who(a)} and ${who(b)}`;
}

export function cautionText(): string {
  return wrap(caution).join("\n");
}

/** The pairs that stand out, each with its matching lines. `names` has every submission that was compared. */
export function similarPairsText(pairs: SimilarPair[], names: Map<string, string | undefined>): string {
  const among = `among ${names.size} submission${names.size === 1 ? "" : "s"}`;
  if (pairs.length === 0) return `No pair stands out as similar ${among}.`;
  const blocks = pairs.map((pair) => {
    const lines = pair.matches.slice(0, shownMatches).map(({ a, b }) => `${placeOf(a)} is like ${placeOf(b)}`);
    const more = pair.matches.length > shownMatches ? [`and ${pair.matches.length - shownMatches} more`] : [];
    return [pairLine(pair, names), ...[...lines, ...more].map((line) => `      ${line}`)].join("\n");
  });
  return [`Similar pairs ${among}, the most alike first:`, ...blocks, cautionText()].join("\n\n");
}
