import type { Node } from "web-tree-sitter";
import type { Idioms } from "../../../languages/language.js";
import { insertion } from "../../../languages/trials.js";
import type { Typos } from "../../../languages/typos.js";
import type { Repair } from "../../../model/project.js";
import type { EditedFile } from "../../copy.js";
import type { SlipKind } from "../patch.js";
import { Variables } from "./variables.js";

/** One source file, for as long as its tree lives. */
export interface Scene {
  root: Node;
  text: string;
  idioms: Idioms;
  typos: Typos;
  variables: Variables;
  /** By how much the program's numbers are out, where they are out by whole numbers. */
  errors: number[];
}

export function sceneOf(root: Node, { text, language: { idioms, typos } }: EditedFile, errors: number[] = []): Scene {
  return { root, text, idioms, typos, errors, variables: new Variables(root) };
}

/** One kind of slip in a program that runs. */
export interface EditRule extends SlipKind {
  /** Each edit is a list of changes, of which the first is the one to point at. */
  edits(scene: Scene): Repair[][];
  /** Its edits that are the same are also tried all at once. */
  repeats?: boolean;
  /** Code that it can edit is seldom right, so its few edits are worth a build each. */
  isTelling?: boolean;
  /** It may bring in a test's own answer, so it is believed only where further inputs can be tried. */
  guessesValue?: boolean;
  /** Its slips show only on special inputs, which the tests may lack. */
  isOftenUntested?: boolean;
  /** It puts in work that the student did not write. */
  addsCode?: boolean;
}

export function replacing({ startIndex, endIndex }: Node, text: string): Repair {
  return { start: startIndex, end: endIndex, text };
}

/** One edit for each text that a node could be. */
export function each(node: Node, texts: Iterable<string> = []): Repair[][] {
  return [...new Set(texts)].filter((text) => text !== node.text).map((text) => [replacing(node, text)]);
}

/** Puts some text on each side of a node. */
export function around({ startIndex, endIndex }: Node, before: string, after: string): Repair[] {
  return [insertion(startIndex, before), insertion(endIndex, after)];
}

/** Makes the hint point at a node, for an edit that is made elsewhere. */
export function pointingAt({ startIndex }: Node): Repair {
  return insertion(startIndex, "");
}
