import { insertion } from "../../../languages/trials.js";
import type { Repair } from "../../../model/project.js";
import type { Token } from "../tokens.js";
import { linesIn, type RepairRule, replacement, type Site } from "./site.js";

const pairs = ["()", "[]", "{}"];
const maxBraceEdits = 8;

function surplusOf([open, close]: string, tokens: Token[]): number {
  return tokens.reduce((sum, { text }) => sum + Number(text === open) - Number(text === close), 0);
}

/** The line of the first round or square bracket that has no partner. */
export function unmatchedLine(tokens: Token[]): number | undefined {
  const open: Token[] = [];
  for (const token of tokens) {
    if (pairs.some(([first]) => first === token.text)) open.push(token);
    const pair = pairs.find(([, last]) => last === token.text);
    const partner = pair ? open.pop() : undefined;
    if (pair && partner?.text !== pair[0]) return partner && partner.text !== "{" ? partner.line : token.line;
  }
  return open.find(({ text }) => text !== "{")?.line;
}

export const bracket: RepairRule = {
  title: "A missing or stray bracket",
  advice: "Count the brackets that this line opens, and find where each is closed.",
  isBlind: true,
  isAmbiguous: true,
  *edits({ rows, tokens, typos }) {
    const known = new Set([
      ...typos.keywords,
      ...typos.names,
      ...tokens.flatMap(({ text, kind }, at) =>
        kind === "word" && /^[([]$/.test(tokens[at + 1]?.text ?? "") ? text : [],
      ),
    ]);
    const surplus = pairs.map((pair) => ({
      open: pair.charAt(0),
      close: pair.charAt(1),
      more: surplusOf(pair, tokens),
    }));
    const [unclosed, unopened] = [surplus.filter(({ more }) => more > 0), surplus.filter(({ more }) => more < 0)];
    for (const row of rows) {
      const backwards = row.toReversed();
      for (const one of unclosed)
        for (const other of unopened)
          for (const token of backwards) {
            if (token.text === other.close) yield [replacement(token, one.close)];
            if (token.text === one.open) yield [replacement(token, other.open)];
          }
      for (const { open, close } of unclosed) {
        const doubled = row.filter(({ text }, at) => text === open && row[at - 1]?.text === open);
        const places = backwards.filter(
          ({ kind, text }) => kind !== "sign" || (open === "{" && text === ";") || /^([)\]}([/]|\+\+|--)$/.test(text),
        );
        if (open === "{" && !row.slice(0, -1).some(({ text }) => text === open)) continue;
        for (const { end } of places.slice(0, 1)) yield [insertion(end, close)];
        for (const token of doubled) yield [replacement(token, "")];
        for (const { end } of places) yield [insertion(end, close)];
        for (const token of row) if (token.text === open) yield [replacement(token, " ")];
      }
      for (const { open, close } of unopened) {
        if (open === "{" && !row.slice(1).some(({ text }) => text === close)) continue;
        // Without its bracket, a name runs into what follows it.
        for (const { text, start } of row.filter(({ kind }) => kind === "word"))
          for (const name of known)
            if (
              text.length > name.length &&
              text.startsWith(name) &&
              !typos.names.includes(text) &&
              !typos.keywords.includes(text)
            )
              yield [insertion(start + name.length, open)];
        for (const token of backwards) if (token.text === close) yield [replacement(token, "")];
        for (const { start } of row) yield [insertion(start, open)];
      }
      // A condition without its brackets, and a call without any.
      const keyword = row.find(({ text }) => /^(if|while|for|switch)$/.test(text));
      const opening = row.findIndex(({ text }) => text === "{");
      const last = row.at(opening > 0 ? opening - 1 : -1);
      if (keyword && last) yield [insertion(keyword.end, " ("), insertion(last.end, ")")];
      if (last?.kind === "word" && last !== row.at(-1)) yield [insertion(last.end, "()")];
      if (row[0]?.text === "def" && row.length === 3 && row[1]) yield [insertion(row[1].end, "()")];
    }
  },
};

/** How badly the indentation disagrees with some braces. */
function misfitOf(tokens: Pick<Token, "text" | "line">[], depths: number[]): number {
  const open: { depth: number; isFlat?: boolean }[] = [];
  let [misfit, line] = [0, 0];
  for (const token of tokens) {
    const [depth, outer, isFirst] = [depths[token.line - 1] ?? 0, open.at(-1), token.line !== line];
    line = token.line;
    if (token.text === "}") misfit += outer ? Number(isFirst && depth !== outer.depth) : 100;
    else if (isFirst && !/^(case|default|#|public|private)$/.test(token.text)) {
      // A block whose first line is not indented says nothing of where it ends.
      if (outer) outer.isFlat ??= depth === outer.depth;
      misfit += outer ? Number(depth < outer.depth || (depth === outer.depth && !outer.isFlat)) : Number(depth > 0);
    }
    if (token.text === "{") open.push({ depth });
    if (token.text === "}") open.pop();
  }
  return misfit;
}

/** Each way to put one brace in or take one out, with the tokens that then are. */
function* braceEdits({ tokens, lines: [errorLine = Infinity] }: Site): Iterable<{ edit: Repair[]; tokens: Token[] }> {
  const surplus = surplusOf("{}", tokens);
  const marks = tokens.filter(({ text, line }, at) => /^[{}]$/.test(text) || tokens[at - 1]?.line !== line);
  for (const [at, token] of surplus === 0 ? [] : tokens.entries()) {
    if (token.line > errorLine) return;
    if (token.text === (surplus > 0 ? "{" : "}"))
      yield { edit: [replacement(token, "")], tokens: marks.filter((each) => each !== token) };
    const fits =
      surplus > 0 ? /^[;{}]$/.test(token.text) : token.text === ")" || token.kind === "word" || token.text === "=>";
    const next = tokens[at + 1];
    if (
      (next?.line === token.line && !(surplus < 0 && token.text === ")" && next.kind === "word")) ||
      !(fits || (surplus > 0 && token.text === ")")) ||
      (surplus < 0 && next?.text === "{")
    )
      continue;
    const added = { ...token, text: surplus > 0 ? "}" : "{" };
    const after = marks.findLastIndex(({ start }) => start <= token.start) + 1;
    yield { edit: [insertion(token.end, ` ${added.text}`)], tokens: marks.toSpliced(after, 0, added) };
  }
}

/** The compiler finds a missing brace only at the end of the file, but the indentation shows where it was meant. */
export const brace: RepairRule = {
  title: "A missing or stray brace",
  advice: "Match each { up to this line with its }, and compare that with the indentation.",
  isAmbiguous: true,
  *edits(site) {
    if (site.typos.comment === "#") return;
    const depths = linesIn(site.text).map(({ indent }) => indent.replaceAll("\t", "    ").length);
    const ranked = [...braceEdits(site)].map(({ edit, tokens }) => ({
      edit,
      misfit: misfitOf(tokens, depths),
    }));
    // Of equals, a closing brace goes as late as it can, and so holds all that is indented for it.
    for (const { edit } of ranked
      .reverse()
      .sort((a, b) => a.misfit - b.misfit)
      .slice(0, maxBraceEdits))
      yield edit;
  },
};

/** An else that follows two statements, which were meant to be one block. */
export const bracesBeforeElse: RepairRule = {
  title: "A block without its braces",
  advice: "Which statements belong to this if? Without braces, only the first does.",
  *edits({ tokens, text, lines: [line = 0], problem }) {
    const lines = linesIn(text);
    const at = tokens.findIndex((token) => token.line === line && token.text === "else");
    if (at < 1 || !/else/.test(problem.error ?? "")) return;
    const head = tokens
      .slice(0, at)
      .findLast((token) => token.text === "if" && lines[token.line - 1]?.indent === lines[line - 1]?.indent);
    const end = head && tokens.findLast((token) => token.line === head.line);
    if (end?.text === ")") yield [insertion(end.end, " {"), insertion(tokens[at - 1]?.end ?? 0, " }")];
  },
};
