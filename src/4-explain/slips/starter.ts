// A bug that the starter already had is the student's task, and never a slip.
import type { Observation } from "../../3-observe/observation.js";
import { outputOf } from "../../assignment/case-checks.js";
import type { Typos } from "../../languages/typos.js";
import { groupBy } from "../../model/group-by.js";
import { hashOf } from "../../model/hash.js";
import type { Starter } from "../../model/proof.js";
import type { EditedFile } from "../copy.js";
import { type Token, tokensIn } from "./tokens.js";

/** So many tokens in a row are seldom alike by chance, even with their names left out. */
const leastAlike = 14;

const spelt = (tokens: Token[]): string => tokens.map(({ text }) => text).join(" ");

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
  const lines = new Set(given.flatMap((tokens) => [...groupBy(tokens, ({ line }) => line).values()].map(spelt)));
  const tokens = tokensIn(text, typos);
  const isInherited = (own: Token[]): boolean => {
    if (lines.has(spelt(own))) return true;
    // With a neighbour on each side, so that a line which has lost its end does not match.
    const [first, length] = [Math.max(0, tokens.indexOf(own[0] as Token) - 1), own.length + 2];
    const spare = Math.max(0, leastAlike - length);
    return Array.from({ length: spare + 1 }, (_, before) => Math.max(0, first - before)).some((start) =>
      shapes.includes(shapeOf(tokens.slice(start, start + length + spare), typos)),
    );
  };
  return new Set([...groupBy(tokens, ({ line }) => line)].flatMap(([line, own]) => (isInherited(own) ? line : [])));
}

/** The same wrong answer shows the same bug, however that is now written. */
export function failsAsStarter({ kase, transcript }: Observation, starter?: Starter): boolean {
  const known = starter?.wrongOutputs.find(({ id }) => id === kase.id);
  return known !== undefined && transcript.ending === "exited" && known.hash === hashOf([outputOf(transcript, kase)]);
}
