import { leastTimeShare } from "../../../3-observe/time-budget.js";
import type { Symptom } from "./symptom.js";

export const missesEndOfInput: Symptom = {
  id: "misses-end-of-input",
  title: "The program needs a line break at the end of its input",
  message: (where) =>
    `The input ends without a line break ${where}, and your program is right there only if one is added. ` +
    "Treat the end of the input (EOF) as the end of the last line too.",
  async shows({ observation: { kase } }, _, { observer }) {
    if (!kase.unterminated) return false;
    const ended = await observer.observeOnce({ ...kase, unterminated: false }, undefined, leastTimeShare);
    return (await observer.plan.faultsOf({ ...ended, kase })).length === 0;
  },
  // Among few possible answers, any change to the input makes some wrong ones right.
  isBorneOut: (shownBy, all) =>
    2 * new Set(all.map(({ expected }) => expected)).size > all.length ||
    all.every((failure) => !failure.fails || shownBy.includes(failure)),
};
