// Fits a student's folder and a driver to each other, by the adaptations of the driver's language.
import { posix } from "node:path";
import type { Adapted, Pairing, SourceChange } from "../languages/adaptation.js";
import { shipped } from "../languages/index.js";
import { handedIn, repaired, type Source } from "../model/project.js";
import { type Folder, only } from "./given.js";
import { familyOf, reachOf } from "./reach.js";
import { readSources } from "./source.js";
import { loadedBefore } from "./suite.js";

interface Fitted extends Pick<Adapted, "independentTests"> {
  folder: Folder;
  entry: Source;
  notes: string[];
}

async function changed({ source, path = source.path, repairs = [] }: SourceChange): Promise<Source> {
  const [read = source] = await readSources([{ path, bytes: Buffer.from(repaired(source.text, repairs)) }]);
  return { ...source, path, text: read.text, stem: read.stem, outline: read.outline, original: handedIn(source) };
}

async function withChanges(own: Folder, changes: SourceChange[]): Promise<Folder> {
  const kept = only(own, (path) => !changes.some(({ source, isLeftOut }) => isLeftOut && source.path === path));
  const sources = kept.sources.map((source) => {
    const change = changes.find((each) => each.source.path === source.path);
    return change ? changed({ ...change, source }) : source;
  });
  return { ...kept, sources: await Promise.all(sources) };
}

/** The student's folder with the provided code and the driver in it. Each adaptation sees what the earlier ones left. */
export async function fitted(
  handedInFolder: Folder,
  place: (own: Folder, driver: Source) => { folder: Folder; entry: Source },
  driver: Source,
  setting: Pick<Pairing, "start" | "assignment" | "isAskedFor">,
): Promise<Fitted> {
  let own = handedInFolder;
  let { folder, entry } = place(own, driver);
  const results: Adapted[] = [];
  for (const adapt of shipped(driver)?.adaptations ?? []) {
    const family = familyOf(entry, folder.sources);
    const reached = reachOf(entry, family, setting.start.suite && loadedBefore(entry, family)).sources;
    const adapted = await adapt({
      ...setting,
      driver: entry,
      given: family.filter(({ isGiven }) => isGiven),
      own: family.filter(({ isGiven }) => !isGiven),
      used: reached.filter(({ isGiven }) => !isGiven),
      helpers: setting.start.suite ? reached.filter((source) => source.isGiven && source !== entry) : [],
    });
    results.push(adapted);
    const changes = adapted.changes ?? [];
    if (changes.length === 0) continue;
    own = await withChanges(
      own,
      changes.filter(({ source }) => !source.isGiven),
    );
    ({ folder, entry } = place(own, driver));
    // The instructor's files keep their texts, which are what says where the tests stand.
    const all = results.flatMap((each) => each.changes ?? []).filter(({ source }) => source.isGiven);
    const sources = folder.sources.map((source) => {
      const isOwn = (change: SourceChange): boolean =>
        source.isGiven === true && change.source.text === source.text && change.source.stem === source.stem;
      const repairs = all.filter(isOwn).flatMap((change) => change.repairs ?? []);
      return repairs.length > 0
        ? { ...source, outline: { ...source.outline, repairs: [...source.outline.repairs, ...repairs] } }
        : source;
    });
    [folder, entry] = [{ ...folder, sources }, sources[folder.sources.indexOf(entry)] ?? entry];
  }
  const added = results
    .flatMap(({ files = [] }) => files)
    .map((file) => ({ ...file, path: posix.join(posix.dirname(entry.path), file.path) }));
  return {
    folder: { ...folder, files: [...folder.files, ...added] },
    entry,
    notes: results.flatMap(({ notes = [] }) => notes),
    independentTests: results.flatMap(({ independentTests = [] }) => independentTests),
  };
}
