import { shipped } from "../languages/index.js";
import { withTree } from "../languages/syntax.js";
import type { SourceFile } from "../model/submission.js";
import { type Prints, printsOf } from "./prints.js";
import { tokensOf } from "./tokens.js";

/** A larger file is data or a library. The other two are for one submission, and bound its time and memory. */
export const sizeLimits = { fileCharacters: 200_000, characters: 1_000_000, tokens: 50_000 } as const;

/** Fingerprints some files, within the limits. The smallest go first, so that a library crowds out nothing. */
export async function readPrints(sources: SourceFile[], language: string): Promise<Prints[]> {
  const grammar = shipped({ language })?.grammar;
  if (!grammar) return [];
  const read = new Map<SourceFile, Prints>();
  let { characters, tokens }: { characters: number; tokens: number } = sizeLimits;
  for (const source of sources.toSorted((a, b) => a.text.length - b.text.length)) {
    const { path, text } = source;
    if (text.length > Math.min(sizeLimits.fileCharacters, characters) || tokens <= 0) break;
    const found = await withTree(grammar, text, (root) => tokensOf(root, text, tokens));
    read.set(source, printsOf(path, found));
    characters -= text.length;
    tokens -= found.lines.length;
  }
  return sources.flatMap((source) => read.get(source) ?? []);
}
