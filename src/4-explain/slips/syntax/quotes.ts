import { insertion } from "../../../languages/trials.js";
import { linesIn, type RepairRule, replacement } from "./site.js";

const marks = ['"', "'", "`"];
const straight: Record<string, string> = {
  "“": '"',
  "”": '"',
  "‘": "'",
  "’": "'",
  "´": "'",
  "–": "-",
  "−": "-",
  "\u00a0": " ",
};

export const quote: RepairRule = {
  title: "A missing or wrong quotation mark",
  advice: "Find where each text on this line starts and ends, and with which kind of mark.",
  isBlind: true,
  isAmbiguous: true,
  *edits({ text: whole, lines, tokens, typos }) {
    const all = linesIn(whole);
    // A backtick that is not closed takes the next one for its partner, however far away that is.
    const lone = all.findIndex(({ text }) => text.split("`").length % 2 === 0);
    const open = tokens.find(({ kind, text }) => kind === "sign" && marks.includes(text));
    for (const line of new Set([...lines, open?.line, open?.text === "`" ? lone + 1 : undefined])) {
      const { text, start } = all[(line ?? 0) - 1] ?? { text: "", start: 0 };
      const placesOf = (pattern: RegExp): number[] => [...text.matchAll(pattern)].map(({ index }) => start + index);
      for (const mark of marks) {
        const own = placesOf(new RegExp(`(?<!\\\\)${mark}`, "g"));
        if (own.length % 2 === 0) continue;
        const others = marks.filter((other) => other !== mark).join("");
        for (const at of placesOf(new RegExp(`[${others}]`, "g")).reverse())
          yield [replacement({ start: at, end: at + 1 }, mark)];
        const closing = placesOf(/(?= ?(<<|>>|[+%] |&&|\|\||or |and )|[,)\]};:]|\.\w+\(|$)/g).filter(
          (at) => at > (own[0] ?? 0),
        );
        const opening = placesOf(/(?<=[([{]f?|(?:[,=+?:]|<<|case|return|in) f?)/g).filter(
          (at) => at <= (own.at(-1) ?? 0),
        );
        // A text most often ends after a line break or a space, or just before the signs that end its line.
        const isLikely = (at: number): boolean =>
          /(\\n|[:=] )$/.test(whole.slice(at - 2, at)) || /^[)\];:{ ]*$/.test(text.slice(at - start));
        const oneCharacter = mark === "'" ? own.map((at) => at + (whole[at + 1] === "\\" ? 3 : 2)) : [];
        for (const at of [
          ...(typos.comment === "//" && !typos.declarations.includes("let") ? oneCharacter : []),
          ...closing.filter(isLikely),
          ...closing,
          ...opening.reverse(),
        ])
          yield [insertion(at, mark)];
        for (const at of own) yield [replacement({ start: at, end: at + 1 }, "")];
        for (const at of own.slice(1, -1)) yield [insertion(at, "\\")];
      }
    }
  },
};

/** Where one kind of mark holds a character and the other a text. */
export const otherQuotes: RepairRule = {
  title: quote.title,
  advice: quote.advice,
  *edits({ rows: [row = []], problem, typos }) {
    if (typos.comment === "#" || !/char|String|pointer/.test(problem.error ?? "")) return;
    const swapped = row.flatMap((token) => {
      if (/^"(.|\\.)"$/.test(token.text)) return replacement(token, `'${token.text.slice(1, -1)}'`);
      return /^'.*'$/.test(token.text) ? replacement(token, `"${token.text.slice(1, -1)}"`) : [];
    });
    if (swapped.length > 1) yield swapped;
    for (const change of swapped) yield [change];
  },
  sameness: () => "",
};

/** Code that has been through a word processor. */
export const typesetSign: RepairRule = {
  title: "A sign from a word processor",
  advice: "A mark on this line only looks like the one on the keyboard. Type the line again.",
  *edits({ text, tokens }) {
    const inText = (at: number): boolean =>
      tokens.some(({ kind, start, end }) => kind === "text" && start < at && at < end);
    const found = [...text.matchAll(new RegExp(`[${Object.keys(straight).join("")}]`, "g"))].filter(
      ({ index }) => !inText(index),
    );
    if (found.length > 0)
      yield found.map(({ 0: sign, index }) => replacement({ start: index, end: index + 1 }, straight[sign] ?? sign));
  },
  sameness: () => "",
};
