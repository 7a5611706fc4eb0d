import { relative } from "node:path";
import { shellWord } from "../../7-publish/formats/safe-text.js";
import { loadAssignment } from "../../assignment/load.js";
import { expectedOutputs } from "../../authoring/generate.js";
import { writeAtomically } from "../../files/write.js";
import { exitStatus, say } from "../output.js";

export default async function generate(name: string, { check }: { check?: boolean }): Promise<number> {
  const outputs = await expectedOutputs(await loadAssignment(name, { generating: true }));
  const stale = outputs.filter(({ isStale }) => isStale);
  for (const { file, text } of stale) {
    if (!check) writeAtomically(file, text);
    say(`${check ? "Stale" : "Wrote"}: ${relative(".", file)}`);
  }
  if (check && stale.length > 0) {
    say(`Bring ${stale.length === 1 ? "it" : "them"} up to date with: gridgrade generate ${shellWord(name)}`);
    return exitStatus.fellShort;
  }
  say(`The expected output of all ${outputs.length} cases is up to date.`);
  return exitStatus.done;
}
