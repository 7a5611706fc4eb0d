import type { Node } from "web-tree-sitter";
import { OldToolchain } from "../model/errors.js";
import { repaired } from "../model/project.js";
import type { SourceFile } from "../model/submission.js";
import type { Toolchain } from "../sandbox/toolchain.js";
import { withTree } from "./syntax.js";

/** What is known of a failure. */
export interface Failure {
  toolchain: Toolchain;
  error: string;
  grammar: string;
  /** The files that were refused, or the one that crashed. */
  sources: SourceFile[];
  /** The line of a crash. */
  line?: number;
  /** The modules or types that the program defines, which may have the names of the library's. */
  ownNames?: string[];
}

/** Something that a language has had only since some version. A program uses it if all that is given here fits. */
export interface Novelty {
  name: string;
  since: string;
  /** What an older version says of it. */
  error?: RegExp;
  /** For syntax that the parser does not know: its text, and what to put there so that it parses. */
  spelling?: [RegExp, string];
  isIn?(root: Node, failure: Failure): boolean;
}

/** What each version added to a library: the members of each module or type, and under "" the new modules or types. */
export type Additions = Record<string, Record<string, string>>;

/** The member that an error misses, as a novelty, if some version added it. */
export function addedTo(additions: Additions, owner: string, member: string): Novelty[] {
  return Object.entries(additions)
    .filter(([, owners]) => Object.hasOwn(owners, owner) && owners[owner]?.split(" ").includes(member))
    .map(([since]) => ({ since, name: [owner, member.split("/")[0]].filter(Boolean).join(".") }));
}

export function hasNode(...types: string[]): (root: Node) => boolean {
  return (root) => root.descendantsOfType(types).length > 0;
}

const byAge = (a: string, b: string): number => a.localeCompare(b, "en", { numeric: true });

async function usedIn(text: string, novelties: Novelty[], failure: Failure): Promise<Novelty[]> {
  const respelt: Novelty[] = [];
  let older = text;
  for (const novelty of novelties) {
    const [pattern, replacement = ""] = novelty.spelling ?? [];
    if (!pattern) continue;
    // Only what lies outside strings and comments counts.
    const found = [...older.matchAll(pattern)];
    const repairs = await withTree(failure.grammar, older, (root) =>
      found.flatMap(({ 0: match, index: start }) => {
        const isText = /comment|string_(content|fragment)/.test(root.descendantForIndex(start, start + 1)?.type ?? "");
        return isText ? [] : { start, end: start + match.length, text: replacement };
      }),
    );
    if (repairs.length > 0) respelt.push(novelty);
    older = repaired(older, repairs);
  }
  const isUsed = (each: Novelty, root: Node): boolean =>
    (each.spelling ? respelt.includes(each) : each.isIn !== undefined) && (each.isIn?.(root, failure) ?? true);
  // No version takes a file that the parser cannot read.
  return withTree(failure.grammar, older, (root) => novelties.filter((each) => !root.hasError && isUsed(each, root)));
}

/** Throws if a program may have failed only because our toolchain is older than the student's. */
export async function rejectIfTooOld(novelties: Novelty[], failure: Failure): Promise<void> {
  const { toolchain, error, sources } = failure;
  const [language, version = ""] = toolchain.version.split(" ");
  const lacking = novelties.filter(
    (each) => byAge(version.replace(/^v/, ""), each.since) < 0 && (each.error?.test(error) ?? true),
  );
  const used = lacking.filter(({ isIn, spelling }) => !isIn && !spelling);
  if (used.length < lacking.length)
    for (const { text } of sources) used.push(...(await usedIn(text, lacking, failure)));
  const newest = used.sort((a, b) => byAge(a.since, b.since)).at(-1);
  if (!newest) return;
  throw new OldToolchain(
    `It uses ${newest.name}, and this is ${toolchain.version}. Install ${language} ${newest.since} or newer.`,
  );
}
