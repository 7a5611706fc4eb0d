import { join } from "node:path";
import { any, dealt, parseShares, type Share, sharesCsv, sharesFile } from "../../6-class/shares.js";
import { markerIn } from "../../7-publish/decision-files.js";
import { shellWord } from "../../7-publish/formats/safe-text.js";
import { wrap } from "../../7-publish/formats/text/layout.js";
import { outputFolderAt, resultsFile } from "../../7-publish/output-folder.js";
import { readResults } from "../../7-publish/results-file.js";
import { pilesByItem, pilesBySection, pilesByStudent } from "../../course/deal.js";
import { parseRoster, type Roster } from "../../course/roster.js";
import { readIfThere } from "../../files/read.js";
import { writeAtomically } from "../../files/write.js";
import { totalItem } from "../../model/decision.js";
import { UsageError } from "../../model/errors.js";
import { groupBy } from "../../model/group-by.js";
import { counted } from "../../model/words.js";
import { exitStatus, say } from "../output.js";

interface Flags {
  by: "student" | "section" | "item";
  roster?: string;
}

function rosterAt(file: string | undefined): Roster {
  const bytes = file === undefined ? undefined : readIfThere(file);
  if (file && bytes) return parseRoster(bytes, file);
  throw new UsageError(
    file
      ? `There is no file at ${file}. Give --roster a gradebook or a roster.`
      : "Name the roster that has the sections with --roster FILE.",
  );
}

function shareWords(own: Share[]): string {
  const items = own.flatMap(({ student, item }) => (student === any ? item : []));
  const students = own.length > items.length ? [counted(own.length - items.length, "submission")] : [];
  return [...students, ...items.map((item) => (item === totalItem ? "the review list" : `the item ${item}`))].join(
    ", ",
  );
}

export default async function deal(folder: string, names: string[], { by, roster }: Flags): Promise<number> {
  const out = outputFolderAt(folder);
  const markers = names.flatMap((name) => name.split(",").filter(Boolean)).flatMap((name) => markerIn(out, name) ?? []);
  const results = await readResults(join(out, resultsFile));
  const file = join(out, sharesFile);
  const before = parseShares(readIfThere(file), file);
  if (before.some(({ student }) => (student === any) !== (by === "item")))
    throw new UsageError(
      `${file} deals the class in another way. Delete it to deal afresh; no decision is lost by that.`,
    );
  const piles = {
    student: pilesByStudent,
    item: pilesByItem,
    section: () => pilesBySection(results, rosterAt(roster)),
  };
  const shares = dealt(piles[by](results), markers, before);
  if (shares.length > before.length) writeAtomically(file, sharesCsv(shares));
  const byMarker = groupBy(shares, ({ marker }) => marker);
  for (const marker of new Set([...byMarker.keys(), ...markers]))
    say(`${marker}: ${shareWords(byMarker.get(marker) ?? []) || "nothing"}`);
  const kept = before.length > 0 ? " What was dealt before is kept; delete the file to deal afresh." : "";
  say(`\n${wrap(`This is in ${file}, which you can edit.${kept} Each marker runs:`).join("\n")}`);
  say(`  gridgrade review ${shellWord(out)} --marker NAME`);
  return exitStatus.done;
}
