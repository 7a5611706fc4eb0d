import type { Node } from "web-tree-sitter";
import { BuildFailure } from "../../../languages/launch.js";
import { withTree } from "../../../languages/syntax.js";
import type { Project } from "../../../model/project.js";
import { repaired } from "../../../model/project.js";
import type { Runnable } from "../../../run/invocation.js";
import { type EditedFile, withText } from "../../copy.js";
import type { Workbench } from "../../workbench.js";
import type { Budget } from "../budget.js";
import type { Candidate } from "./candidates.js";

const maxCopies = 200;
const maxCombinedCharacters = 200_000;
const maxRebuilds = 3;

const isWorse = (root: Node, { source }: EditedFile): boolean =>
  root.hasError && !source.outline.traits.has("has-syntax-errors");

function parses(file: EditedFile, text: string): Promise<boolean> {
  return withTree(file.language.grammar, text, (root) => !isWorse(root, file));
}

/** Makes programs of edited copies of a submission. None of them sleeps, and each stops after so many steps. */
export class Copies {
  constructor(
    private readonly project: Project,
    private readonly bench: Workbench,
    private readonly budget: Budget,
    /** A multiple of the language's usual number of steps. */
    private readonly stepFactor: number,
  ) {}

  /** A text that does not parse as well as the student's own gives no program. */
  async programOf(file: EditedFile, text: string): Promise<Runnable | undefined> {
    const { grammar, trials } = file.language;
    const limited = await withTree(grammar, text, (root) =>
      isWorse(root, file) ? undefined : repaired(text, trials.limitSteps(root, this.stepFactor * trials.steps)),
    );
    if (limited === undefined) return undefined;
    return this.budget.charging(
      this.bench.programOf(withText(this.project, file, limited), "trial"),
      trials,
      this.stepFactor,
    );
  }

  /** Each candidate in turn, as a program. A run throws BuildFailure if its candidate does not build. */
  async *of(candidates: Candidate[]): AsyncIterable<[Candidate, Runnable]> {
    for (let at = 0; at < candidates.length && !this.budget.isSpent; ) {
      const batch = batchAt(candidates, at);
      at += batch.length;
      const [first] = batch;
      if (first?.part) yield* this.together(batch);
      else if (first) {
        const program = await this.programOf(first.file, repaired(first.file.text, first.edits.flat()));
        if (program) yield [first, program];
      }
    }
  }

  /** One build for many copies. Those that the compiler refuses are taken out, and the rest are built again. */
  private async *together(batch: Candidate[]): AsyncIterable<[Candidate, Runnable]> {
    // One copy with a bracket too many would spoil all those after it.
    let left: Candidate[] = [];
    for (const each of batch) if (await parses(each.file, repaired(each.file.text, each.edits.flat()))) left.push(each);
    for (let builds = 0; left[0] && builds <= maxRebuilds; builds++) {
      const { file } = left[0];
      const copies = left.map(({ part: { start, end } = { start: 0, end: 0 }, edits }) => {
        const edited = repaired(file.text, edits.flat());
        return { start, end, text: edited.slice(start, end + edited.length - file.text.length) };
      });
      const combined = file.language.trials.copies?.combine(file.text, copies);
      const program = combined && (await this.programOf(file, combined.text));
      if (!program) return;
      let refusal: BuildFailure | undefined;
      const tried = new Set<Candidate>();
      for (const [index, candidate] of left.entries()) {
        const copy: Runnable = (invocation) =>
          program({ ...invocation, files: { ...invocation.files, ...combined.choose(index + 1) } }).catch(
            (error: unknown) => {
              if (error instanceof BuildFailure) refusal = error;
              throw error;
            },
          );
        yield [candidate, copy];
        if (refusal) break;
        tried.add(candidate);
      }
      const lines = [...(refusal?.message ?? "").matchAll(/:(\d+):\d+: error:/g)].map(([, line]) => Number(line));
      const refused = new Set(lines.map(combined.copyAt));
      if (![...refused].some(Boolean)) return;
      // The compiler tells of each unknown name only once, so a rule that is refused twice is likely to be again.
      const kinds = new Set(builds > 0 ? left.flatMap(({ kind }, index) => (refused.has(index + 1) ? kind : [])) : []);
      left = left.filter(
        (candidate, index) => !tried.has(candidate) && !refused.has(index + 1) && !kinds.has(candidate.kind),
      );
    }
  }
}

/** The candidate at a place, with those after it that can be built together with it. */
function batchAt(candidates: Candidate[], at: number): Candidate[] {
  const batch: Candidate[] = [];
  let characters = 0;
  for (const candidate of candidates.slice(at, at + maxCopies)) {
    const { part, file } = candidate;
    characters += part ? part.end - part.start : Infinity;
    if (
      batch[0] &&
      (file !== batch[0].file || (batch[0].isUsual && !candidate.isUsual) || characters > maxCombinedCharacters)
    )
      break;
    batch.push(candidate);
  }
  return batch;
}
