// Tells the data files that may be answers, and those that some text asks for.
import { posix } from "node:path";

const answerWords =
  /sol(ution|n|\b)|answer|expect|output|\bkey\b|\.(bak|orig|old|exp|ok)$|~$|(?<![a-z])(out|ans|stdout)(?![a-z])/i;
/** These also name plain data, such as a league's results, so they count only beside a test's number. */
const weakerWords = /(?<![a-z])(results?|correct|gold(en)?|ref(erence)?|oracle|want(ed)?)(?![a-z])/i;

export function isNamedAsAnswer(path: string): boolean {
  return answerWords.test(path) || (weakerWords.test(path) && /(?<!\d)\d{1,3}(?!\d)/.test(posix.basename(path)));
}

/** Tests may compare a program with such a source. */
export function isNamedAsSolution(path: string): boolean {
  return /^(?!.*test).*(sol(ution|n\b)|answer|reference)/i.test(posix.basename(path));
}

const squeezed = (text: string): string => text.trim().replace(/\s+/g, " ");

/** Whether a file is some test's expected output. A visible test with no input may be there to have that file printed. */
export function answerFinder(tests: { expected: string; mayPrintFile: boolean }[]): (bytes: Buffer) => boolean {
  const answers = new Set(tests.flatMap(({ expected, mayPrintFile }) => (mayPrintFile ? [] : squeezed(expected))));
  answers.delete("");
  return (bytes) => answers.size > 0 && answers.has(squeezed(String(bytes)));
}

export function asPattern(text: string): string {
  return text.replace(/[^\w]/g, "\\$&");
}

/** Whether a text holds a file's name. One without an extension could be any word, so it must be quoted or stand alone. */
export function names(text: string, path: string): boolean {
  const name = posix.basename(path);
  const [before, after] = name.includes(".") ? ["(?<![\\w.-])", "(?![\\w-]|\\.\\w)"] : ["(^|[\"'/])", "($|[\"'/])"];
  return text.includes(name) && new RegExp(before + asPattern(name) + after, "m").test(text);
}
