import { beforeBodies, loopTypes, type Trials, valueMark } from "../trials.js";

export const trials: Trials = {
  buildCost: 0,
  runCost: 2,
  steps: 20_000,
  watch(mark, names) {
    const shown = (name: string): string =>
      ` + (typeof ${name} === "function" ? "" : "${valueMark}${name} = " + (${name}?.constructor === Array || typeof ${name} === "string" ? JSON.stringify(${name}) : ${name}) + "\\n")`;
    return `(console.error("\\n${mark}\\n"${names.map(shown).join("")}), false)`;
  },
  limitSteps: (root, most) =>
    beforeBodies(root, loopTypes, `if ((globalThis.gridgradeSteps = -~globalThis.gridgradeSteps) > ${most}) throw 0;`),
};
