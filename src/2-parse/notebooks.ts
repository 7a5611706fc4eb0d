// Reads a submission's sources, with a script in the place of each notebook.
import { intakeLimits } from "../1-intake/entry.js";
import { isNotebook } from "../1-intake/notebooks.js";
import { decodeFile } from "../files/text.js";
import { languages, shipped } from "../languages/index.js";
import { Ungradable } from "../model/errors.js";
import { handedIn, type Source } from "../model/project.js";
import type { RawFile, SourceFile } from "../model/submission.js";
import { type Folder, only } from "./given.js";
import { reachOf } from "./reach.js";
import { readSources } from "./source.js";

const isFromNotebook = ({ original }: Source): boolean => original?.cells?.some(({ inScript }) => !inScript) ?? false;
const noting = (source: Source, note: string): Source => ({ ...source, notes: [...(source.notes ?? []), note] });

async function scriptOf(file: SourceFile): Promise<Source | undefined> {
  for (const { notebooks } of Object.values(languages)) {
    const conversion = await notebooks?.convert(file);
    if (!conversion) continue;
    const { script, original, notes } = conversion;
    if (script.text.length > intakeLimits.sourceBytes) throw new Ungradable(`${file.path} holds too much code.`);
    const [source] = await readSources([{ path: script.path, bytes: Buffer.from(script.text) }]);
    return source && { ...source, original, notes };
  }
  return undefined;
}

function textOf({ path, bytes, leftOut }: RawFile): SourceFile {
  if (leftOut)
    throw new Ungradable(`The notebook ${path} is past the size limit. Clear its outputs and save it again.`);
  return { path, text: decodeFile(bytes).text };
}

async function holdsWork(source: Source): Promise<boolean> {
  return !(await shipped(source)?.notebooks?.isBlank(source));
}

/** Whether a file is a whole program, beside which a notebook is only where its student tried things out. */
async function isTheProgram(source: Source, notebook: Source, sources: Source[]): Promise<boolean> {
  const readsInput = (start: Source, folder: Source[]): boolean =>
    reachOf(start, folder).sources.some(({ outline }) => outline.traits.has("reads-input"));
  const { traits } = source.outline;
  if (isFromNotebook(source) || !traits.has("starts") || traits.has("tests") || !(await holdsWork(source)))
    return false;
  if (!reachOf(notebook, sources).sources.includes(source))
    return readsInput(source, sources) || !readsInput(notebook, sources);
  return readsInput(source, sources) && !readsInput(notebook, []);
}

/** A notebook takes the place of its starter or its export, and gives way to a script that holds other work. */
async function withNotebook(sources: Source[], notebook: Source, isOneProgram: boolean): Promise<Source[]> {
  const name = handedIn(notebook).path;
  const used = reachOf(notebook, sources).sources;
  const notebooks = shipped(notebook)?.notebooks;
  const superseded: Source[] = [];
  for (const other of sources) {
    const isRival = other.language === notebook.language && (other.path === notebook.path || !used.includes(other));
    if (isRival && (await notebooks?.supersedes(notebook, other))) superseded.push(other);
  }
  const rest = sources.filter((source) => !superseded.includes(source));
  for (const other of rest) {
    if (other.path === notebook.path || (isOneProgram && (await isTheProgram(other, notebook, rest)))) {
      const note = `${handedIn(other).path} was graded, and the notebook ${name} was not.`;
      return sources.map((source) => (source === other ? noting(source, note) : source));
    }
  }
  const [replaced] = superseded;
  if (!replaced) return [...rest, notebook];
  // The starter has the name that the tests know, whatever the notebook is called.
  const { path, stem } = superseded.find((each) => each.path === notebook.path) ?? replaced;
  const names = superseded.map((each) => handedIn(each).path).join(" and ");
  return [...rest, noting({ ...notebook, path, stem }, `${name} was graded in the place of ${names}.`)];
}

/** `isOneProgram` says that the assignment starts one program, and no drivers or named programs. */
export async function readSubmission(files: RawFile[], isOneProgram = true): Promise<Folder> {
  const read = await readSources(files);
  const scripts: Source[] = [];
  const faults = new Map<string, Ungradable>();
  const sourceAt = new Map(read.map((source) => [source.path, source]));
  for (const file of files.filter(({ path }) => sourceAt.has(path) || isNotebook(path))) {
    const source = sourceAt.get(file.path);
    try {
      const script = await scriptOf(source ?? textOf(file));
      const kept = script ? { ...script, encoding: source?.encoding } : source;
      if (kept) scripts.push(kept);
    } catch (error) {
      if (!(error instanceof Ungradable)) throw error;
      faults.set(file.path, error);
    }
  }
  let sources = scripts.filter((source) => !isFromNotebook(source));
  for (const notebook of scripts.filter(isFromNotebook)) sources = await withNotebook(sources, notebook, isOneProgram);

  const [fault] = faults.values();
  if (!fault) return { files, sources };
  // Beside a mere starter, the notebook was the work, and a score for the starter would be unjust.
  if (!(await Promise.all(sources.map(holdsWork))).includes(true)) throw fault;
  return {
    ...only({ files, sources }, (path) => !faults.has(path)),
    sources: sources.map((source) => noting(source, fault.message)),
  };
}
