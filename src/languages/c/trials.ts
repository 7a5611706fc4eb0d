import { groupBy } from "../../model/group-by.js";
import { beforeBodies, type Combined, insertion, loopTypes, type Trials } from "../trials.js";
import { choosing, spoiling, suspectsIn } from "./unset.js";

/** Both functions are in runtime/launch.c. */
const declarations = `#ifdef __cplusplus
extern "C" { int gridgrade_version(void); void gridgrade_step(long); }
#else
int gridgrade_version(void); void gridgrade_step(long);
#endif
#line 1
`;

/** Each function gets its edited bodies beside its own, and picks one as it starts. */
function combine(original: string, copies: { start: number; end: number; text: string }[]): Combined {
  const numbered = copies.map((copy, index) => ({ ...copy, number: index + 1 }));
  const owners: (number | undefined)[] = [undefined];
  let [text, done] = ["", 0];
  const add = (piece: string, owner?: number): void => {
    text += piece;
    for (const _ of piece.matchAll(/\n/g)) owners.push(owner);
  };
  for (const [start, alike] of [...groupBy(numbered, ({ start }) => start)].sort(([a], [b]) => a - b)) {
    add(`${original.slice(done, start)}{\n`);
    for (const { text: body, number } of alike) add(`if (gridgrade_version() == ${number}) ${body} else\n`, number);
    done = alike[0]?.end ?? start;
    add(`${original.slice(start, done)}\n}`);
  }
  add(original.slice(done));
  return { text, choose: (copy) => ({ ".gridgrade-version": String(copy) }), copyAt: (line) => owners[line] };
}

export const trials: Trials = {
  buildCost: 60,
  slowStartCost: 6,
  steps: 20_000,
  limitSteps: (root, most) => [
    insertion(0, declarations),
    ...beforeBodies(root, [...loopTypes, "function_definition"], `gridgrade_step(${most});`),
  ],
  hasSanitizers: true,
  unset: { suspectsIn: (root, language) => suspectsIn(root, language === "cpp"), spoiling, choosing },
  copies: {
    parts: (root) =>
      root.descendantsOfType("function_definition").flatMap((node) => node.childForFieldName("body") ?? []),
    combine,
  },
};
