// A shortcut for suites: several files of tests in one run, as their framework would have them. It only vouches for the
// files whose tests all pass. Any other is run by itself, where it cannot take the rest down.
import { posix } from "node:path";
import { testFrameworks } from "../languages/test-frameworks.js";
import { allSources, isProject, type Project, type ProjectSource } from "../model/project.js";
import type { Start } from "../model/start.js";

export interface Together {
  project: Project;
  starts: Start[];
}

const namesIn = (starts: Start[]): string[] =>
  starts.flatMap(({ unitTests }) => unitTests?.tests.map(({ name }) => name) ?? []);

const ownPaths = (part: Project): string =>
  allSources(part)
    .flatMap(({ isGiven, path }) => (isGiven ? [] : path))
    .sort()
    .join("\n");

const distinct = (sources: ProjectSource[]): ProjectSource[] => [
  ...new Map(sources.map((source) => [source.path, source])).values(),
];

/** Undefined unless other files lie beside this one, and the student's code was fitted to them all in the same way. */
export function togetherWith(start: Start, all: Start[], whole: Project): Together | undefined {
  const own = whole.parts?.get(start.id);
  if (!own || !isProject(own) || !own.framework || !start.suite) return undefined;
  const { needsOwnProcess } = testFrameworks[own.framework];
  if (needsOwnProcess?.test(own.entry.text)) return undefined;
  const likeness = (part: Project): string =>
    JSON.stringify([part.framework, posix.dirname(part.entry.path), part.entry.outline.namespace, ownPaths(part)]);
  const members = all.flatMap((other) => {
    const part = whole.parts?.get(other.id);
    // The visible tests have other files than the hidden ones.
    const isAlike =
      part && isProject(part) && other.suite?.files === start.suite?.files && likeness(part) === likeness(own);
    return isAlike && !needsOwnProcess?.test(part.entry.text) ? { start: other, part } : [];
  });
  const [first, ...rest] = members.map(({ part }) => part);
  const starts = members.map((member) => member.start);
  if (!first || rest.length === 0 || new Set(namesIn(starts)).size < namesIn(starts).length) return undefined;
  const sources = distinct([first, ...rest].flatMap((part) => part.sources));
  const others = distinct([first, ...rest].flatMap((part) => part.others)).filter(
    ({ path }) => !sources.some((each) => each.path === path),
  );
  const files = new Map([first, ...rest].flatMap((part) => [...part.files]));
  // A source that only some of them use lies in the others as it was read.
  for (const part of [first, ...rest])
    for (const { path } of part.sources) files.set(path, part.files.get(path) ?? Buffer.of());
  const agrees = (part: Project): boolean =>
    part.sources.every(({ path }) => files.get(path)?.equals(part.files.get(path) ?? Buffer.of()));
  if (![first, ...rest].every(agrees)) return undefined;
  const entry = sources.find(({ path }) => path === first.entry.path) ?? first.entry;
  return {
    project: { ...first, entry, sources, others, files, moreTestFiles: rest.map((part) => part.entry.path) },
    starts,
  };
}
