// Edited copies of a submission.
import { posix } from "node:path";
import { shipped } from "../languages/index.js";
import type { Language } from "../languages/language.js";
import { withTree } from "../languages/syntax.js";
import { isProject, ownSources, type Project, type ProjectSource, programsOf } from "../model/project.js";

/** One of the student's files as it is built: with its repairs, which leave every line where it was. */
export interface EditedFile {
  source: ProjectSource;
  language: Language;
  text: string;
}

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

/** The submission with one of its files changed, in each of its programs that has that file. */
function withSource(project: Project, name: string, change: (source: ProjectSource) => ProjectSource): Project {
  const own = [...project.sources, ...project.others].find(
    ({ handedInAs, isGiven }) => handedInAs === name && !isGiven,
  );
  const next = own && change(own);
  const changed = (each: ProjectSource): ProjectSource => (each === own && next) || each;
  const files = new Map(project.files);
  if (own && next) {
    files.delete(own.path);
    files.set(next.path, Buffer.from(next.text));
  }
  const parts =
    project.parts &&
    [...project.parts].map(([id, part]) => [id, isProject(part) ? withSource(part, name, change) : part] as const);
  return {
    ...project,
    sources: project.sources.map(changed),
    entry: changed(project.entry),
    others: project.others.map(changed),
    files,
    ...(parts && { parts: new Map(parts) }),
  };
}

export function withText(project: Project, { source }: Pick<EditedFile, "source">, text: string): Project {
  return withSource(project, source.handedInAs, (each) => ({ ...each, text }));
}

/** The same for a text that says more than the old one did: a broken file may have hidden its class or its main. */
export async function withTextReread(
  project: Project,
  { source, language }: EditedFile,
  text: string,
): Promise<Project> {
  const outline = await withTree(language.grammar, text, (root) => language.outline(root, source.stem));
  const renamed = outline.fileName !== source.outline.fileName && outline.fileName;
  return withSource(project, source.handedInAs, (each) => ({
    ...each,
    text,
    outline,
    path: renamed ? posix.join(posix.dirname(each.path), renamed) : each.path,
  }));
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

export function startOfLine(text: string, offset: number): number {
  return offset > 0 ? text.lastIndexOf("\n", offset - 1) + 1 : 0;
}

export function endOfLine(text: string, offset: number): number {
  return `${text}\n`.indexOf("\n", offset);
}
