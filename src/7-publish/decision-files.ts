// The files of an output folder that hold people's work. A spreadsheet saves overrides.csv whole, over whatever
// was added meanwhile, so the review app never writes there: it appends to a journal, one for each marker.
import { closeSync, existsSync, fstatSync, fsyncSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withoutDecisions } from "../6-class/apply.js";
import { type Decided, nothingDecided } from "../6-class/decide.js";
import type { Entry } from "../6-class/journal-format.js";
import { parseOverrides } from "../6-class/overrides-csv.js";
import { namesIn, readIfThere } from "../files/read.js";
import { decodeFile } from "../files/text.js";
import { writeAtomically } from "../files/write.js";
import { UsageError } from "../model/errors.js";
import type { Results } from "../model/results.js";
import type { Intent } from "./clashes.js";
import { jsonEscape, shellWord } from "./formats/safe-text.js";
import { journalFileOf, type Loss, lossesOf, overridesFile } from "./lost-decisions.js";

/** The journals in a folder, the unnamed one first. */
export function journalsIn(out: string): { name: string; marker?: string }[] {
  return namesIn(out)
    .flatMap((name) => {
      const [isJournal, marker] = /^decisions(?:-(.+))?\.jsonl$/.exec(name) ?? [];
      return isJournal ? { name, marker: marker?.normalize() } : [];
    })
    .sort((a, b) => Number(Boolean(a.marker)) - Number(Boolean(b.marker)));
}

/** A marker's name as their file has it. Two names that differ only in case would be one file on some systems. */
export function markerIn(out: string, typed: string | undefined): string | undefined {
  const name = typed?.trim().normalize();
  if (name === undefined) return undefined;
  if (!/^[\p{L}\d][\p{L}\p{M}\d ._'-]{0,39}$/u.test(name))
    throw new UsageError(
      `A marker's name goes into a file's name, so give up to 40 letters and digits, not "${name}".`,
    );
  return journalsIn(out).find(({ marker }) => marker?.toLowerCase() === name.toLowerCase())?.marker ?? name;
}

export async function readDecided(out: string, items: Intent["items"], maxScore?: number): Promise<Decided> {
  const rowsAt = join(out, overridesFile);
  const journals = journalsIn(out).flatMap(({ name, marker }) => {
    const bytes = readIfThere(join(out, name));
    return bytes ? { path: join(out, name), bytes, marker } : [];
  });
  return {
    rows: parseOverrides(readIfThere(rowsAt), rowsAt, items, maxScore),
    journal:
      journals.length > 0
        ? (await import("../6-class/journal-format.js")).parseJournals(journals)
        : nothingDecided.journal,
  };
}

/** Refuses to go on from results whose decisions the folder has lost. It returns the losses that were given up. */
export function refuseLosses(out: string, results: Results, decided: Decided, givenUp: string[] = []): Loss[] {
  const losses = lossesOf(results, decided, (file) => existsSync(join(out, file)));
  if (losses.every(({ file }) => givenUp.includes(file))) return losses;
  const flags = losses.map(({ file }) => `--give-up ${shellWord(file)}`).join(" ");
  throw new UsageError(
    [
      ...losses.map(({ file, words }) => `${join(out, file)} ${words}.`),
      ...decided.journal.warnings,
      `Nothing was changed. Restore what is lost, or run grade with ${flags} to go on without it.`,
    ].join(" "),
  );
}

/** What the folder holds for these results, which is at least all that they show. */
export async function readDecidedFor(out: string, results: Results): Promise<Decided> {
  const { submissions } = results;
  const graded = submissions.find((result) => withoutDecisions(result).items.length > 0);
  const decided = await readDecided(out, graded ? withoutDecisions(graded).items : [], submissions[0]?.maxScore);
  refuseLosses(out, results, decided);
  return decided;
}

/** It returns once the entry is on the disk itself, with the number of bytes that stand before it. */
export function appendEntry(out: string, entry: Entry): number {
  const path = join(out, journalFileOf(entry.marker));
  const { text, encoding } = decodeFile(readIfThere(path) ?? Buffer.of());
  // An editor may have saved it in another encoding. A line of ASCII can be added to any but UTF-16.
  if (encoding === "UTF-16") writeAtomically(path, text);
  // A full disk or a power cut may have left half a line.
  const endsInMidLine = text !== "" && !text.endsWith("\n");
  const file = openSync(path, "a");
  try {
    const line = `${JSON.stringify(entry).replace(/[\u0080-\uffff]/g, jsonEscape)}\n`;
    writeFileSync(file, endsInMidLine ? `\n${line}` : line);
    fsyncSync(file);
    return fstatSync(file).size - Buffer.byteLength(line);
  } finally {
    closeSync(file);
  }
}
