import { insertion, type Trials, valueMark } from "../trials.js";

export const trials: Trials = {
  buildCost: 0,
  steps: 10_000,
  watch(mark, names, stream) {
    // A beginner may have reused any built-in name, and an object's own repr could do anything.
    const plain = '("int", "float", "str", "bool", "list", "tuple", "dict", "set", "NoneType")';
    const found = `(each for each in {**globals(), **locals()}.items() if each[0] in ${JSON.stringify(names)} and each[1].__class__.__name__ in ${plain})`;
    const lines = `"".join("${valueMark}%s = %s\\n" % (each[0], __import__("reprlib").repr(each[1])) for each in ${found})`;
    return `(__import__("sys").${stream}.write("\\n${mark}\\n" + ${lines}) < 0)`;
  },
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
