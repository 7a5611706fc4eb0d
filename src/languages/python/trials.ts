import { insertion, type Trials } from "../trials.js";

export const trials: Trials = {
  buildCost: 0,
  slowStartCost: 20,
  steps: 10_000,
  limitSteps(root, most) {
    // It needs no statement of its own, uses no name that a beginner would reuse, and fails once the steps are spent.
    const step = `globals().setdefault("gridgrade_steps", __import__("builtins").range(1, ${most}).__iter__()).__next__()`;
    const around = (type: string, field: string, before: string, after: string): ReturnType<Trials["limitSteps"]> =>
      root
        .descendantsOfType(type)
        .flatMap((node) => node.childForFieldName(field) ?? [])
        .flatMap(({ startIndex, endIndex }) => [insertion(startIndex, before), insertion(endIndex, after)]);
    return [
      ...around("while_statement", "condition", ` ${step} and (`, ")"),
      ...around("for_statement", "right", " (gridgrade_item for gridgrade_item in (", `) if ${step})`),
    ];
  },
};
