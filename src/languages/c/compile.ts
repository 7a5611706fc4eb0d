import { basename, join, posix } from "node:path";
import { foldersAbove, nearestTo } from "../../files/paths.js";
import { allSources, type Project, type ProjectSource, placeIn } from "../../model/project.js";
import { runBuildStep } from "../../sandbox/build-step.js";
import type { Toolchain } from "../../sandbox/toolchain.js";
import type { BuildRequest } from "../language.js";
import { BuildFailure } from "../launch.js";
import { buildProblem } from "../plain-words.js";
import { explainMissingHeader } from "./includes.js";
import { isUnit } from "./outline.js";
import { rejectIfCompilerTooOld } from "./too-old.js";

export interface Standard {
  flags: string[];
  /** What the student's report says if the program needed this one. */
  note?: string;
  /** It is newer than the first, and than any before it in the list. */
  isNewer?: boolean;
}

interface Refusal {
  standard: Standard;
  output: string;
}

/** What differs between C and C++. */
export interface Dialects {
  id: "c" | "cpp";
  /** Given to every build, as far as the compiler knows them. */
  flags: string[];
  /** Tried in order until one builds. Naming them keeps a compiler's own default from deciding. */
  standards: Standard[];
}

export interface Compilation {
  request: BuildRequest;
  toolchain: Toolchain;
  /** Holds the submission. */
  folder: string;
  program: string;
  /** For compiling, and for linking. */
  flags: string[];
  linkFlags: string[];
  /** The gold linker is there, and takes a third of the time over C++'s library. */
  hasGold: boolean;
  /** The flags that bring in a precompiled header for the program's first includes. */
  precompiled(standard: Standard): Promise<string[] | undefined>;
}

type Outcome = Awaited<ReturnType<typeof runBuildStep>>;

/** More files than this, beside a program that does not build, are not tried one by one. */
const maxSeparateUnits = 30;

/** The leading "./" keeps a file name from being taken for a flag. */
export const argumentOf = ({ path }: { path: string }): string => `./${path}`;

/** Any folder may be on the student's include path. Those of the system come first for a name in angle brackets. */
export function includeFlags(project: Project): string[] {
  const folders = new Set(nearestTo(project.entry.path, allSources(project)).flatMap(({ path }) => foldersAbove(path)));
  return [...folders].flatMap((folder) => [`-iquote./${folder}`, `-idirafter./${folder}`]);
}

export function run({ request, toolchain, folder }: Compilation, command: string[]): Promise<Outcome> {
  return runBuildStep(request.workspace, command, { toolchain, folder, readable: request.libraries });
}

/**
 * As `gcc *.c` would, less the files that have a main of their own, that another includes, or that seem to have
 * nothing to do with the program. One that includes a header of the program's may register itself unasked.
 */
async function buildTogether(job: Compilation, standard: Standard): Promise<Outcome> {
  const { project, flags } = job.request;
  const ownNames = project.sources.map(({ path }) => posix.basename(path));
  const sharesHeader = ({ outline }: ProjectSource): boolean =>
    outline.imports.some(({ name }) => ownNames.includes(posix.basename(name)));
  const belongs = (source: ProjectSource): boolean =>
    source === project.entry || (isUnit(source.path) && !source.imported && !source.outline.traits.has("starts"));
  const units = [...project.sources, ...project.others.filter(sharesHeader)].filter(belongs).map(argumentOf);
  const command = [job.toolchain.program, ...job.flags, ...standard.flags, "-o", basename(job.program)];
  const withLinker = (choice: string[]): Promise<Outcome> =>
    run(job, [...command, ...choice, ...units, ...flags, ...job.linkFlags]);
  if (!job.hasGold) return withLinker([]);
  // The usual linker has the last word, and its errors are the ones that we can read.
  const outcome = await withLinker(["-fuse-ld=gold"]);
  return outcome.failed && /collect2|linker/.test(outcome.output) ? withLinker([]) : outcome;
}

/**
 * Compiles each file on its own, and puts all but the entry in an archive. The linker takes from an archive only what
 * the program needs, so a draft or a second copy does no harm.
 */
async function buildApart(job: Compilation, standard: Standard): Promise<Outcome> {
  const { project, flags } = job.request;
  const helpers = allSources(project)
    .filter((source) => source !== project.entry && isUnit(source.path) && !source.outline.traits.has("starts"))
    .slice(0, maxSeparateUnits);
  const objects: string[] = [];
  let brokenPart: Outcome | undefined;
  for (const source of [project.entry, ...helpers]) {
    const object = `.unit-${objects.length}.o`;
    // The C++ compiler would take a C file for C++.
    const isForeign = source.language === "c" && project.language !== "c";
    const language = isForeign ? ["-x", "c"] : standard.flags;
    const outcome = await run(job, [
      job.toolchain.program,
      ...job.flags,
      ...language,
      "-c",
      argumentOf(source),
      "-o",
      object,
      ...flags,
    ]);
    if (!outcome.failed) objects.push(object);
    else if (source === project.entry) return outcome;
    else if (project.sources.includes(source) && !source.imported) brokenPart ??= outcome;
  }
  const [main = "", ...rest] = objects;
  if (rest.length > 0) await run(job, ["ar", "rcs", ".units.a", ...rest]);
  const inputs = rest.length > 0 ? [main, ".units.a"] : [main];
  const linked = await run(job, [
    job.toolchain.program,
    "-o",
    basename(job.program),
    ...inputs,
    ...flags,
    ...job.linkFlags,
  ]);
  return linked.failed ? (brokenPart ?? linked) : linked;
}

function failureOf(output: string, { request: { project }, folder }: Compilation): Error {
  const misspelt = explainMissingHeader(output, project);
  const words = output.replaceAll(join(folder, "/"), "").replaceAll(/(?<![\w.])\.\//g, "");
  const [, path = "", line, message] = /^(.+?):(\d+):(?:\d+: (?:fatal )?error:| (?=undefined))(.*)/m.exec(words) ?? [];
  const error =
    message ?? /undefined reference.*|multiple definition.*|error:.*/.exec(words)?.[0] ?? "it does not build";
  const place = placeIn(project, posix.normalize(path), Number(line));
  return new BuildFailure(words.trim(), { ...(misspelt ?? buildProblem(error)), ...place });
}

/** The same standards again, with the macros that the student's Makefile defines, if it defines any. */
function withOwnDefinitions(standards: Standard[], { buildWords }: Project): Standard[] {
  const definitions = [...new Set(buildWords.filter((word) => /^-D\w+(=[\w.+-]+)?$/.test(word)))];
  const note = `It was built with ${definitions.join(" ")}, as its build file says.`;
  return definitions.length > 0 ? standards.map(({ flags }) => ({ flags: [...flags, ...definitions], note })) : [];
}

/** The shortcut. Whatever goes wrong with it, the plain build has the last word. */
async function buildsQuickly(job: Compilation, standard: Standard): Promise<boolean> {
  const precompiled = await job.precompiled(standard);
  if (precompiled === undefined) return false;
  const flags = [...standard.flags, ...precompiled];
  return buildTogether(job, { flags }).then(
    ({ failed }) => !failed,
    () => false,
  );
}

/** Whether the compiler takes a small program of ours. */
async function builds(text: string, job: Compilation, standard: Standard): Promise<boolean> {
  const { workspace, project, flags } = job.request;
  const [folder, name] = [workspace.folder("sample"), `sample.${project.language}`];
  workspace.fill(folder, new Map([[name, `${text}\n`]]));
  const ownStandard = flags.filter((flag) => flag.startsWith("-std"));
  const command = [job.toolchain.program, "-w", "-fsyntax-only", ...standard.flags, ...ownStandard, name];
  return !(await run({ ...job, folder }, command)).failed;
}

function countErrors(output: string): number {
  return output.match(/:\d+: (fatal )?error:|undefined reference/g)?.length ?? 0;
}

/** Builds the program in the first standard that takes it, and returns that. Failing that, `nearest` gets the one with the fewest errors. */
export async function compile(
  job: Compilation,
  standards: Standard[],
  nearest: (standard: Standard) => void,
): Promise<Standard> {
  const { project, flags, purpose } = job.request;
  const hasOwnStandard = flags.some((flag) => flag.startsWith("-std") || flag === "-ansi");
  const hasHelpers = allSources(project).some(
    (source) => source !== project.entry && isUnit(source.path) && !(project.calls && source.imported),
  );
  const refusals: Refusal[] = [];
  const plain = hasOwnStandard ? standards.slice(0, 1) : standards;
  // Most repairs do not build, and would be compiled twice.
  if (plain[0] && purpose !== "repair" && (await buildsQuickly(job, plain[0]))) return plain[0];
  for (const standard of [...plain, ...(purpose ? [] : withOwnDefinitions(plain, project))]) {
    let outcome = await buildTogether(job, standard);
    if (outcome.failed && hasHelpers) outcome = await buildApart(job, standard);
    if (!outcome.failed) return standard;
    refusals.push({ standard, output: outcome.output });
  }
  // A program in a newer standard is not to be told of errors that only an older one sees.
  const newest = refusals.findLast(({ standard, output }) => standard.isNewer && countErrors(output) > 0);
  const [first = { standard: { flags: [] }, output: "" }] = refusals;
  const blamed = newest && countErrors(newest.output) < countErrors(first.output) ? newest : first;
  const { output } = newest ?? first;
  const [fewest = first] = refusals
    .filter((each) => countErrors(each.output) > 0)
    .sort((a, b) => countErrors(a.output) - countErrors(b.output));
  nearest(fewest.standard);
  if (purpose !== "trial" && purpose !== "repair")
    await rejectIfCompilerTooOld(output, job, (text) => builds(text, job, (newest ?? first).standard));
  throw failureOf(blamed.output, job);
}
