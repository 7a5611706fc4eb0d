import { beforeBodies, insertion, loopTypes, type Trials } from "../trials.js";

export const trials: Trials = {
  buildCost: 3,
  slowStartCost: 40,
  steps: 20_000,
  limitSteps: (root, most) => [
    ...beforeBodies(root, [...loopTypes, "method_declaration"], "GridgradeSteps.step();"),
    insertion(
      root.endIndex,
      `\nclass GridgradeSteps { static int steps; static void step() { if (++steps > ${most}) throw new java.lang.Error(); } }`,
    ),
  ],
};
