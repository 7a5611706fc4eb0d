import type { Node } from "web-tree-sitter";
import type { Idioms } from "../../../languages/language.js";
import type { Repair } from "../../../model/project.js";
import type { Variables } from "./variables.js";

/** One source file, for as long as its tree lives. */
export interface Scene {
  root: Node;
  text: string;
  idioms: Idioms;
  variables: Variables;
  /** By how much the program's numbers are out, where they are out by whole numbers. */
  errors: number[];
}

/** One kind of slip. */
export interface EditRule {
  /** What to check on the line. It must fit every edit of the rule, and give none of them away. */
  advice: string;
  /** Each edit is a list of changes, of which the first is the one to point at. */
  edits(scene: Scene): Repair[][];
  /** Its edits make the same change in several places, each of which is then a slip. */
  isEverywhere?: boolean;
  /** Passing all tests after such an edit is seldom chance, so it is believed without derived inputs. */
  isSure?: boolean;
}

export function replacing({ startIndex, endIndex }: Node, text: string): Repair {
  return { start: startIndex, end: endIndex, text };
}

/** One edit for each text that a node could be. */
export function each(node: Node, texts: Iterable<string> = []): Repair[][] {
  return [...new Set(texts)].filter((text) => text !== node.text).map((text) => [replacing(node, text)]);
}
