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
import { evenPoints, suggestedItem } from "./weights.js";

/** A name for each new case. One that comes from a hidden case is hidden by its name. */
export function namesFor(cases: NamedCase[], { folder = "" }: LoadedAssignment): string[] {
  const taken = namesIn(join(folder, "cases")).map((name) => Number(/^suggested-(\d+)/.exec(name)?.[1] ?? 0));
  const last = Math.max(0, ...taken);
  return cases.map(({ hidden }, at) => `suggested-${String(last + at + 1).padStart(2, "0")}${hidden ? "-hidden" : ""}`);
}

/** Adds cases to the assignment. Each takes the settings of the case whose id it has so far, and its item where that is even. */
export async function accept(loaded: LoadedAssignment, cases: NamedCase[]): Promise<void> {
  const { folder = "", settings, shared } = loaded;
  const file = join(folder, "assignment.yaml");
  const document = parseDocument(textOfFile(readFileSync(file)));
  const names = namesFor(cases, loaded);
  const outputs = await solutionOutputs(loaded, cases);
  const points = evenPoints(loaded, cases);
  let isChanged = points !== undefined;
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
    const needsListing = !points && isSeq(list) && (takerIndex < 0 || index < takerIndex);
    if (needsListing) list.add(document.createNode(name));
    const { title, ...written } = settingsOfCase(settings, kase.id);
    const own = points && item?.compare ? { compare: item.compare, ...written } : written;
    const needsSettings = JSON.stringify(own) !== JSON.stringify(settingsOfCase(settings, name));
    if (needsSettings) document.setIn(["cases", name], document.createNode(own, { flow: true }));
    isChanged ||= needsListing || needsSettings;
  }
  const rubric = document.get("rubric");
  if (points && isSeq(rubric)) {
    for (const [at, worth] of points.old) document.setIn(["rubric", at, "points"], worth);
    // It goes first, since a later item may take every case with "*".
    const item = { id: suggestedItem, title: "Further tests", points: points.own, cases: names };
    rubric.items.unshift(document.createNode(item, { flow: true }));
  }
  if (isChanged) writeAtomically(file, document.toString({ lineWidth: 0 }));
}
