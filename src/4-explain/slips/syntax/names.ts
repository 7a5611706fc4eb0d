import { nearNames } from "../../../languages/spelling.js";
import { insertion } from "../../../languages/trials.js";
import type { Repair } from "../../../model/project.js";
import type { Token } from "../tokens.js";
import { linesIn, type RepairRule, replacement, type Site } from "./site.js";

const maxOtherNames = 8;

/** Each mention of a name, also within the braces of a text that has values put into it. */
export function mentionsOf(name: string, tokens: Token[]): Pick<Token, "start" | "end" | "line">[] {
  const inBraces = new RegExp(`(?<![\\w$])${name.replaceAll("$", "\\$")}(?![\\w$])(?<=\\{[^{}]*)`, "g");
  return tokens.flatMap(({ kind, text, start, end, line }) => {
    if (kind !== "text") return text === name ? { start, end, line } : [];
    return [...text.matchAll(inBraces)].map(({ index }) => ({
      start: start + index,
      end: start + index + name.length,
      line,
    }));
  });
}

function ownNames({ tokens, typos }: Site): string[] {
  const names = tokens.flatMap(({ kind, text }) => (kind === "word" && !typos.keywords.includes(text) ? text : []));
  return [...new Set(names)];
}

const lettersOff = ({ length }: string): number => (length < 2 ? 0 : length < 5 ? 1 : 2);

/** The mention on the error's line goes first, to be pointed at. */
function renaming(from: string, to: string, { tokens, lines: [line] }: Site): Repair[] {
  const mentions = mentionsOf(from, tokens).sort((a, b) => Number(b.line === line) - Number(a.line === line));
  return mentions.map((mention) => replacement(mention, to));
}

export const misspeltName: RepairRule = {
  title: "A misspelt name",
  advice: "Compare each name on this line, letter by letter, with how it is written elsewhere. Capitals count.",
  isAmbiguous: true,
  *edits(site) {
    const { name, typos, tokens, text, problem, lines } = site;
    const { misspelt } = problem;
    const at = misspelt ? text.indexOf(misspelt.written, linesIn(text)[(lines[0] ?? 1) - 1]?.start) : -1;
    if (misspelt && at >= 0) {
      const rest = mentionsOf(misspelt.written, tokens).filter(({ start }) => start > at);
      yield [{ start: at, end: at + misspelt.written.length }, ...rest].map((place) =>
        replacement(place, misspelt.meant),
      );
    }
    if (name === undefined) return;
    const own = ownNames(site);
    const count = (each: string): number => mentionsOf(each, tokens).length;
    const standard = [...typos.names, ...typos.keywords];
    for (const other of [
      ...nearNames(name, [...own, ...standard], lettersOff(name)),
      typos.foreign.get(name) ?? [],
    ].flat()) {
      // Where the unknown name is the usual one, it is the declaration that is misspelt.
      const isOdd =
        own.includes(other) && (count(name) === 0 || (!standard.includes(other) && count(other) < count(name)));
      if (isOdd) yield renaming(other, name, site);
      if (count(name) > 0) yield renaming(name, other, site);
      if (count(name) > 1) yield renaming(name, other, site).slice(0, 1);
    }
  },
};

export const misspeltKeyword: RepairRule = {
  title: "A misspelt keyword",
  advice: "Compare each word on this line, letter by letter, with how the language writes it. Capitals count.",
  isBlind: true,
  *edits(site) {
    const { rows, typos, tokens } = site;
    for (const token of rows.flat().filter(({ kind }) => kind === "word")) {
      const { text } = token;
      const isRare =
        !typos.keywords.includes(text) && !typos.names.includes(text) && mentionsOf(text, tokens).length <= 2;
      const near = nearNames(text, typos.keywords, isRare ? lettersOff(text) : 0);
      const glued = isRare ? typos.keywords.filter((word) => word.length > 2 && text.startsWith(word)) : [];
      for (const other of [typos.foreign.get(text) ?? [], near].flat()) yield [replacement(token, other)];
      for (const word of glued) yield [insertion(token.start + word.length, " ")];
    }
  },
};

export const wrongName: RepairRule = {
  title: "A name that nothing goes by",
  advice: "Find where each name on this line is given its value. One of them never is, under that name.",
  isAmbiguous: true,
  *edits(site) {
    const {
      name,
      tokens,
      typos,
      within,
      lines: [line = 0],
    } = site;
    const [first] = name === undefined ? [] : mentionsOf(name, tokens).filter((mention) => mention.line === line);
    if (name === undefined || !first) return;
    const isCalled = (each: string): boolean =>
      tokens.some(({ text }, at) => text === each && tokens[at + 1]?.text === "(");
    // What follows a dot is no variable, so the two kinds of name do not stand in for each other.
    const isMember = (start: number): boolean => site.text[start - 1] === ".";
    const before = tokens.filter(
      ({ start }) =>
        start < first.start &&
        isMember(start) === isMember(first.start) &&
        (isCalled(name) || start >= (within?.start ?? 0)),
    );
    const others = ownNames({ ...site, tokens: before.reverse() }).filter(
      (each) => each !== name && !typos.names.includes(each) && isCalled(each) === isCalled(name),
    );
    const isKin = (each: string): number =>
      Number([each, name].every(({ length }) => length > 2) && (each.includes(name) || name.includes(each)));
    for (const other of others.sort((a, b) => isKin(b) - isKin(a)).slice(0, maxOtherNames)) {
      const edit = renaming(name, other, site);
      yield edit.slice(0, 1);
      yield edit;
    }
    yield [replacement(first, `"${name}"`)];
  },
};
