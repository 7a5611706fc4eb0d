import type { Signature } from "../model/calls.js";
import { handedIn, type Source } from "../model/project.js";
import { shipped } from "./index.js";
import { withTree } from "./syntax.js";

/** The functions and methods that some sources declare. */
export async function signaturesOf(sources: Source[]): Promise<Signature[]> {
  const all: Signature[] = [];
  for (const source of sources) {
    const language = shipped(source);
    const found = language ? await withTree(language.grammar, source.text, language.calls.signaturesIn) : [];
    all.push(...found.map((each) => ({ ...each, file: handedIn(source).path })));
  }
  return all;
}
