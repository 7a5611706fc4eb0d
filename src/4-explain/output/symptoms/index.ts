import { constantOutput } from "./constant-output.js";
import { crashesAtEndOfInput } from "./crashes-at-end-of-input.js";
import { doesNotStop } from "./does-not-stop.js";
import { echoesInput } from "./echoes-input.js";
import { fractionLost } from "./fraction-lost.js";
import { junkBytes } from "./junk-bytes.js";
import { missesEndOfInput } from "./misses-end-of-input.js";
import { noOutput } from "./no-output.js";
import { numberTooLarge } from "./number-too-large.js";
import { onlySpacing } from "./only-spacing.js";
import { outputCutShort } from "./output-cut-short.js";
import { outputGoesOn } from "./output-goes-on.js";
import { readsNothing } from "./reads-nothing.js";
import { readsPastTheEnd } from "./reads-past-the-end.js";
import { swappedAnswers } from "./swapped-answers.js";
import type { Symptom } from "./symptom.js";
import { wrongOrder } from "./wrong-order.js";
import { wrongStream } from "./wrong-stream.js";

/** A failed test gets the first that it shows, so those that name a cause come before those that only describe. */
export const symptoms: Symptom[] = [
  ...[
    wrongStream,
    readsNothing,
    junkBytes,
    missesEndOfInput,
    readsPastTheEnd,
    crashesAtEndOfInput,
    doesNotStop,
    noOutput,
  ],
  ...[constantOutput, echoesInput, swappedAnswers, fractionLost, numberTooLarge],
  ...[onlySpacing, outputCutShort, outputGoesOn, wrongOrder],
];
