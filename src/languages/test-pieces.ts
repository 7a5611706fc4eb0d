// Works out which parts of a file of unit tests only some of its tests use.
import type { Node } from "web-tree-sitter";
import type { Span } from "../model/start.js";

/** A statement of a file, or a member of one of its classes. */
export interface Piece {
  start: number;
  end: number;
  /** Where the comments above it and after it on its line are. */
  comments: [number, number][];
  /** The names that it gives a value to, or changes. With none, it may matter to any test. */
  defines: string[];
  /** The names that it uses, less those of the pieces within it. */
  uses: string[];
  /** The class or the set-up method that it is part of. */
  within?: Piece;
}

export function pieceAt(node: Node, defines: string[], uses: string[], within?: Piece): Piece {
  const isComment = (other: Node | null): other is Node => other?.type.endsWith("comment") ?? false;
  const comments: Node[] = [];
  // Python puts a comment above a block's first statement outside the block.
  let above = node.previousSibling ?? (node.parent?.type === "block" ? node.parent.previousSibling : null);
  for (; isComment(above); above = above.previousSibling) {
    if (above.previousSibling?.endPosition.row === above.startPosition.row) break;
    comments.push(above);
  }
  const after = node.nextSibling;
  if (isComment(after) && after.startPosition.row === node.endPosition.row) comments.push(after);
  return {
    start: node.startIndex,
    end: node.endIndex,
    comments: comments.map(({ startIndex, endIndex }) => [startIndex, endIndex]),
    ...{ defines, uses, within },
  };
}

/** Whether a decorator or an annotation tells another grader to keep a test, or its message, from students. */
export function hides(mark: string): boolean {
  const visibility = /\bvisibility\s*[(=]\s*(?:\w+\s*=\s*)?([^,)]*)/i.exec(mark)?.[1];
  if (visibility !== undefined) return !/(?<![a-z])visible\b/i.test(visibility);
  return /^@[\w.]*\b(hide_errors|hidden)\b|\(\s*["'](hidden|after_due_date|after_published)["']\s*\)/i.test(mark);
}

/**
 * Some pieces with the classes round them, and those of `others` that they use. A piece that is not `isOptional` is
 * used by being in a class that is.
 */
function reachedFrom(starts: Piece[], others: Piece[], isOptional: (piece: Piece) => boolean): Set<Piece> {
  const found = new Set<Piece>();
  const names = new Set<string>();
  const isUsed = (piece: Piece): boolean =>
    (!piece.within || found.has(piece.within)) && (!isOptional(piece) || piece.defines.some((name) => names.has(name)));
  for (let next = starts; next.length > 0; next = others.filter((piece) => !found.has(piece) && isUsed(piece))) {
    for (const start of next) {
      for (let piece: Piece | undefined = start; piece && !found.has(piece); piece = piece.within) {
        found.add(piece);
        for (const name of piece.uses) names.add(name);
      }
    }
  }
  return found;
}

/**
 * The outermost pieces that go when some tests are cut: those tests, and what they use and nothing else does. `owners`
 * are names that are needed besides, such as that of a class which has all its tests from another.
 */
export function onlyUsedBy(cut: Span[], kept: Span[], owners: string[], pieces: Piece[]): Piece[] {
  const at = (tests: Span[]): Piece[] => pieces.filter(({ start }) => tests.some((test) => test.start === start));
  const [cutTests, keptTests] = [at(cut), at(kept)];
  const others = pieces.filter((piece) => !cutTests.includes(piece) && !keptTests.includes(piece));
  const hasName = ({ defines }: Piece): boolean => defines.length > 0;
  const theirs = reachedFrom(cutTests, others, hasName);
  const starts = [...keptTests, ...others.filter(({ defines }) => defines.some((name) => owners.includes(name)))];
  const needed = reachedFrom(starts, others, (piece) => theirs.has(piece) && hasName(piece));
  return pieces.filter((piece) => !needed.has(piece) && (!piece.within || needed.has(piece.within)));
}
