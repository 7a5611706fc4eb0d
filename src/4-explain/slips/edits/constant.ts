import type { Node } from "web-tree-sitter";
import { numbers } from "../../nodes.js";
import { type EditRule, each } from "./edit.js";

const advice = "Look at the fixed value on this line. Is it the right one for the failing input?";
const flips: Record<string, string> = { true: "false", false: "true", True: "False", False: "True" };
const maxOwnConstants = 8;

/** A #define's value is one piece of text to the grammar. The status that main returns decides nothing, and nor does the number of standard input. */
function constantsIn(root: Node): Node[] {
  return root
    .descendantsOfType([...numbers, "preproc_arg"])
    .filter(
      ({ text, parent }) =>
        /^-?\d+(\.\d*)?\s*$/.test(text) &&
        !/^[\w.()"']*readFileSync\(/.test(parent?.parent?.text ?? "") &&
        !/^return 0;\s*}$/.test(`${parent?.text}${parent?.nextSibling?.text}`),
    );
}

function written(value: number, { text }: Node): string {
  const digits = value.toFixed(Math.max(text.trim().split(".")[1]?.length ?? 0, Number.isInteger(value) ? 0 : 2));
  return value < 0 ? `(${digits})` : digits;
}

export const nearConstant: EditRule = {
  title: "A wrong constant",
  advice,
  repeats: true,
  edits: ({ root }) => [
    ...constantsIn(root).flatMap((node) =>
      each(
        node,
        [1, -1].map((step) => written(Number(node.text) + step, node)),
      ),
    ),
    ...root.descendantsOfType(["true", "false"]).flatMap((node) => each(node, [flips[node.text] ?? node.text])),
  ],
};

export const otherConstant: EditRule = {
  title: "A wrong constant",
  guessesValue: true,
  repeats: true,
  advice,
  edits({ root, errors }) {
    const nodes = constantsIn(root);
    const own = [...new Set(nodes.map(({ text }) => Number(text)))].slice(0, maxOwnConstants);
    const guesses: ((value: number) => number[])[] = [
      (value) => errors.flatMap((error) => [value + error, value - error]),
      (value) => [
        0,
        ...(value > 1
          ? [10 * value, value / 10, value / 100].filter((other) => Number.isInteger(other) || value < 100)
          : []),
      ],
      () => own,
    ];
    return guesses.flatMap((guess) =>
      nodes.flatMap((node) =>
        each(
          node,
          guess(Number(node.text)).map((value) => written(value, node)),
        ),
      ),
    );
  },
};
