import { relative } from "node:path";
import { shellWord } from "../../7-publish/formats/safe-text.js";
import { loadAssignment } from "../../assignment/load.js";
import { expectedOutputs } from "../../authoring/generate.js";
import { writeAtomically } from "../../files/write.js";
import { exitStatus, say } from "../output.js";

export default async function generate(name: string, { check }: { check?: boolean }): Promise<number> {
  const loaded = await loadAssignment(name, { generating: true });
  const outputs = await expectedOutputs(loaded);
  const stale = outputs.filter(({ isStale }) => isStale);
  for (const { file, content } of stale) {
    if (!check) writeAtomically(file, content);
    say(`${check ? "Stale" : "Wrote"}: ${relative(".", file)}`);
  }
  if (check && stale.length > 0) {
    say(`Bring ${stale.length === 1 ? "it" : "them"} up to date with: gridgrade generate ${shellWord(name)}`);
    return exitStatus.fellShort;
  }
  say(`The expected output of all ${loaded.fixedCases.length} cases is up to date.`);
  return exitStatus.done;
}
