// Finds the files that hold the functions which the tests call, whatever those files are named.
import { posix } from "node:path";
import { plainName } from "../calls/values.js";
import { nameOf, shipped } from "../languages/index.js";
import { signaturesOf } from "../languages/signatures.js";
import type { Surface } from "../model/calls.js";
import { Ungradable } from "../model/errors.js";
import { handedIn, type Project, type Source } from "../model/project.js";
import { assemble } from "./assemble.js";
import { wordsOfBuildFiles } from "./build-files.js";
import { chooseHolder, type Expectations } from "./choose-entry.js";
import { type Folder, withGiven } from "./given.js";
import { rejectOtherLanguage } from "./own-program.js";
import { familyOf } from "./reach.js";

/** The wanted names that a file defines. A prototype, or a starter's empty body, counts for less. */
async function offeredBy(source: Source, wanted: Set<string>): Promise<Map<string, number>> {
  const offered = new Map<string, number>();
  for (const { name, start, end } of await signaturesOf([source])) {
    const text = source.text.slice(start, end);
    const isEmpty = /(\)[\s\w]*;|\b(pass|NotImplementedError.*)|\.\.\.|\{\s*\})\s*$/.test(text) && !/=>/.test(text);
    if (wanted.has(plainName(name)))
      offered.set(plainName(name), Math.max(offered.get(plainName(name)) ?? 0, isEmpty ? 0.01 : 1));
  }
  return offered;
}

async function holdersAmong(
  sources: Source[],
  { wanted }: Surface,
  choose: (field: Source[]) => Source,
): Promise<Source[]> {
  if (sources.length === 1) return sources;
  const names = new Set(wanted.map(({ name }) => plainName(name)));
  const offers = new Map<Source, Map<string, number>>();
  for (const source of sources) offers.set(source, await offeredBy(source, names));
  const holders: Source[] = [];
  for (;;) {
    const worthOf = (source: Source): number =>
      [...(offers.get(source) ?? [])].reduce((sum, [name, worth]) => sum + (names.has(name) ? worth : 0), 0);
    const rest = holders[0] ? familyOf(holders[0], sources) : sources;
    const most = Math.max(...rest.map(worthOf));
    if (most === 0) break;
    const holder = choose(rest.filter((source) => worthOf(source) === most));
    holders.push(holder);
    for (const [name, worth] of offers.get(holder) ?? []) if (worth === 1 || most < 1) names.delete(name);
  }
  if (holders.length > 0) return holders;
  // A syntax error may hide every definition.
  const mentioning = sources.filter(({ outline }) => [...outline.names].some((name) => names.has(plainName(name))));
  const broken = mentioning.filter(({ outline }) => outline.traits.has("has-syntax-errors"));
  const longest = Math.max(...sources.map(({ text }) => text.length));
  return [[broken, mentioning, sources.filter(({ text }) => text.length === longest)].flat()[0] as Source];
}

export async function callsPart(
  surface: Surface,
  own: Folder,
  provided: Folder,
  expected: Expectations,
): Promise<Project> {
  const sources = withGiven(own, provided, ".").sources.filter((source) => !source.isGiven && shipped(source));
  if (sources.length === 0)
    throw new Ungradable("It holds no code of the student's in a language that calls can test.");
  const buildWords = wordsOfBuildFiles(own.files);
  const holders = await holdersAmong(sources, surface, (field) => chooseHolder(field, sources, expected, buildWords));
  const [entry] = holders as [Source];
  const refusal = surface.refusals[entry.language];
  if (refusal)
    throw new Ungradable(`It is written in ${nameOf(entry.language)}, which these tests cannot be run in: ${refusal}.`);
  rejectOtherLanguage(entry, expected);
  const project = assemble(
    withGiven(own, provided, posix.dirname(entry.path), entry.path),
    entry,
    expected,
    holders.slice(1),
  );
  const names = holders.map((source) => handedIn(source).path);
  const isChoice = sources.length > project.sources.filter(({ isGiven }) => !isGiven).length;
  return {
    ...project,
    calls: { wanted: surface.wanted, holders: names },
    notes: [...(isChoice ? [`The tests used the code in ${names.join(", ")}.`] : []), ...project.notes],
  };
}
