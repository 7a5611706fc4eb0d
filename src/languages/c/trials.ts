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

/** Both functions are in runtime/launch.c, which takes the kinds of value as __builtin_classify_type numbers them. */
const watchPrelude = `#ifdef __cplusplus
extern "C" { int gridgrade_mark(const char *); int gridgrade_show(const char *, int, int, int, ...); }
template <class T> auto gridgrade_see(const char *name, const T &value, int) -> decltype(value.size(), 0) { return gridgrade_show(name, -1, 0, 0, (long long) value.size()); }
template <class T> auto gridgrade_see(const char *name, const T &value, long) -> decltype(T(-1) > T(0), (long long) (value / 2), 0) { return gridgrade_show(name, __builtin_classify_type(value), sizeof value, T(-1) > T(0), value); }
template <class T> int gridgrade_see(const char *name, T *const &value, long) { return gridgrade_show(name, 5, 0, 0, value); }
template <class T> int gridgrade_see(const char *, const T &, ...) { return 0; }
#define GRIDGRADE_SEE(x) gridgrade_see(#x, x, 0)
#else
int gridgrade_mark(const char *); int gridgrade_show(const char *, int, int, int, ...);
#define GRIDGRADE_SEE(x) gridgrade_show(#x, __builtin_classify_type(x), sizeof(x), _Generic((x), unsigned: 1, unsigned long: 1, unsigned long long: 1, default: 0), x)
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
  steps: 20_000,
  limitSteps: (root, most) => [
    insertion(0, declarations),
    ...beforeBodies(root, [...loopTypes, "function_definition"], `gridgrade_step(${most});`),
  ],
  watch: (mark, names) =>
    `(${[`gridgrade_mark("${mark}")`, ...names.map((name) => `GRIDGRADE_SEE(${name})`)].join(" || ")})`,
  watchPrelude,
  hasSanitizers: true,
  unset: { suspectsIn: (root, language) => suspectsIn(root, language === "cpp"), spoiling, choosing },
  copies: {
    parts: (root) =>
      root.descendantsOfType("function_definition").flatMap((node) => node.childForFieldName("body") ?? []),
    combine,
  },
};
