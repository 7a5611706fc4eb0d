import { isTeam } from "../../6-class/teams.js";
import { printable } from "../../7-publish/formats/safe-text.js";
import { hashOf } from "../../model/hash.js";
import type { SubmissionResult } from "../../model/results.js";
import { plainLetters } from "../plain-letters.js";
import type { Snapshot } from "../state/snapshot.js";

/** What students are called on the page. */
export interface Names {
  areHidden: boolean;
  /** The class, in the order in which it is shown. */
  order: SubmissionResult[];
  labelOf(id: string): string;
}

const shuffleKeys = new Map<string, string>();

function shuffleKeyOf(id: string): string {
  const key = shuffleKeys.get(id) ?? hashOf([id]);
  shuffleKeys.set(id, key);
  return key;
}

/** Hidden names are numbers in a shuffled order, since a place in the alphabet would give a name away. */
export function namesOf({ results: { submissions }, students }: Snapshot, areHidden: boolean): Names {
  if (!areHidden) {
    const labelOf = (id: string): string => {
      const result = students.get(id);
      const { name, group } = result?.student ?? {};
      return printable(result && isTeam(result) ? `Team of ${group || id}` : (name ?? group ?? id));
    };
    return { areHidden, order: submissions, labelOf };
  }
  const order = submissions.toSorted((a, b) => (shuffleKeyOf(a.id) < shuffleKeyOf(b.id) ? -1 : 1));
  const numbers = new Map(order.map(({ id }, at) => [id, at + 1]));
  return { areHidden, order, labelOf: (id) => (numbers.has(id) ? `Student ${numbers.get(id)}` : "Another student") };
}

const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** Replaces whole words only, the longest first. */
export function replacerOf(pairs: [from: string, to: string][]): (text: string) => string {
  const wanted = new Map(pairs.flatMap(([from, to]) => (from.length > 1 ? [[from.toLowerCase(), to]] : [])));
  if (wanted.size === 0) return (text) => text;
  const choices = [...wanted.keys()].sort((a, b) => b.length - a.length).map(literally);
  const pattern = new RegExp(`(?<![\\p{L}\\d])(?:${choices.join("|")})(?![\\p{L}\\d])`, "giu");
  return (text) => text.replace(pattern, (found) => wanted.get(found.toLowerCase()) ?? "…");
}

export const neutralFileName = (path: string, at: number): string => `file-${at + 1}${/\.\w+$/.exec(path)?.[0] ?? ""}`;

/** Hides a student in what is said of their work. Only in comments is a part of a name sure not to be code. */
export function maskFor(
  { id, student, sources }: SubmissionResult,
  names: Names,
): Record<"text" | "comment", (text: string) => string> {
  if (!names.areHidden) return { text: printable, comment: printable };
  const people = [{ id, name: student.name, email: undefined }, ...(student.members ?? [])];
  const words = people.flatMap((each) => [each.id, each.name ?? [], each.email ?? []].flat());
  const hide = (word: string): [string, string] => [word, "[name]"];
  const files = sources.flatMap(({ path }, at): [string, string][] =>
    [path, path.replace(/.*\//, "")].map((name) => [name, neutralFileName(path, at)]),
  );
  const inText = replacerOf([...files, ...words.filter((word) => /[\s@]|^\S{5,}$/.test(word)).map(hide)]);
  const parts = words.flatMap((word) => plainLetters(word).split(/[^\p{L}\d]+/u));
  // Canvas runs the parts of a name together.
  const isPart = (word: string): boolean =>
    word.length > 2 && parts.some((part) => part.startsWith(word) || part.endsWith(word));
  const inComments = (text: string): string =>
    text.replace(/[\p{L}\p{M}\d]+/gu, (word) => (isPart(plainLetters(word)) ? "[name]" : word));
  return { text: (text) => printable(inText(text)), comment: (text) => printable(inComments(inText(text))) };
}

/** The same value, with every string in it changed. */
export function withEachText<T>(value: T, change: (text: string) => string): T {
  return JSON.parse(JSON.stringify(value), (_, part) => (typeof part === "string" ? change(part) : part));
}
