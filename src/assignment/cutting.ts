// Cuts hidden tests out of a source, with all that only they use. Every other line stays where it is.
import { descriptorOf } from "../languages/index.js";
import { replacing } from "../languages/suites.js";
import { withTree } from "../languages/syntax.js";
import { onlyUsedBy, type Piece } from "../languages/test-pieces.js";
import { repaired } from "../model/project.js";
import type { Span } from "../model/start.js";
import type { SourceFile } from "../model/submission.js";

export const wordsIn = (text: string): string[] => text.match(/\w+/g) ?? [];

/** The classes in a test's name. */
export const ownersOf = ({ name }: { name: string }): string[] =>
  name
    .replace(/^[^/]*\//, "")
    .split(/[.$]/)
    .slice(0, -1);

async function without({ path, text }: SourceFile, choose: (pieces: Piece[]) => Piece[]): Promise<string> {
  const { grammar, suites, idioms } = descriptorOf(path);
  if (!grammar || !suites) return text;
  const gone = choose(await withTree(grammar, text, suites.piecesOf));
  return repaired(
    text,
    gone.flatMap((piece) => [
      replacing(text, piece, idioms?.filler),
      ...piece.comments.map(([start, end]) => replacing(text, { start, end })),
    ]),
  );
}

export async function withoutTests(file: SourceFile, cut: Span[], kept: Span[], owners: string[]): Promise<string> {
  return cut.length === 0 ? file.text : without(file, (pieces) => onlyUsedBy(cut, kept, owners, pieces));
}

/** A helper, less what some texts use before they are cut and no longer use afterwards. */
export function withoutWhatIsUnused(helper: SourceFile, before: string, after: string): Promise<string> {
  const user = (start: number, text: string): Piece => ({
    start,
    end: start,
    comments: [],
    defines: [],
    uses: [...new Set(wordsIn(text))],
  });
  const [hidden, visible] = [user(-1, before), user(-2, after)];
  return without(helper, (pieces) =>
    onlyUsedBy([hidden], [visible], [], [hidden, visible, ...pieces]).filter((piece) => piece !== hidden),
  );
}

/** A cut file, less the imports of the names that only what was cut has used. */
export async function withoutUnusedImports({ path, text }: SourceFile, whole: string): Promise<string> {
  const { grammar, suites } = descriptorOf(path);
  if (!grammar || text === whole) return text;
  const [left, all] = [wordsIn(text), wordsIn(whole)];
  const count = (words: string[], name: string): number => words.filter((word) => word === name).length;
  const isUnused = (name: string): boolean => count(left, name) === 1 && count(all, name) > 1;
  return repaired(text, await withTree(grammar, text, (root) => suites?.withoutImports?.(root, isUnused) ?? []));
}

/** One test's source, as far to the left as it goes. */
export function sourceOf(text: string, { start, end }: Span): string {
  const indent = /^\s*$/.exec(text.slice(text.lastIndexOf("\n", start) + 1, start))?.[0] ?? "";
  return text.slice(start, end).replaceAll(`\n${indent}`, "\n");
}
