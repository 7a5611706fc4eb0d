// A wrong name can be made to build by declaring it, and then made right by changing it. That is one slip, and not two.
import type { Project, Repair } from "../../model/project.js";
import { ownFilesOf } from "../copy.js";
import { Draft, placeBefore } from "./draft.js";

/** Where a change lies once some others have been made to the same text. */
function shifted(change: Repair, others: Repair[]): Repair {
  const shift = others.reduce(
    (sum, { start, end, text }) => sum + (end <= change.start ? text.length - (end - start) : 0),
    0,
  );
  return { ...change, start: change.start + shift, end: change.end + shift };
}

/**
 * The draft without a repair that a later edit of the same line may have made needless, if it has one. That edit then
 * counts as what gets the program to build. The result is not proved.
 */
export async function withoutOvertakenRepair(draft: Draft, handedIn: Project): Promise<Draft | undefined> {
  const placeOf = (step: Draft["steps"][number]): string => `${step.file.source.handedInAs}:${draft.lineOfStep(step)}`;
  const [pair] = draft.steps.flatMap((repair, at) => {
    const edit = draft.steps
      .slice(at + 1)
      .find((step) => step.finding === "one-slip" && placeOf(step) === placeOf(repair));
    return repair.finding === "syntax-slip" && edit ? { repair, edit } : [];
  });
  if (!pair) return undefined;

  let shorter = new Draft(handedIn);
  let leftOut: Repair[] = [];
  for (const step of draft.steps) {
    const name = step.file.source.handedInAs;
    const file = ownFilesOf(shorter.project).find(({ source }) => source.handedInAs === name);
    if (!file) return undefined;
    if (step === pair.repair) {
      leftOut = step.edits.flat();
      continue;
    }
    const isSameFile = name === pair.repair.file.source.handedInAs;
    const before = (offset: number): number => placeBefore(offset, isSameFile ? leftOut : []).offset;
    const edits = step.edits.map((edit) =>
      edit.map((change) => ({ ...change, start: before(change.start), end: before(change.end) })),
    );
    if (isSameFile) leftOut = leftOut.map((change) => shifted(change, edits.flat()));
    shorter = await shorter.with({ ...step, file, edits, ...(step === pair.edit && { finding: "syntax-slip" }) });
  }
  return shorter;
}
