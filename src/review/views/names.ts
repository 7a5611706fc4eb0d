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
  /** Takes every student's name out of what a marker wrote, or out of a message. */
  hide(text: string): string;
}

const shuffleKeys = new Map<string, string>();

function shuffleKeyOf(id: string): string {
  const key = shuffleKeys.get(id) ?? hashOf([id]);
  shuffleKeys.set(id, key);
  return key;
}

const wordsIn = (text: string): string[] => plainLetters(text).match(/[\p{L}\d]+/gu) ?? [];

/** Whatever names the people behind a submission. */
function namingsOf({ id, student, member }: SubmissionResult): string[] {
  const people = [{ id: member?.id ?? id, name: student.name, email: undefined }, ...(student.members ?? [])];
  return [
    ...people.flatMap((each) => [each.id, each.name ?? [], each.email?.replace(/@.*/, "") ?? []]),
    student.group ?? [],
  ].flat();
}

/** Canvas runs the parts of a name together, so a word that such a name starts or ends with is a part of it too. */
function namePartsOf(namings: string[], shortest: number): Set<string> {
  const words = namings.flatMap(wordsIn);
  const ends = namings
    .flatMap((naming) => (/^\p{Ll}{6,}$/u.test(naming) ? plainLetters(naming) : []))
    .flatMap((word) => [...word].flatMap((_, at) => [word.slice(0, at), word.slice(at)]))
    .filter(({ length }) => length >= shortest);
  return new Set([...words.filter(({ length }) => length > 1), ...ends]);
}

/** In a sentence, only a word with a capital is taken for a part of a name, since many names are also words. */
function hiderOf(submissions: SubmissionResult[]): Names["hide"] {
  let known: { wholes: Set<string>; parts: Set<string> } | undefined;
  return (text) =>
    text.replace(/[\p{L}\p{M}\d]+/gu, (word) => {
      known ??= {
        wholes: new Set(submissions.flatMap(namingsOf).map((each) => wordsIn(each).join(""))),
        parts: namePartsOf(submissions.flatMap(namingsOf), 4),
      };
      const isShortNumber = /^(\d{1,2}|100|.)$/.test(word);
      const names = /^\p{Lu}/u.test(word) ? known.parts : known.wholes;
      return !isShortNumber && names.has(plainLetters(word)) ? "[name]" : word;
    });
}

/** Hidden names are numbers in a shuffled order, since a place in the alphabet would give a name away. */
export function namesOf({ results: { submissions }, students }: Snapshot, areHidden: boolean): Names {
  if (!areHidden) {
    const labelOf = (id: string): string => {
      const result = students.get(id);
      const { name, group } = result?.student ?? {};
      return printable(result && isTeam(result) ? `Team of ${group || id}` : (name ?? group ?? id));
    };
    return { areHidden, order: submissions, labelOf, hide: (text) => text };
  }
  const order = submissions.toSorted((a, b) => (shuffleKeyOf(a.id) < shuffleKeyOf(b.id) ? -1 : 1));
  const numbers = new Map(order.map(({ id }, at) => [id, at + 1]));
  return {
    areHidden,
    order,
    labelOf: (id) => (numbers.has(id) ? `Student ${numbers.get(id)}` : "Another student"),
    hide: hiderOf(submissions),
  };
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

/** Hides a student in what is said of their work. A short part of a name may well be code, but for in comments and strings. */
export function maskFor(result: SubmissionResult, names: Names): Record<"text" | "comment", (text: string) => string> {
  if (!names.areHidden) return { text: printable, comment: printable };
  const namings = namingsOf(result);
  const files = result.sources.flatMap(({ path }, at): [string, string][] =>
    [path, path.replace(/.*\//, "")].map((name) => [name, neutralFileName(path, at)]),
  );
  const wholes = namings.filter((word) => /\s|^\S{5,}$/.test(word)).map((word): [string, string] => [word, "[name]"]);
  const inText = replacerOf([...files, ...wholes]);
  const parts = namePartsOf(namings, 3);
  // A name may also be a part of an identifier, as in OkaforLab or okafor_lab.
  const masked =
    (mayBeName: (word: string, around: string) => boolean) =>
    (text: string): string =>
      printable(
        inText(text).replace(/\[name\]|\p{Lu}?[\p{Ll}\p{M}]+|[\p{L}\p{M}]+|\d+/gu, (word, at: number, all: string) =>
          mayBeName(word, all.charAt(at - 1) + all.charAt(at + word.length)) && parts.has(plainLetters(word))
            ? "[name]"
            : word,
        ),
      );
  return {
    text: masked((word, around) => word.length > (/[_-]/.test(around) ? 2 : 4) || /^\p{Lu}\p{Ll}{2}/u.test(word)),
    comment: masked((word) => word.length > 2 || /^\p{Lu}/u.test(word)),
  };
}

/** The same value, with every string in it changed. */
export function withEachText<T>(value: T, change: (text: string) => string): T {
  return JSON.parse(JSON.stringify(value), (_, part) => (typeof part === "string" ? change(part) : part));
}
