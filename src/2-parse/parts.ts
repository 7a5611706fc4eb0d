// Makes one program for each thing that an assignment's cases start.
import { posix } from "node:path";
import { foldersAbove } from "../files/paths.js";
import { nameOf } from "../languages/index.js";
import { Ungradable } from "../model/errors.js";
import { allSources, handedIn, isProject, ownSources, type Project, type Source } from "../model/project.js";
import type { Start } from "../model/start.js";
import type { Problem } from "../model/transcript.js";
import { fitted } from "./adapt.js";
import { assemble } from "./assemble.js";
import { callsPart } from "./calls.js";
import { type Expectations, plainName } from "./choose-entry.js";
import { withDriver } from "./drivers.js";
import { type Folder, only, readGiven } from "./given.js";
import { ownProgram } from "./own-program.js";
import { familyOf, reachOf } from "./reach.js";
import { isHeader } from "./source.js";
import { arranged, readSuite, rootOf, usedBesides, withSuite } from "./suite.js";

type Part = Project | Problem;

/** pytest would load a student's own conftest.py, and javac their own org.junit.Assert. Either can change any result. */
function joinsFramework(path: string, { sources }: Folder): boolean {
  const namespace = sources.find((source) => source.path === path)?.outline.namespace ?? "";
  return (
    posix.basename(path) === "conftest.py" || /^(org\.(junit|hamcrest)|junit\.framework|gridgrade)\b/.test(namespace)
  );
}

/** A file that one test asks for must not stand in for the file of another, which was not handed in. */
async function askedForBy({ starts = [] }: Expectations, provided: Folder): Promise<(source: Source) => boolean> {
  const folders = [provided];
  for (const start of starts) if (start?.drivers) folders.push(await readGiven(start.drivers));
  return (source) =>
    starts.some((start) => start?.program && filesCalled(start.program, [source]).length > 0) ||
    folders.some(({ sources }) => sources.some((given) => reachOf(given, [source]).sources.includes(source)));
}

async function driverPart(start: Start, own: Folder, provided: Folder, expected: Expectations): Promise<Part> {
  const { suite } = start;
  const whole = suite && (await readSuite(suite));
  const inSuite = whole?.sources.filter(({ path }) => path === start.drivers?.[0]?.path) ?? [];
  const drivers = inSuite.length > 0 ? inSuite : (await readGiven(start.drivers)).sources;
  const isSpoken = ({ language }: Source): boolean => own.sources.some((source) => source.language === language);
  const driver =
    drivers.find(isSpoken) ??
    drivers.find((each) => (suite && each.commands) || familyOf(each, own.sources).length > 0);
  if (!driver) {
    const names = drivers.map(({ language }) => nameOf(language)).join(" or ");
    return { message: `The test is written for ${names}, and there is no such file in the submission.` };
  }
  const rest = only(own, (path) => !start.unitTests || !joinsFramework(path, own));
  const given = only(provided, (path) => !start.withheld?.includes(path));
  const { own: laidOut, top } = suite ? arranged(rest, suite) : { own: rest, top: "." };
  const { folder, entry, notes, independentTests } = await fitted(
    laidOut,
    (each, file) =>
      whole ? withSuite(each, { whole, provided: given, suite, top }, file) : withDriver(each, given, file),
    driver,
    { start, assignment: expected, isAskedFor: await askedForBy(expected, provided) },
  );
  const project = assemble(folder, entry, expected, suite && usedBesides(entry, folder, suite));
  return {
    ...project,
    notes: [...notes, ...project.notes],
    framework: start.unitTests?.framework,
    suiteRoot: suite && posix.join(top, rootOf(driver.path, suite)),
    independentTests,
  };
}

/** The files that bear a program's name, or else those in a folder that does. */
function filesCalled(program: string, sources: Source[]): Source[] {
  const isName = (name = ""): boolean => plainName(name) === plainName(program);
  const units = sources.filter((source) => !isHeader(source));
  const named = units.filter(
    ({ stem, path, outline }) =>
      isName(stem) || isName(outline.mainClass) || isName(path.replace(/^.*\/|\.[^.]*$/g, "")),
  );
  return named.length > 0
    ? named
    : units.filter(({ path }) => foldersAbove(path).some((each) => isName(each.split("/").at(-1))));
}

function missing(program: string, { sources }: Folder): Problem {
  const names = sources.slice(0, 8).map(({ path }) => path);
  return { message: `There is no program called ${program} in the submission, only ${names.join(", ")}.` };
}

/** The submission as a whole: all of the student's files that some part uses. */
function wholeOf(parts: Map<string | undefined, Part>): Project {
  const projects = [...parts.values()].filter(isProject);
  const [first] = projects;
  const [problem] = [...parts.values()].flatMap((part) => (isProject(part) ? [] : part.message));
  if (!first) throw new Ungradable(problem);
  const used = projects.flatMap(ownSources);
  const shown = used.length > 0 ? used : ownSources({ sources: allSources(first) });
  const sources = [...new Map(shown.map((source) => [source.handedInAs, source])).values()];
  const [entry] = sources;
  if (!entry) throw new Ungradable("It holds only the code that was provided. Hand in your own files too.");
  const notes = [...new Set(projects.flatMap((project) => project.notes))];
  return {
    ...first,
    language: entry.language,
    entry,
    sources,
    others: [],
    notes,
    framework: undefined,
    suiteRoot: undefined,
    calls: undefined,
    parts,
  };
}

export async function projectInParts(own: Folder, provided: Folder, expected: Expectations): Promise<Project> {
  const { starts = [] } = expected;
  const parts = new Map<string | undefined, Part>();
  for (const start of starts) if (start?.drivers) parts.set(start.id, await driverPart(start, own, provided, expected));
  for (const start of starts)
    if (start?.calls) parts.set(start.id, await callsPart(start.calls, own, provided, expected));

  const all = [...own.sources, ...provided.sources];
  const driven = [...parts.values()].filter(isProject).flatMap(ownSources);
  const isSpare = (source: Source): boolean =>
    (source.outline.traits.has("starts") || source.outline.traits.has("may-start")) &&
    !driven.some(({ handedInAs }) => handedInAs === handedIn(source).path);
  const programs = starts.flatMap((start) => (start?.program ? { id: start.id, name: start.program } : []));
  // Where none of the names is found, they may have been the tests' topics, or the student's one program is misnamed.
  const hasOneForAll = programs.every(({ name }) => filesCalled(name, all).length === 0) && own.sources.some(isSpare);
  for (const { id, name } of programs) {
    const named = filesCalled(name, all);
    const mayStart = hasOneForAll ? isSpare : (source: Source) => named.some(({ text }) => text === source.text);
    const isThere = hasOneForAll || named.length > 0;
    parts.set(
      id,
      isThere ? ownProgram(own, provided, { ...expected, programName: name }, mayStart) : missing(name, own),
    );
  }
  if (starts.includes(undefined)) parts.set(undefined, ownProgram(own, provided, expected));
  return wholeOf(parts);
}
