import { shellWord } from "../../7-publish/formats/safe-text.js";
import { section, wrap } from "../../7-publish/formats/text/layout.js";
import { pull } from "../../canvas/pull.js";
import { counted, listed } from "../../model/words.js";
import { clientFor, onListed } from "../canvas.js";
import { complain, exitStatus, say } from "../output.js";
import { progressDisplay } from "../progress.js";
import { warn } from "../warn.js";

export default async function canvasPull(address: string, { out }: { out: string }): Promise<number> {
  const progress = progressDisplay("Fetching", "Fetched");
  const pulled = await pull(clientFor(address), out, { onListed, onDone: progress.update }).finally(progress.stop);
  const { title, manifest, students, unsure, failures } = pulled;
  const members = manifest.submissions.flatMap((each) => each.members).length;
  const attempts = manifest.submissions.flatMap((each) => each.attempts).length;
  const excused = manifest.excused.length > 0 ? ` Excused: ${manifest.excused.length}.` : "";
  say(
    wrap(
      `${title}: ${members} of ${counted(students, "student")} handed work in, in ${counted(attempts, "attempt")}.${excused}`,
    ).join("\n"),
  );
  say(`To grade it: gridgrade grade ASSIGNMENT ${shellWord(out)}`);
  const doubt = `Still counted as late: ${listed(unsure)}. Their status in Canvas is None, which a push may have set. To lift the lateness, give an extension.`;
  if (unsure.length > 0) warn([doubt]);
  if (failures.length === 0) return exitStatus.done;
  complain(
    section("Not fetched, so those attempts cannot be graded. Run the same command again:", failures).join("\n"),
  );
  return exitStatus.graderFault;
}
