import { messages } from "./solution.js";

/** Drops letter case, punctuation and spacing, which never cost. */
export function plain(text: string): string {
  return text.toLowerCase().replace(/[^a-z]/g, "");
}

function pairsOf(text: string): string[] {
  return [...plain(text)].map((letter, index, letters) => letter + (letters[index + 1] ?? " "));
}

/** From 0 to 1: the share of letter pairs that two texts have in common. */
function likeness(a: string, b: string): number {
  const [left, right] = [pairsOf(a), pairsOf(b)];
  const whole = left.length + right.length;
  const shared = left.filter((pair) => right.includes(pair) && right.splice(right.indexOf(pair), 1)).length;
  return (2 * shared) / whole;
}

/** The student's words for the total: what is in the brackets after it, or else a known message anywhere. */
export function wordingIn(lines: string[]): string | undefined {
  const text = lines.join("\n");
  const known = messages.filter((message) => plain(text).includes(plain(message.text)));
  if (known.length > 1) return known.map((message) => message.text).join(" / ");
  const totalLine = lines.findLastIndex(
    (line) => /total|gathered/i.test(line) && /\d/.test(line) && !/\(\s*\d+\s*,\s*\d+\s*\)/.test(line),
  );
  const bracketed = /^[^\n]*?\d[^\n(]*\n?\((.*?)\)[^\n)]*$/ms.exec(lines.slice(totalLine).join("\n"))?.[1];
  const trailing = /\d(?!.*\d)(?: daisies)?\W+(.+)/.exec(lines[totalLine] ?? "")?.[1];
  if (totalLine >= 0 && bracketed !== undefined && !/^G\W+M\W+Q$/i.test(bracketed))
    return bracketed.trim() || known[0]?.text;
  return known[0]?.text ?? trailing;
}

/** Which of the handout's messages some words are nearest to. Printing several is none of them. */
export function nearestMessage(wording: string | undefined): string | undefined {
  if (wording === undefined || messages.filter(({ text }) => plain(wording).includes(plain(text))).length > 1)
    return wording;
  const [best] = messages
    .map(({ text }) => ({ text, score: likeness(wording, text) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score > 0.1 ? best.text : wording;
}
