import { characters, strings } from "../../nodes.js";
import { type EditRule, each } from "./edit.js";

const maxOthers = 4;

/** The other message, the other character, or a space or line break more or less. */
export const text: EditRule = {
  title: "A wrong text",
  advice: "Look at the text on this line. Compare it, character by character, with what is expected here.",
  edits: ({ root }) =>
    [strings, characters].flatMap((types) => {
      const nodes = root
        .descendantsOfType(types)
        .filter(
          ({ parent, text }) =>
            !/include|import|expression_statement/.test(parent?.type ?? "") && /^(["'])(?!\1.).*\1$/.test(text),
        );
      const plain = [...new Set(nodes.map(({ text }) => text))].filter((other) => !/[%{]/.test(other));
      return nodes.flatMap((node) => {
        const [start, quote] = [node.text.slice(0, -1), node.text.slice(-1)];
        const bare = start.replace(/(\\n|\\t| )$/, "");
        const endings =
          types === strings ? [bare, `${bare} `, `${bare}\\n`, `${start} `].map((other) => other + quote) : [];
        const cased =
          node.text.length < 20 && !/[\\%]/.test(node.text) ? [node.text.toLowerCase(), node.text.toUpperCase()] : [];
        const isCompared =
          /binary|comparison|case|switch|argument/.test(node.parent?.type ?? "") &&
          !/print|<<|log/.test(node.parent?.parent?.text.slice(0, 24) ?? "");
        const parted =
          /^(["']) ?\1$/.test(node.text) && /split|join/.test(node.parent?.parent?.text ?? "")
            ? ['""', '" "', '"\\n"']
            : [];
        return each(node, [
          ...parted,
          ...(isCompared ? cased : []),
          ...endings,
          ...(plain.includes(node.text) && plain.length <= maxOthers + 1 ? plain : []),
        ]);
      });
    }),
};
