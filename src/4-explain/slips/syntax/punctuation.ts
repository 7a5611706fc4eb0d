import { insertion } from "../../../languages/trials.js";
import type { Repair } from "../../../model/project.js";
import type { Token } from "../tokens.js";
import { type RepairRule, replacement, type Site } from "./site.js";

/** The signs that are typed for each other. */
const confused: Record<string, string[]> = {
  ...{ "=": ["=="], "==": ["="], "=>": [">="], "=<": ["<="], "=!": ["!="], "===": ["=="] },
  ...{ "<<": [">>"], ">>": ["<<"], "<": ["<<", ">>"], ">": [">>", "<<"], "+": ["<<", ","] },
  ...{
    ",": [";", ".", "<<", ">>", "+"],
    ".": [",", "->", ";", "::"],
    "->": [".", "=>"],
    "::": ["."],
    ":": [";", "::"],
    ";": [",", ":"],
  },
};

/** Every edit that puts one sign in at the end of a token, takes it out, or puts it in another's place. */
function* editsOf(sign: string, { rows, tokens }: Site): Iterable<Repair[]> {
  const fitsAfter = (token: Token): boolean =>
    ![token, tokens[tokens.indexOf(token) + 1]].some((each) => each?.text === sign) &&
    !/^([({,.=<>]|::|int|double|float|char)$/.test(token.text);
  const ends = rows.flatMap((row) => row.at(-1) ?? []);
  const others = rows.flatMap((row) => row.slice(0, -1).reverse());
  for (const token of ends) if (confused[token.text]?.includes(sign)) yield [replacement(token, sign)];
  for (const { end } of ends.filter(fitsAfter)) yield [insertion(end, sign)];
  for (const token of [...ends, ...others]) if (token.text === sign) yield [replacement(token, "")];
  for (const token of others) if (confused[token.text]?.includes(sign)) yield [replacement(token, sign)];
  for (const { end } of others.filter(fitsAfter)) yield [insertion(end, sign)];
}

const semicolonWords = {
  title: "A missing or stray semicolon",
  advice: "Look at how the statements on this line end.",
};

export const semicolon: RepairRule = {
  ...semicolonWords,
  isBlind: true,
  edits: (site) => (site.typos.comment === "#" ? [] : editsOf(";", site)),
};

/** for (i = 0, i < n, i++) */
export const forHead: RepairRule = {
  ...semicolonWords,
  *edits({ rows: [row = []], typos }) {
    const head = row.slice(
      0,
      row.findLastIndex(({ text }) => text === ")"),
    );
    const marks = head.filter(({ text }) => text === "," || text === ";");
    if (typos.comment !== "#" && head[0]?.text === "for" && marks.length === 2)
      yield marks.filter(({ text }) => text === ",").map((comma) => replacement(comma, ";"));
  },
};

/** A key that was hit by chance, before or after a statement or within a name. */
export const strayKey: RepairRule = {
  title: "A stray character",
  advice: "Read this line from its first character to its last. Does each of them belong there?",
  isBlind: true,
  *edits({ rows, tokens }) {
    const isRare = ({ kind, text }: Token): boolean =>
      text.length <= 2 &&
      (kind === "number" ||
        /^[^\w(){}[\];*&+#-]$/.test(text) ||
        (kind === "word" && tokens.filter((each) => each.text === text).length === 1));
    for (const row of rows) {
      const [first, last] = [row[0], row.at(-1)];
      if (last && isRare(last) && /^[;{}:]$/.test(row.at(-2)?.text ?? ";")) yield [replacement(last, "")];
      if (first && isRare(first) && row[1]?.kind === "word") yield [replacement(first, "")];
      for (const [at, { text, end }] of row.entries()) {
        const next = row[at + 1];
        const isKnown = tokens.some((each) => each.kind === "word" && each.text === text + next?.text);
        if (next && isKnown) yield [replacement({ start: end, end: next.start }, "")];
      }
    }
  },
};

/** `if (x);` and `int f();` before a block are good syntax, and the error comes later, at an else or within the block. */
export const strayEnd: RepairRule = {
  ...semicolonWords,
  *edits({ tokens, lines: [line = 0], problem }) {
    const ends = tokens.filter(({ text }, at) => text === ";" && /^[)}]$/.test(tokens[at - 1]?.text ?? ""));
    const isBefore = (text: string) => (end: (typeof ends)[number]) => tokens[tokens.indexOf(end) + 1]?.text === text;
    const follows = /else/.test(problem.error ?? "")
      ? ends.filter((end) => tokens.some((first) => first.line === end.line && first.text === "if"))
      : [];
    // #define SIZE 10;
    for (const end of tokens.filter(({ text }) => text === ";")) {
      const [mark, word, name] = tokens.filter((token) => token.line === end.line);
      const isBlamed = end.line === line || tokens.some((token) => token.line === line && token.text === name?.text);
      if (mark?.text === "#" && word?.text === "define" && isBlamed) yield [replacement(end, "")];
    }
    const suspects = [...ends.filter(isBefore("{")), ...ends.filter(isBefore("else")), ...follows].filter(
      (end) => end.line <= line,
    );
    for (const end of suspects.sort((a, b) => b.start - a.start).slice(0, 2)) yield [replacement(end, "")];
  },
};

export const colon: RepairRule = {
  title: "A missing or stray colon",
  advice: "Look at how this line ends, and at which lines of its kind need a colon.",
  isBlind: true,
  edits: (site) => editsOf(":", site),
};

export const wrongSign: RepairRule = {
  title: "A wrong sign",
  advice: "Read the signs on this line one by one, and say what each does in this language.",
  isBlind: true,
  isAmbiguous: true,
  *edits({ rows, typos, text, problem }) {
    for (const row of rows) {
      const signs = row.filter(({ kind }) => kind === "sign");
      // The sign that the error quotes goes first.
      const isQuoted = ({ text }: Token): number => Number(problem.error?.includes(`operator${text}’`) ?? false);
      for (const sign of signs.toSorted((a, b) => isQuoted(b) - isQuoted(a))) {
        const alike = signs.filter((other) => other.text === sign.text);
        for (const other of [typos.foreign.get(sign.text) ?? [], confused[sign.text] ?? []].flat()) {
          if (alike.length > 1 && alike[0] === sign) yield alike.map((each) => replacement(each, other));
          yield [replacement(sign, other)];
        }
        // > = for >=
        const gap = /^[<>=!+-] +=/.exec(text.slice(sign.start, sign.start + 8))?.[0];
        if (gap) yield [replacement({ start: sign.end, end: sign.start + gap.length - 1 }, "")];
      }
    }
  },
};

export const otherSign: RepairRule = {
  title: "A missing or stray sign",
  advice: "Read this line sign by sign. What should stand between each two of its parts?",
  isBlind: true,
  isAmbiguous: true,
  *edits({ rows, tokens }) {
    const all = rows.flat();
    const startsValue = ({ kind, text }: (typeof all)[number]): boolean => kind !== "sign" || /^[&(]$/.test(text);
    const gaps = all.filter((token) => {
      const next = tokens[tokens.indexOf(token) + 1];
      return next && startsValue(next) && (token.kind !== "sign" || /^[)\]}]$/.test(token.text));
    });
    const streams = ["<<", ">>"].filter((sign) => all.some(({ text }) => text === sign || /^c(in|out)$/.test(text)));
    const joints = ["&&", "||"].filter((sign) => all.some(({ text }) => text === sign));
    for (const sign of [...streams, ...joints, ",", "+", "=", "*", "."])
      for (const { end } of gaps) yield [insertion(end, sign)];
    for (const token of all)
      if (token.kind === "sign" || all[all.indexOf(token) - 1]?.text === token.text) yield [replacement(token, "")];
    for (const [first] of rows)
      if (/^(include|define)$/.test(first?.text ?? "") && first) yield [insertion(first.start, "#")];
    for (const row of rows)
      if (row[1]?.text === "include" || row[0]?.text === "import") yield [insertion(row.at(-1)?.end ?? 0, ">")];
    for (const row of rows) if (row[1]?.text === "include" && row[2]) yield [insertion(row[2].start, "<")];
  },
};
