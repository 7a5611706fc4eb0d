import { shipped } from "../../languages/index.js";
import type { Language } from "../../languages/language.js";
import { withTree } from "../../languages/syntax.js";
import { hashOf } from "../../model/hash.js";
import {
  ownSources,
  type Project,
  type ProjectSource,
  programsOf,
  type Repair,
  repaired,
} from "../../model/project.js";
import type { EditRule } from "./edits/edit.js";
import { editRules } from "./edits/index.js";
import { Variables } from "./edits/variables.js";

/** One of the student's files as it is built: with its repairs, which leave every line where it was. */
export interface EditedFile {
  source: ProjectSource;
  language: Language;
  text: string;
}

/** One small edit to try. */
export interface Candidate {
  file: EditedFile;
  rule: EditRule;
  changes: Repair[];
  /** The part of the file around it that can be copied, in a language that is built in copies. */
  part?: { start: number; end: number };
}

/** No budget would reach the slip in more source than this. */
const maxCharacters = 40_000;

/** Each of the student's files that has a syntax tree, once, though several programs may have it. */
export function ownFilesOf(project: Project): EditedFile[] {
  const files = programsOf(project).flatMap((program) =>
    ownSources(program).flatMap((source) => {
      const language = shipped(source);
      return language ? { source, language, text: String(program.files.get(source.path)) } : [];
    }),
  );
  return [...new Map(files.map((file) => [file.source.handedInAs, file])).values()];
}

/** Every edit of the student's own source, the likeliest first. `errors` are as a rule's scene has them. */
export async function candidatesOf(project: Project, errors: number[]): Promise<Candidate[]> {
  const files = ownFilesOf(project);
  if (files.reduce((sum, { text }) => sum + text.length, 0) > maxCharacters) return [];
  const all: Candidate[] = [];
  for (const file of files) {
    const { text, language } = file;
    const { grammar, trials, idioms } = language;
    await withTree(grammar, text, (root) => {
      const scene = { root, text, errors, idioms, variables: new Variables(root) };
      const parts = trials.copies
        ?.parts(root)
        .map(({ startIndex, endIndex }) => ({ start: startIndex, end: endIndex }));
      const seen = new Set([hashOf([text])]);
      for (const rule of editRules) {
        for (const changes of rule.edits(scene)) {
          const key = hashOf([repaired(text, changes)]);
          const part = parts?.find(({ start, end }) =>
            changes.every((change) => change.start > start && change.end < end),
          );
          if (!seen.has(key)) all.push({ file, rule, changes, part });
          seen.add(key);
        }
      }
    });
  }
  // An edit that needs a build of its own costs as much as a hundred others, so those go last.
  const isDear = ({ file, part }: Candidate): number => Number(!part && file.language.trials.copies !== undefined);
  return all.sort((a, b) => isDear(a) - isDear(b) || editRules.indexOf(a.rule) - editRules.indexOf(b.rule));
}

/** The submission with another text in one of its files, in each of its programs that has that file. */
export function withText(project: Project, { source }: Pick<EditedFile, "source">, text: string): Project {
  const changed = (each: ProjectSource): ProjectSource =>
    each.handedInAs === source.handedInAs && !each.isGiven ? { ...each, text } : each;
  const own = [...project.sources, ...project.others].find((each) => changed(each) !== each);
  const sources = project.sources.map(changed);
  const parts =
    project.parts &&
    [...project.parts].map(([id, part]) => [id, "entry" in part ? withText(part, { source }, text) : part] as const);
  return {
    ...project,
    sources,
    entry: sources[project.sources.indexOf(project.entry)] ?? project.entry,
    others: project.others.map(changed),
    files: own ? new Map(project.files).set(own.path, Buffer.from(text)) : project.files,
    ...(parts && { parts: new Map(parts) }),
  };
}
