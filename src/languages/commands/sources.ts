// What can be told of a source file without a syntax tree.
import { posix } from "node:path";
import type { Commands } from "../../model/language.js";
import type { Outline, Source } from "../../model/project.js";

const mayBuffer =
  "Its output may have waited in a buffer while the grader waited for a prompt, so a person must try it.";

/** It is taken to start and to read input, so that no other file is preferred for what we cannot see in this one. */
export function outlineOf(path: string, text: string): Outline {
  const quoted = [...text.matchAll(/"([^"\n]*)"|'([^'\n]*)'/g)].map(([, double, single]) => double ?? single ?? "");
  return {
    ...{ imports: [], defines: [], repairs: [], names: new Set(), calls: new Set() },
    strings: new Set(quoted),
    traits: new Set(["starts", "reads-input"]),
    fileName: posix.basename(path),
  };
}

/**
 * A file keeps its name if anything asks for it by that. Otherwise it loses a download's suffix where the bare name is
 * asked for, and any sign that a compiler may refuse, as rustc does the spaces and brackets of "main (1).rs".
 */
function fileNameOf(source: Source, { build = [], run }: Commands, folder: Source[]): string {
  const { name, ext } = posix.parse(source.path.replace(/(\.\w+)\.txt$/i, "$1"));
  const texts = [...build, ...run, ...folder.flatMap((other) => (other === source ? [] : other.text))];
  const isAskedFor = (word: string): boolean => texts.some((text) => text.includes(word));
  if (isAskedFor(name)) return name + ext;
  return (isAskedFor(source.stem) ? source.stem : name.replace(/^-|[^\p{L}\d-]/gu, "_")) + ext;
}

/** Adds to such sources what depends on the rest of the folder and on the assignment. */
export function withCircumstances(sources: Source[], holdsDialog: boolean): Source[] {
  const taken = new Set(sources.map(({ path }) => path));
  return sources.map((source) => {
    if (!source.commands) return source;
    const wanted = posix.join(posix.dirname(source.path), fileNameOf(source, source.commands, sources));
    const fileName = posix.basename(taken.has(wanted) ? source.path : wanted);
    taken.add(wanted);
    return { ...source, outline: { ...source.outline, fileName, ...(holdsDialog && { obstacle: mayBuffer }) } };
  });
}
