import { beforeBodies, loopTypes, type Trials } from "../trials.js";

export const trials: Trials = {
  buildCost: 0,
  slowStartCost: 8,
  runCost: 8,
  steps: 20_000,
  limitSteps: (root, most) =>
    beforeBodies(root, loopTypes, `if ((globalThis.gridgradeSteps = -~globalThis.gridgradeSteps) > ${most}) throw 0;`),
};
