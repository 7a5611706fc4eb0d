import type { Node } from "web-tree-sitter";
import type { Repair } from "../../../model/project.js";
import type { Scene } from "../edits/edit.js";
import type { SlipKind } from "../patch.js";

/** One place that has a pitfall, and the ways out of it. */
export interface Sighting {
  node: Node;
  edits: Repair[][];
  /** False where the code may well be right. It is then only an edit to try. */
  isSure?: boolean;
}

/** Code that is legal and hardly ever what was meant. Its advice must be true of every place that it finds. */
export interface Pitfall extends SlipKind {
  /** The same code may be right in another language. */
  isIn(scene: Scene): boolean;
  find(scene: Scene): Sighting[];
}

export const inPython = ({ idioms }: Scene): boolean => idioms.hasFloorDivision === true;
export const inJavaScript = (scene: Scene): boolean => scene.idioms.conversions !== undefined && !inPython(scene);
export const inJava = ({ idioms }: Scene): boolean => idioms.equals !== undefined;
export const inC = ({ idioms }: Scene): boolean => idioms.endOfInput !== undefined;
export const untyped = ({ idioms }: Scene): boolean => idioms.conversions !== undefined;
export const anywhere = (): boolean => true;
