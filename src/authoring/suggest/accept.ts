import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isSeq, parseDocument } from "yaml";
import { filesOfCase } from "../../assignment/case-files.js";
import { itemOfCase, settingsOfCase } from "../../assignment/case-settings.js";
import type { LoadedAssignment } from "../../assignment/load.js";
import { namesIn } from "../../files/read.js";
import { textOfFile } from "../../files/text.js";
import { writeAtomically, writeFiles } from "../../files/write.js";
import type { NamedCase } from "../../model/case.js";
import { solutionOutputs } from "../generate.js";

/** A name for each new case. One that comes from a hidden case is hidden by its name. */
export function namesFor(cases: NamedCase[], { folder = "" }: LoadedAssignment): string[] {
  const taken = namesIn(join(folder, "cases")).map((name) => Number(/^suggested-(\d+)/.exec(name)?.[1] ?? 0));
  const last = Math.max(0, ...taken);
  return cases.map(({ hidden }, at) => `suggested-${String(last + at + 1).padStart(2, "0")}${hidden ? "-hidden" : ""}`);
}

/** Adds cases to the assignment. Each joins the item, and takes the settings, of the case whose id it has so far. */
export async function accept(loaded: LoadedAssignment, cases: NamedCase[]): Promise<void> {
  const { folder = "", settings, shared } = loaded;
  const file = join(folder, "assignment.yaml");
  const document = parseDocument(textOfFile(readFileSync(file)));
  const names = namesFor(cases, loaded);
  const outputs = await solutionOutputs(loaded, cases);
  let isChanged = false;
  for (const [at, kase] of cases.entries()) {
    const name = names[at] ?? "";
    const isOwn = ([path, content]: [string, string | Uint8Array]): boolean =>
      !(shared[path] && [textOfFile(shared[path]), String(shared[path])].includes(String(content)));
    writeFiles(
      join(folder, "cases", name),
      Object.fromEntries(Object.entries(filesOfCase(kase, outputs[at] ?? "")).filter(isOwn)),
    );

    const [item, taker] = [kase.id, name].map((id) => itemOfCase(settings, id));
    // An earlier item's pattern may take the new name first, and then no other item may list it.
    const [index = -1, takerIndex = -1] = [item, taker].map((each) =>
      each && settings.rubric ? settings.rubric.indexOf(each) : -1,
    );
    const list = document.getIn(["rubric", index, "cases"]);
    const needsListing = isSeq(list) && (takerIndex < 0 || index < takerIndex);
    if (needsListing) list.add(document.createNode(name));
    const { title, ...own } = settingsOfCase(settings, kase.id);
    const needsSettings = JSON.stringify(own) !== JSON.stringify(settingsOfCase(settings, name));
    if (needsSettings) document.setIn(["cases", name], document.createNode(own, { flow: true }));
    isChanged ||= needsListing || needsSettings;
  }
  if (isChanged) writeAtomically(file, document.toString({ lineWidth: 0 }));
}
