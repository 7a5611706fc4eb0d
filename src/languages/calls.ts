// What a language must know to carry out calls.
import type { Node } from "web-tree-sitter";
import type { Dialect } from "../calls/compare.js";
import type { Notation } from "../calls/notation.js";
import type { Need } from "../calls/surface.js";
import type { Signature } from "../model/calls.js";

/** Its builder does the rest: given a project with `calls`, it starts a runner of calls in place of a main program. */
export interface CallSupport {
  dialect: Dialect;
  notation: Notation;
  /** What it cannot express. */
  lacks: Need[];
  signaturesIn(root: Node): Signature[];
}

export function placeOf({ startIndex, endIndex, startPosition }: Node): Pick<Signature, "start" | "end" | "line"> {
  return { start: startIndex, end: endIndex, line: startPosition.row + 1 };
}
