import { wrap } from "../../7-publish/formats/text/layout.js";
import { loadAssignment } from "../../assignment/load.js";
import { listed } from "../../model/words.js";
import { type PackOptions, packFiles, writePack } from "../../pack/packs.js";
import { exitStatus, say } from "../output.js";

const nextSteps = {
  student: "Students run: node check.mjs <their folder>",
  gradescope: "Upload it as the autograder. It holds the solution and the hidden cases, so keep it from students.",
  classroom50: "Its entry script is autograder.py. Classroom 50 publishes every file in it.",
};

export default async function pack(name: string, flags: PackOptions & { out?: string }): Promise<number> {
  const loaded = await loadAssignment(name);
  const out = flags.out ?? `${loaded.assignment.id}-${flags.for}${flags.for === "gradescope" ? ".zip" : ""}`;
  const { files, checksLeftOut, filesLeftOut = [] } = await packFiles(loaded, flags);
  await writePack(out, files);
  say(`Wrote ${out}.`);
  if (checksLeftOut !== undefined) {
    const solution = flags.includeReference && loaded.reference ? "the reference solution" : "no solution";
    say(`It holds ${solution} and no hidden case. Checks left out: ${checksLeftOut}.`);
  }
  if (filesLeftOut.length > 0)
    say(
      wrap(
        `Left out, since each is compiled code, a copy of the solution or maybe an answer: ${listed(filesLeftOut, 20)}.`,
      ).join("\n"),
    );
  say(nextSteps[flags.for]);
  return exitStatus.done;
}
