import { withTree } from "../../../languages/syntax.js";
import { groupBy } from "../../../model/group-by.js";
import { hashOf } from "../../../model/hash.js";
import { type Project, repaired } from "../../../model/project.js";
import { ownFilesOf } from "../../copy.js";
import { type EditRule, sceneOf } from "../edits/edit.js";
import { editRules, repeatsAfter } from "../edits/index.js";
import { keyOf, type Patch } from "../patch.js";

export interface Candidate extends Patch {
  kind: EditRule;
  /** It is one of the usual slips, which seldom fail to build, and so are built apart from the rest. */
  isUsual?: boolean;
  /** The part of the file around it that can be copied, in a language that is built in copies. */
  part?: { start: number; end: number };
}

/** No budget would reach the slip in more source than this. */
export const maxCharacters = 40_000;
const maxRepeats = 10;

/** Whoever makes a mistake in one place often makes it in all. */
function repeated(singles: Candidate[]): Candidate[] {
  return [...groupBy(singles, keyOf).values()].flatMap(([first, ...rest]) => {
    const edits = [first, ...rest].flatMap((each) => each?.edits ?? []);
    const changes = edits.flat().sort((a, b) => a.start - b.start);
    const overlaps = changes.some((change, at) => change.start < (changes[at - 1]?.end ?? 0));
    return first && rest.length > 0 && rest.length < maxRepeats && !overlaps ? { ...first, edits } : [];
  });
}

/** Every edit of the student's own source, the likeliest first. `errors` are as a rule's scene has them. */
export async function candidatesOf(project: Project, errors: number[]): Promise<Candidate[]> {
  const all: Candidate[] = [];
  for (const file of ownFilesOf(project)) {
    const { text, language } = file;
    const { grammar, trials } = language;
    await withTree(grammar, text, (root) => {
      const scene = sceneOf(root, file, errors);
      const parts = trials.copies
        ?.parts(root)
        .map(({ startIndex, endIndex }) => ({ start: startIndex, end: endIndex }));
      const seen = new Set([hashOf([text])]);
      for (const kind of editRules) {
        const singles = kind
          .edits(scene)
          .map((edit): Candidate => ({ file, finding: "one-slip", kind, edits: [edit] }));
        for (const candidate of [...singles, ...(kind.repeats ? repeated(singles) : [])]) {
          const changes = candidate.edits.flat();
          const key = hashOf([repaired(text, changes)]);
          const part = parts?.find(({ start, end }) =>
            changes.every((change) => change.start > start && change.end < end),
          );
          if (!seen.has(key))
            all.push({ ...candidate, part, isUsual: editRules.indexOf(kind) <= editRules.indexOf(repeatsAfter) });
          seen.add(key);
        }
      }
    });
  }
  // An edit that needs a build of its own costs as much as a hundred others, so those go last unless they are seldom wrong.
  const isDear = ({ file, part, kind }: Candidate): number =>
    Number(!part && !kind.isTelling && file.language.trials.copies !== undefined);
  const rankOf = ({ kind, edits }: Candidate): number =>
    edits.length > 1 && !kind.isTelling ? editRules.indexOf(repeatsAfter) + 0.5 : editRules.indexOf(kind);
  return all.sort((a, b) => isDear(a) - isDear(b) || rankOf(a) - rankOf(b));
}
