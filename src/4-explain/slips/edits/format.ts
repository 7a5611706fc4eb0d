import { argumentsOf, calleeOf, calls, strings } from "../../nodes.js";
import { type EditRule, each } from "./edit.js";

const otherFormats: Record<string, string[]> = {
  d: ["f", "ld", "lf"],
  i: ["d"],
  f: ["d", "lf"],
  lf: ["f"],
  c: ["d", "s"],
  s: ["c", "[^\\n]"],
};

/** The format of a scanf or a printf, and the & before a variable. */
export const format: EditRule = {
  title: "A wrong format",
  advice:
    "Look at how this line reads or prints. Check its format, sign by sign, against the variables and the example.",
  repeats: true,
  edits: ({ root }) =>
    root.descendantsOfType(calls).flatMap((node) => {
      const name = calleeOf(node)?.text ?? "";
      const [pattern, ...values] = argumentsOf(node);
      if (!/^(scanf|printf)$/.test(name) || !pattern || !strings.includes(pattern.type)) return [];
      const { text } = pattern;
      const hasFractions = /\b(float|double)\b/.test(root.text);
      const changed = [...text.matchAll(/(?<=%[\d.]*)(l?f|[dics])/g)].flatMap(({ 0: letters, index }) =>
        (otherFormats[letters] ?? [])
          .filter((other) => hasFractions || !other.endsWith("f"))
          .map((other) => text.slice(0, index) + other + text.slice(index + letters.length)),
      );
      const reads = name === "scanf";
      const bare = `"${text
        .match(/%[\d.]*[a-z]+/g)
        ?.map((each) => ` ${each}`)
        .join("")}"`;
      const toggled = values.flatMap((value) =>
        reads !== value.text.startsWith("&") ? each(value, [reads ? `&${value.text}` : value.text.slice(1)]) : [],
      );
      return [
        ...(toggled.length > 1 ? [toggled.flat()] : []),
        ...toggled,
        ...each(pattern, reads ? [bare, ...changed] : changed),
      ];
    }),
};
