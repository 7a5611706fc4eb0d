import { relative } from "node:path";
import { shellWord } from "../../7-publish/formats/safe-text.js";
import { wrap } from "../../7-publish/formats/text/layout.js";
import { loadAssignment } from "../../assignment/load.js";
import { type ExpectedOutput, expectedOutputs } from "../../authoring/generate.js";
import { relisted } from "../../authoring/suite/relist.js";
import { writeAtomically } from "../../files/write.js";
import { exitStatus, say } from "../output.js";

export default async function generate(name: string, { check }: { check?: boolean }): Promise<number> {
  /** Whether all are up to date afterwards. */
  const update = (outputs: ExpectedOutput[]): boolean => {
    const stale = outputs.filter(({ isStale }) => isStale);
    for (const { file, content } of stale) {
      if (!check) writeAtomically(file, content);
      say(`${check ? "Stale" : "Wrote"}: ${relative(".", file)}`);
    }
    if (check && stale.length > 0)
      say(`Bring ${stale.length === 1 ? "it" : "them"} up to date with: gridgrade generate ${shellWord(name)}`);
    return !check || stale.length === 0;
  };
  const listing = await relisted(name);
  if (listing) say(listing.account.flatMap((line) => wrap(line)).join("\n"));
  if (listing && !update([listing])) return exitStatus.fellShort;
  const loaded = await loadAssignment(name, { generating: true });
  const needsNoSolution = !loaded.settings.solution && loaded.fixedCases.every(({ start }) => start?.suite);
  if (listing && needsNoSolution) return exitStatus.done;
  if (!update(await expectedOutputs(loaded))) return exitStatus.fellShort;
  say(`The expected output of all ${loaded.fixedCases.length} cases is up to date.`);
  return exitStatus.done;
}
