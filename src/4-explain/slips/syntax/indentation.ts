import type { Repair } from "../../../model/project.js";
import { linesIn, type RepairRule, replacement } from "./site.js";

export const indentation: RepairRule = {
  title: "Wrong indentation",
  advice: "Which block does this line belong to? It must start in the same column as the other lines of that block.",
  isAmbiguous: true,
  sameness: () => "",
  *edits({ text, tokens, lines, problem }) {
    if (
      problem.cause !== "indentation" &&
      !/outside (function|loop)|not properly in loop|invalid syntax/.test(problem.error ?? "")
    )
      return;
    const coded = new Set(tokens.map(({ line }) => line));
    const all = linesIn(text).flatMap((each, at) => (coded.has(at + 1) ? { ...each, line: at + 1 } : []));
    const indented = ({ start, indent }: (typeof all)[number], to: string): Repair =>
      replacement({ start, end: start + indent.length }, to);
    const tabbed = all.filter(({ indent }) => indent.includes("\t"));
    if (tabbed.length > 0 && all.some(({ indent }) => indent.includes(" ")))
      for (const width of [4, 8, 2])
        yield tabbed.map((each) => indented(each, each.indent.replaceAll("\t", " ".repeat(width))));

    const isVague = problem.cause !== "indentation" && /invalid syntax/.test(problem.error ?? "");
    const first = all.findIndex(({ line }) => line === lines[0]);
    const unit = all.find(({ indent }) => indent !== "")?.indent ?? "    ";
    for (const at of isVague ? [first, first - 1] : [first, first - 1, first - 2]) {
      const [own, before] = [all[at], all[at - 1]];
      if (!own || (isVague && !/^\s*(else|elif|except|finally)\b/.test(all[first]?.text ?? ""))) continue;
      const deepest = before ? before.indent + (/:\s*(#.*)?$/.test(before.text) ? unit : "") : "";
      const open = all
        .slice(0, at)
        .map(({ indent }) => indent)
        .filter((indent) => deepest.startsWith(indent));
      const away = (indent: string): number => Math.abs(indent.length - own.indent.length);
      const levels = [...new Set([deepest, all[at + 1]?.indent ?? "", ...open])]
        .filter((indent) => indent !== own.indent)
        .sort((a, b) => away(a) - away(b));
      const lengthOf = (belongs: (indent: string) => boolean): number =>
        [...all.slice(at + 1), undefined].findIndex((each) => !each || !belongs(each.indent)) + 1;
      // The line alone, with what is inside it, or with the rest of its block.
      const lengths = [
        1,
        lengthOf((indent) => indent.length > own.indent.length),
        lengthOf((indent) => indent.startsWith(own.indent)),
      ];
      for (const length of new Set(lengths))
        for (const level of levels)
          yield all.slice(at, at + length).map((each) => indented(each, level + each.indent.slice(own.indent.length)));
    }
  },
};
