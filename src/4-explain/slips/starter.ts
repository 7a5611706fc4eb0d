// A bug that the starter already had is the student's task, and never a slip.
import type { Observation } from "../../3-observe/observation.js";
import { outputOf } from "../../assignment/case-checks.js";
import type { Typos } from "../../languages/typos.js";
import { groupBy } from "../../model/group-by.js";
import { hashOf } from "../../model/hash.js";
import type { Starter } from "../../model/proof.js";
import { type EditedFile, startOfLine } from "../copy.js";
import { type Token, tokensIn } from "./tokens.js";

/** So many tokens in a row are seldom alike by chance, even with their names left out. */
const leastAlike = 14;

/** A line that shares this much of its tokens with one that has gone from the starter is that one, reworded. */
const leastShared = 0.6;
const shortLine = 3;

const spelt = (tokens: Token[]): string => tokens.map(({ text }) => text).join(" ");
const rowsOf = (tokens: Token[]): Token[][] => [...groupBy(tokens, ({ line }) => line).values()];

/** A short line such as `return total` is the student's own doing where it stands in another column. */
function keyOf(row: Token[], text: string): string {
  const start = row[0]?.start ?? 0;
  return row.length <= shortLine ? `${start - startOfLine(text, start)} ${spelt(row)}` : spelt(row);
}

function shareOf(a: Token[], b: Token[]): number {
  const left = b.map(({ text }) => text);
  const common = a.filter(({ text }) => left.includes(text) && left.splice(left.indexOf(text), 1));
  return (2 * common.length) / (a.length + b.length);
}

function shapeOf(tokens: Token[], { keywords }: Typos): string {
  const shapes = tokens.map(({ kind, text }) =>
    kind === "text" ? '""' : kind === "word" && !keywords.includes(text) ? "_" : text,
  );
  return ` ${shapes.join(" ")} `;
}

/** The lines of a file that are still the starter's, under its own names or under others. */
export function inheritedLines({ text, language: { typos } }: EditedFile, starter?: Starter): Set<number> {
  if (!starter) return new Set();
  const given = starter.texts.map((each) => tokensIn(each, typos));
  const shapes = given.map((tokens) => shapeOf(tokens, typos)).join("\n");
  const lines = new Set(
    given.flatMap((tokens, at) => rowsOf(tokens).map((row) => keyOf(row, starter.texts[at] ?? ""))),
  );
  const tokens = tokensIn(text, typos);
  const isInherited = (own: Token[]): boolean => {
    if (lines.has(keyOf(own, text))) return true;
    // With a neighbour on each side, so that a line which has lost its end does not match.
    const [first, length] = [Math.max(0, tokens.indexOf(own[0] as Token) - 1), own.length + 2];
    const spare = Math.max(0, leastAlike - length);
    return Array.from({ length: spare + 1 }, (_, before) => Math.max(0, first - before)).some((start) =>
      shapes.includes(shapeOf(tokens.slice(start, start + length + spare), typos)),
    );
  };
  return new Set([...groupBy(tokens, ({ line }) => line)].flatMap(([line, own]) => (isInherited(own) ? line : [])));
}

/** The lines that stand for one of the starter's in other words. A bug there was not mended, or was mended wrongly. */
export function rewordedLines({ text, language: { typos } }: EditedFile, starter?: Starter): number[] {
  const own = rowsOf(tokensIn(text, typos));
  const kept = new Set(own.map(spelt));
  const gone = (starter?.texts ?? [])
    .flatMap((each) => rowsOf(tokensIn(each, typos)))
    .filter((row) => row.length > shortLine && !kept.has(spelt(row)));
  return own.flatMap((row) => (gone.some((other) => shareOf(row, other) >= leastShared) ? (row[0]?.line ?? []) : []));
}

/** The same wrong answer shows the same bug, however that is now written. */
export function failsAsStarter({ kase, transcript }: Observation, starter?: Starter): boolean {
  const known = starter?.wrongOutputs.find(({ id }) => id === kase.id);
  return known !== undefined && transcript.ending === "exited" && known.hash === hashOf([outputOf(transcript, kase)]);
}
