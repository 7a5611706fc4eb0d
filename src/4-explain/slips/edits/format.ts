import type { Node } from "web-tree-sitter";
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

/** Each scanf and printf that has a literal format. */
function formattedIn(root: Node): { reads: boolean; pattern: Node; values: Node[] }[] {
  return root.descendantsOfType(calls).flatMap((node) => {
    const name = calleeOf(node)?.text ?? "";
    const [pattern, ...values] = argumentsOf(node);
    return /^(scanf|printf)$/.test(name) && pattern && strings.includes(pattern.type)
      ? { reads: name === "scanf", pattern, values }
      : [];
  });
}

export const address: EditRule = {
  title: "A value mixed up with its address",
  advice: "Look at the variables on this line. Does this call need their values, or the places where they are kept?",
  repeats: true,
  edits: ({ root }) =>
    formattedIn(root).flatMap(({ reads, values }) => {
      const toggled = values.flatMap((value) =>
        reads !== value.text.startsWith("&") ? each(value, [reads ? `&${value.text}` : value.text.slice(1)]) : [],
      );
      return [...(toggled.length > 1 ? [toggled.flat()] : []), ...toggled];
    }),
};

export const format: EditRule = {
  title: "A wrong format",
  advice:
    "Look at how this line reads or prints. Check its format, sign by sign, against the variables and the example.",
  repeats: true,
  edits: ({ root }) =>
    formattedIn(root).flatMap(({ reads, pattern }) => {
      const { text } = pattern;
      const hasFractions = /\b(float|double)\b/.test(root.text);
      const changed = [...text.matchAll(/(?<=%[\d.]*)(l?f|[dics])/g)].flatMap(({ 0: letters, index }) =>
        (otherFormats[letters] ?? [])
          .filter((other) => hasFractions || !other.endsWith("f"))
          .map((other) => text.slice(0, index) + other + text.slice(index + letters.length)),
      );
      const bare = `"${text
        .match(/%[\d.]*[a-z]+/g)
        ?.map((each) => ` ${each}`)
        .join("")}"`;
      return each(pattern, reads ? [bare, ...changed] : changed);
    }),
};
