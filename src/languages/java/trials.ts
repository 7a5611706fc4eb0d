import { beforeBodies, insertion, loopTypes, type Trials, valueMark } from "../trials.js";

export const trials: Trials = {
  buildCost: 5,
  slowStartCost: 40,
  steps: 20_000,
  watch(mark, names, stream) {
    const shown = (name: string): string =>
      ` + "${valueMark}${name} = " + java.util.Arrays.deepToString(new Object[] {${name}}).replaceAll("(?s)^.|.$", "") + "\\n"`;
    return `(System.${stream.slice(3)}.append("\\n${mark}\\n"${names.map(shown).join("")}) == null)`;
  },
  limitSteps: (root, most) => [
    ...beforeBodies(root, [...loopTypes, "method_declaration"], "GridgradeSteps.step();"),
    insertion(
      root.endIndex,
      `\nclass GridgradeSteps { static int steps; static void step() { if (++steps > ${most}) throw new java.lang.Error(); } }`,
    ),
  ],
};
