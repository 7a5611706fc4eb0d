import type { Hint } from "../../model/evaluation.js";
import { groupBy } from "../../model/group-by.js";
import { diffInOneLine, type Hunk, type Slip, type SlipId } from "../../model/mend.js";
import { type Project, type Repair, repaired } from "../../model/project.js";
import { type EditedFile, endOfLine, lineAt, ownFilesOf, startOfLine, withTextReread } from "../copy.js";
import { isEmpty, keyOf, type Patch } from "./patch.js";

type Step = Patch & Pick<Slip, "hidden" | "untested" | "onTestsAlone">;

const [maxPlaces, longestHunk] = [3, 2000];

const inOrder = (changes: Repair[]): Repair[] => changes.toSorted((a, b) => a.start - b.start || a.end - b.end);

/** Where a place was before some changes. One within new text is put at the start of what that replaced. */
export function placeBefore(offset: number, changes: Repair[]): { offset: number; isNew: boolean } {
  let shift = 0;
  for (const { start, end, text } of inOrder(changes)) {
    if (offset < start + shift) break;
    if (offset < start + shift + text.length) return { offset: start, isNew: true };
    shift += text.length - (end - start);
  }
  return { offset: offset - shift, isNew: false };
}

/** The changes on the same or on neighbouring lines belong together. */
function runsOf(text: string, changes: Repair[]): Repair[][] {
  const runs: Repair[][] = [];
  for (const change of inOrder(changes.filter((each) => !isEmpty(each)))) {
    const last = runs.at(-1);
    if (last && lineAt(text, change.start) <= lineAt(text, last.at(-1)?.end ?? 0) + 1) last.push(change);
    else runs.push([change]);
  }
  return runs;
}

/** A submission with the patches that have been kept so far. It gives every place as it was handed in. */
export class Draft {
  constructor(
    readonly project: Project,
    readonly steps: readonly Step[] = [],
  ) {}

  async with(step: Step): Promise<Draft> {
    const text = repaired(step.file.text, step.edits.flat());
    return new Draft(await withTextReread(this.project, step.file, text), [...this.steps, step]);
  }

  /** The file of the last patch, as it now is. */
  get lastFile(): EditedFile | undefined {
    const name = this.steps.at(-1)?.file.source.handedInAs;
    return ownFilesOf(this.project).find(({ source }) => source.handedInAs === name);
  }

  /** How many slips it has, or would have with another patch. */
  count(finding?: SlipId, ...more: Patch[]): number {
    return new Set([...this.steps, ...more].filter((step) => (finding ?? step.finding) === step.finding).map(keyOf))
      .size;
  }

  /** Whether a patch would change what an earlier one put in. Two such would be one larger rewriting. */
  isRewrittenBy({ file, edits }: Patch): boolean {
    return edits.flat().some(({ start, end }) => start < end && this.origin(file.source.handedInAs, start).isNew);
  }

  /** How many of its patches point at the same line as another one would. */
  editsOnLineOf({ file, edits }: Patch): number {
    const name = file.source.handedInAs;
    const line = this.lineOf(name, edits[0]?.[0]?.start ?? 0, this.steps.length);
    return this.steps.filter((step) => step.file.source.handedInAs === name && this.lineOfStep(step) === line).length;
  }

  lineAsHandedIn(name: string | undefined, line: number): number {
    const file = ownFilesOf(this.project).find(({ source }) => source.handedInAs === name);
    if (!file || name === undefined) return line;
    const end = file.text.split("\n").slice(0, line).join("\n").length;
    return this.lineOf(name, end, this.steps.length) ?? line;
  }

  get slips(): Slip[] {
    return [...groupBy(this.steps, keyOf).values()].flatMap((steps): Slip | [] => {
      const [first] = steps;
      if (!first) return [];
      return {
        finding: first.finding,
        title: first.kind.title,
        diff: steps.flatMap((step) => this.hunksOf(step, step.edits.flat())),
        ...(steps.flatMap(({ edits }) => edits).length > 1 && { isRepeated: true }),
        ...(steps.every(({ hidden }) => hidden) && { hidden: true }),
        ...(steps.some(({ onTestsAlone }) => onTestsAlone) && { onTestsAlone: true }),
        ...(steps.every(({ untested }) => untested) && { untested: true }),
      };
    });
  }

  /** One for each place, and every slip's first place before any second one. */
  get hints(): Hint[] {
    const bySlip = [...groupBy(this.steps, keyOf).values()].map((steps) =>
      steps.flatMap((step) =>
        step.edits.map((edit): Hint => {
          const file = step.file.source.handedInAs;
          return {
            file,
            line: this.lineOfStep(step, edit[0]?.start ?? 0),
            message: `${step.kind.title}. ${step.kind.advice}`,
            kind: "edit",
            slip: step.kind.title,
            edit: diffInOneLine(this.hunksOf(step, edit)),
            ...(step.hidden && { hidden: true }),
          };
        }),
      ),
    );
    return [...bySlip.flatMap((hints) => hints.slice(0, 1)), ...bySlip.flatMap((hints) => hints.slice(1, maxPlaces))];
  }

  private hunksOf(step: Step, changes: Repair[]): Hunk[] {
    const { text, source } = step.file;
    return runsOf(text, changes).map((run) => {
      const [start, end] = [startOfLine(text, run[0]?.start ?? 0), endOfLine(text, run.at(-1)?.end ?? 0)];
      const edited = repaired(text, run);
      return {
        file: source.handedInAs,
        line: this.lineOfStep(step, start),
        before: text.slice(start, end).slice(0, longestHunk),
        after: edited.slice(start, end + edited.length - text.length).slice(0, longestHunk),
      };
    });
  }

  lineOfStep(step: Step, offset: number = step.edits[0]?.[0]?.start ?? 0): number {
    return this.lineOf(step.file.source.handedInAs, offset, this.steps.indexOf(step)) ?? 1;
  }

  private lineOf(name: string, offset: number, after: number): number | undefined {
    const first = this.steps.find(({ file }) => file.source.handedInAs === name);
    return first && lineAt(first.file.text, this.origin(name, offset, after).offset);
  }

  /** Follows a place in the text after so many steps back to the text that was handed in. */
  private origin(name: string, offset: number, after = this.steps.length): { offset: number; isNew: boolean } {
    let place = { offset, isNew: false };
    for (const { file, edits } of this.steps.slice(0, after).toReversed()) {
      if (file.source.handedInAs !== name) continue;
      const earlier = placeBefore(place.offset, edits.flat());
      place = { ...earlier, isNew: earlier.isNew || place.isNew };
    }
    return place;
  }
}
