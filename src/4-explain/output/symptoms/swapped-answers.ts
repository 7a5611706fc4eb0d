import { withoutSpace } from "../../../compare/text.js";
import type { Symptom } from "./symptom.js";

export const swappedAnswers: Symptom = {
  id: "swapped-answers",
  title: "The two answers are the wrong way round",
  message: (where) =>
    `The tests have two possible answers, and your program gives the other one ${where}. Check what chooses between them.`,
  shows(_, all) {
    const answers = new Set(all.map(({ expected }) => withoutSpace(expected)));
    const isOther = ({ isComparable, actual, expected }: (typeof all)[number]): boolean =>
      isComparable && answers.has(withoutSpace(actual)) && withoutSpace(actual) !== withoutSpace(expected);
    return answers.size === 2 && all.length > 2 && all.every(isOther);
  },
};
