import type { EditRule, Scene } from "../edits/edit.js";
import { bareAlternative, chainedComparison, identity, sameAddress, sameObject } from "./comparisons.js";
import { changedWhileLooping, returnInLoop } from "./loops.js";
import type { Pitfall, Sighting } from "./pitfall.js";
import {
  neverCalled,
  notCalled,
  orderIsLost,
  printForReturn,
  resultIsDropped,
  resultIsNone,
  resultIsNotReturned,
  sortsAsText,
} from "./results.js";
import { constantIsChanged, copyIsChanged, declaredAgain, sharedRows, signsSwapped, wrongSlash } from "./variables.js";

/** The surest first. */
export const pitfalls: Pitfall[] = [
  ...[
    resultIsNone,
    notCalled,
    resultIsDropped,
    returnInLoop,
    bareAlternative,
    sameObject,
    sameAddress,
    chainedComparison,
  ],
  ...[
    signsSwapped,
    wrongSlash,
    sharedRows,
    changedWhileLooping,
    printForReturn,
    resultIsNotReturned,
    sortsAsText,
    orderIsLost,
    identity,
  ],
  ...[neverCalled, constantIsChanged, declaredAgain, copyIsChanged],
];

export function sightingsOf(pitfall: Pitfall, scene: Scene): Sighting[] {
  return pitfall.isIn(scene) ? pitfall.find(scene) : [];
}

/** The ways out of a pitfall are edits like any other. */
export function ruleOf(pitfall: Pitfall): EditRule {
  const { title, advice, sameness } = pitfall;
  return {
    title,
    advice,
    sameness,
    isTelling: true,
    repeats: true,
    edits: (scene) => sightingsOf(pitfall, scene).flatMap(({ edits }) => edits),
  };
}
