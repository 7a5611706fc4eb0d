// Results show what was decided, and are made afresh from the files that hold it. So a loss there would be final.
import { decisionsOf } from "../6-class/apply.js";
import type { Decided } from "../6-class/decide.js";
import { groupBy } from "../model/group-by.js";
import type { Results } from "../model/results.js";
import { listed } from "../model/words.js";

export const overridesFile = "overrides.csv";
export const journalFileOf = (marker?: string): string => (marker ? `decisions-${marker}.jsonl` : "decisions.jsonl");

/** Something that results took from a file, and the file no longer has. */
export interface Loss {
  file: string;
  /** The end of a sentence about the file. */
  words: string;
}

function named(what: string, names: string[]): string[] {
  return names.length > 0 ? [`${what} ${listed(names, 5)}`] : [];
}

/** A row is taken back by deleting it, so only the whole of overrides.csv can be lost. No line ever leaves the journal. */
export function lossesOf(results: Results, { rows, journal }: Decided, has: (file: string) => boolean): Loss[] {
  const present = new Set(journal.entries.map(({ id }) => id));
  const entries = new Set(results.journal?.entries.filter((id) => !present.has(id)));
  const ruled = new Set(
    [...rows, ...journal.entries].flatMap((each) =>
      "check" in each ? [each.check, ...(("others" in each && each.others) || [])] : [],
    ),
  );
  const tests = (results.rulings ?? []).flatMap(({ check }) => (ruled.has(check) ? [] : check));
  const shown = (isLost: (entry?: string) => boolean, checks: string[]): string =>
    [
      ...named(
        "decisions for",
        results.submissions.flatMap((each) => (decisionsOf(each).some(({ entry }) => isLost(entry)) ? each.id : [])),
      ),
      ...named("rulings on", checks),
    ].join(", and ");

  const losses: Loss[] = [];
  // Upgraded results list every ruling as the journal's, so one that is lost is put down to the file that has a loss.
  const isOfJournal = (check: string): boolean =>
    (results.journal?.tests.includes(check) ?? false) && (entries.size > 0 || has(overridesFile));
  const fromRows = has(overridesFile)
    ? ""
    : shown(
        (entry) => entry === undefined,
        tests.filter((check) => !isOfJournal(check)),
      );
  if (fromRows) losses.push({ file: overridesFile, words: `is missing, and the results have ${fromRows} from it` });
  const markerOf = new Map(results.journal?.markers?.flatMap((own) => own.entries.map((id) => [id, own.marker])));
  const lostFrom = groupBy(entries, (id) => journalFileOf(markerOf.get(id)));
  const ofJournals = tests.filter(isOfJournal);
  if (lostFrom.size === 0 && ofJournals.length > 0) lostFrom.set(journalFileOf(), []);
  for (const [file, ids] of lostFrom) {
    const what = shown((entry) => ids.includes(entry ?? ""), ofJournals) || named("taken the entries", ids);
    losses.push({
      file,
      words: `${has(file) ? "has lost lines" : "is missing"}, and the results have ${what} from it`,
    });
  }
  return losses;
}
