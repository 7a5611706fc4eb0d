// Languages and libraries print one value in several ways. None of those is the student's doing.
import { isClose, numberInText } from "./numbers.js";

const numpyScalar =
  /\bnp\.(?:u?int\d*|float\d*|longdouble|str_)\(('[^'\n]{0,1000}'|[^()\n]{1,100})\)|\bnp\.(True|False)_/gi;
const minusZero = /(?<![\p{L}\d])-(0\.0+)(?!\d)/gu;
/** A double is good for 15 digits and prints as at most 17. A sum of many loses two or three. */
const [leastNoisyDigits, mostDigits, noise] = [13, 17, 1e-12];
const part = /'[^'\n]{0,1000}'|"[^"\n]{0,1000}"|[^'"{}()[\],]+|./gs;
const pair = /^('[^']*'|"[^"]*"|\([^()]*\)|[^\s:='"]+)(: |=| => )/;
const maxDepth = 50;

/** The innermost braces of a text, as a map or a set is printed. */
export const inBraces: RegExp = /\{[^{}]*\}/g;

/** Writes the entries of each map and set in one order. Other things in braces, such as a C array, keep theirs. */
export function withEntriesSorted(text: string, printsSets = false): string {
  const isUnordered = (entries: string[]): boolean =>
    printsSets || entries.every((entry) => pair.test(entry) || /^'[^']*'$/.test(entry));
  const written = (body: string, before: string): string => {
    const entries = body.split("\0").map((entry) => entry.trim());
    const isFree = isUnordered(entries) && !/OrderedDict\($/i.test(before.slice(-20));
    return isFree ? entries.sort().join(", ") : body.replaceAll("\0", ",");
  };
  // Each open brace has what came before it, and how many other brackets were open there.
  const open: { before: string; brackets: number }[] = [];
  let [current, brackets] = ["", 0];
  for (const [piece] of text.includes("{") ? text.matchAll(part) : [[text]]) {
    const outer = piece === "}" ? open.pop() : undefined;
    if (outer) [current, brackets] = [`${outer.before}{${written(current, outer.before)}}`, outer.brackets];
    else if (piece === "{") {
      if (open.push({ before: current, brackets }) > maxDepth) return text;
      [current, brackets] = ["", 0];
    } else {
      brackets += Number(piece === "(" || piece === "[") - Number(piece === ")" || piece === "]");
      current += piece === "," && brackets === 0 && open.length > 0 ? "\0" : piece;
    }
  }
  return open.length > 0 ? text : current;
}

const digitsOf = (number: string): number => number.replace(/e.*|\D/gi, "").replace(/^0+/, "").length;

/** One of two decimals shows the last bits of a double, which depend on the order of a calculation. */
function differInLastBits(own: string, right: string): boolean {
  const most = Math.max(digitsOf(own), digitsOf(right));
  // Zeros at the end were asked for by a format, and a program that prints all the digits has not used one.
  const isFormatted = /\.\d+0$/.test(right) && digitsOf(right) < leastNoisyDigits;
  return (
    own.includes(".") &&
    right.includes(".") &&
    most >= leastNoisyDigits &&
    most <= mostDigits &&
    // In a large amount with two decimals, the thirteenth digit is a cent.
    /\.\d{7}/.test(`${own} ${right}`) &&
    !isFormatted &&
    isClose(own, right, { relativeTolerance: noise })
  );
}

/** Two outputs, with each value that they write in two ways written in one. */
export function inOneNotation(actual: string, expected: string, printsSets?: boolean): [string, string] {
  const [own = "", right = ""] = [actual, expected].map((text) =>
    withEntriesSorted(text.replace(numpyScalar, "$1$2").replace(minusZero, "$1"), printsSets),
  );
  const others = right.matchAll(numberInText);
  const withoutNoise = own.replace(numberInText, (number) => {
    const other = others.next().value?.[0] ?? number;
    return number !== other && differInLastBits(number, other) ? other : number;
  });
  return [withoutNoise, right];
}
