import { posix } from "node:path";
import { readSources } from "../../2-parse/source.js";
import { namedTests } from "../../assignment/calls.js";
import { commandsIn } from "../../assignment/commands.js";
import type { CaseSettings, Settings } from "../../assignment/settings-schema.js";
import { isCompiled } from "../../files/compiled.js";
import { under } from "../../files/read.js";
import type { FileSet } from "../../files/write.js";
import { isSource, isSourceWith } from "../../languages/index.js";
import { UsageError } from "../../model/errors.js";
import { usualSlipCosts } from "../../model/mend.js";
import { listed } from "../../model/words.js";
import { expectedBy } from "../suite/test-files.js";
import { callsAmong, languagesWords } from "./calls.js";
import { type Choice, chooseFor, columns } from "./comparison.js";
import { callCosts, costComments, costNote, paddingCost, slipNote, usualCosts } from "./costs.js";
import { type Files, type FoundTest, isHiddenPath, type LeftOut, rawFiles, subset } from "./found.js";
import type { SuiteOptions } from "./import-suite.js";
import { isKattisPackage, readKattisPackage } from "./kattis.js";
import { placeFiles } from "./place-files.js";
import { type PlainFolder, readPlainFolder } from "./plain-folder.js";
import { settingsText } from "./settings-text.js";

export interface ImportOptions extends SuiteOptions {
  inputAs?: "stdin" | "file-name";
  solution?: Files;
  /** Sources that have a test's name, and have been seen to be no drivers. */
  notDrivers?: string[];
}

export interface Imported {
  files: FileSet;
  tests: string[];
  hidden: string[];
  dataFiles: string[];
  /** The test folder's drivers, by the id of their case. */
  drivers: Map<string, string[]>;
  /** The suite's helpers that could be the program. */
  unproven: string[];
  /** What was decided, for the instructor to check. */
  notes: string[];
  notImported: LeftOut[];
}

const forms =
  "expected pairs of input and output files, drivers or command lines with their output, calls in the form of a doctest, unit tests, GitHub Classroom's steps or a Kattis package. For a test framework that gridgrade doctor does not list, give the --command that runs it";

const isAmong = (bytes: Buffer, others: Buffer[]): boolean =>
  bytes.length > 0 && others.some((other) => other.equals(bytes));

/** Gives each test that has none a comparison, by the tests of its own program. Returns the reasons. */
function chooseComparisons(tests: FoundTest[]): { reasons: string[]; isPadded: boolean } {
  const open = tests.filter(({ settings }) => settings.compare === undefined);
  const groupOf = ({ id, settings }: FoundTest): string =>
    settings.program ?? /^test-(\D[^-]*)-/.exec(id)?.[1] ?? "the other tests";
  const groups = [...new Set(open.map(groupOf))];
  const chosen = new Map<Choice, string[]>();
  for (const group of groups) {
    const members = open.filter((test) => groupOf(test) === group);
    const choices = chooseFor(members);
    for (const [at, { settings }] of members.entries()) settings.compare = choices[at]?.compare;
    for (const choice of new Set(choices)) {
      const ids = members.filter((_, at) => choices[at] === choice).map(({ id }) => id);
      const names = 2 * ids.length > members.length ? [group] : ids;
      chosen.set(choice, [...(chosen.get(choice) ?? []), ...names]);
    }
  }
  return {
    reasons: [...chosen].map(([{ why }, names]) => (chosen.size > 1 ? `For ${listed(names)}: ${why}` : why)),
    isPadded: chosen.has(columns),
  };
}

/** Says once what most cases share: their comparison, and their program if there is only one. */
function folded(
  cases: [string, CaseSettings][],
  hasDrivers: boolean,
): Pick<Settings, "programName" | "compare" | "cases"> {
  const keys = cases.map(([, { compare }]) => JSON.stringify(compare));
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  const [commonest] = [...counts].sort(([, a], [, b]) => b - a)[0] ?? [];
  const programs = [...new Set(cases.flatMap(([, { program }]) => program ?? []))];
  const programName = programs.length === 1 && !hasDrivers ? programs[0] : undefined;
  const rest = cases
    .map(([id, settings], at): [string, CaseSettings] => [
      id,
      {
        ...settings,
        ...(programName && { program: undefined }),
        ...(keys[at] === commonest && { compare: undefined }),
      },
    ])
    .filter(([, settings]) => Object.values(settings).some((value) => value !== undefined));
  const compare = cases[keys.indexOf(commonest ?? "")]?.[1].compare;
  return { programName, compare, cases: rest.length > 0 ? Object.fromEntries(rest) : undefined };
}

/** Turns a folder of existing tests into the files of an assignment. */
export async function importTests(folder: Files, source: string, options: ImportOptions = {}): Promise<Imported> {
  const { provided = {}, starter = {}, notDrivers = [] } = options;
  const isProvided = (path: string, bytes: Buffer): boolean =>
    Object.entries(provided).some(([name, own]) => posix.basename(name) === posix.basename(path) && own.equals(bytes));
  const isCode = (path: string): boolean => isSourceWith(commandsIn({ commands: options.commands }), path);
  // A suite may need its jars, and says itself which it keeps.
  const compiled = Object.keys(subset(folder, (path, bytes) => isCompiled(path, bytes) && !isProvided(path, bytes)));
  const all = subset(
    folder,
    (path, bytes) => (!compiled.includes(path) || path.endsWith(".jar")) && !isProvided(path, bytes),
  );
  const calls =
    isKattisPackage(all) || options.command
      ? { files: {}, paths: [] }
      : callsAmong(all, Object.values(options.solution ?? {}).join("\n"), !options.inputAs);
  const called = namedTests(
    Object.entries(calls.files).map(([path, bytes]) => ({ path, file: path, text: String(bytes) })),
  );
  const files = subset(all, (path) => !calls.paths.includes(path));
  const found: PlainFolder = isKattisPackage(files)
    ? readKattisPackage(files)
    : await readPlainFolder(files, notDrivers, { solution: options.solution ?? {}, starter, isCode }, options);
  const { tests, suite } = found;
  const units = suite?.ids ?? [];
  if (tests.length + units.length + called.length === 0) {
    if (suite) throw new UsageError(`${source} holds no test that runs. ${suite.notes.join(" ")}`);
    const refused = found.leftOut.slice(0, 5).map(({ path, reason }) => ` ${path}: ${reason}.`);
    throw new UsageError(`${source} holds no tests that can be imported: ${forms}.${refused.join("")}`);
  }

  const given = tests.flatMap(({ driverPaths }) => driverPaths);
  const givenBytes = [
    ...given.flatMap((path) => files[path] ?? []),
    ...Object.values({ ...provided, ...subset(found.extras, (path) => !path.startsWith("suite/")) }),
  ];
  // The solution may lie among the tests.
  const solution = subset(
    suite?.solution ?? options.solution ?? {},
    (path, bytes) => isCode(path) && !isAmong(bytes, givenBytes),
  );
  const { reasons, isPadded } = chooseComparisons(tests);
  const { result, cases, dataFiles, notImported } = placeFiles(
    found,
    subset(files, (path, bytes) =>
      isSource(path) ? !isAmong(bytes, [solution, starter].flatMap(Object.values)) : !compiled.includes(path),
    ),
    options.inputAs === "file-name",
    { ...solution, ...provided },
  );
  Object.assign(
    result,
    found.extras,
    calls.files,
    under("provided", provided),
    under("solution", solution),
    under("starter", starter),
  );
  const has = (prefix: string): boolean => Object.keys(result).some((path) => path.startsWith(prefix));

  const hidden = tests.filter(({ id, stem = "" }) => isHiddenPath(`${stem} ${id}`)).map(({ id }) => id);
  const { rubric = [{ id: "tests", title: "Tests", points: 100, cases: ["*"] }], ...others } = found.settings;
  const settings: Settings = {
    format: 1,
    ...others,
    solution: has("solution/") ? "solution" : undefined,
    starter: has("starter/") ? "starter" : undefined,
    provided: has("provided/") ? ["provided"] : undefined,
    calls: called.length > 0 ? Object.keys(calls.files) : undefined,
    ...folded(cases, given.length + units.length > 0),
    rubric,
    costs: {
      ...(tests.length > 0 ? usualCosts : called.length > 0 ? callCosts : usualSlipCosts),
      ...(isPadded && paddingCost),
    },
    hidden: hidden.length > 0 ? hidden : undefined,
  };
  const programs = [...new Set(Object.values(settings.cases ?? {}).flatMap(({ program }) => program ?? []))];
  const programNote = `By the tests' names and commands, students hand in these programs: ${programs.join(", ")}.`;
  const drivers = await readSources(rawFiles(subset(files, (path) => given.includes(path))));
  const wanted = new Set([...(suite?.listing.expects ?? []), ...expectedBy(drivers, Object.keys(result))]);
  const wantedNote = `Students are to hand in ${listed([...wanted], 20)}. A file that you give them needs --provide.`;
  return {
    files: {
      ...result,
      "assignment.yaml": settingsText(settings, {
        compare: reasons,
        costs: costComments.slice(tests.length > 0 ? 0 : 1),
      }),
    },
    tests: [...tests.map(({ id }) => id), ...units, ...called.map(({ id }) => id)],
    hidden: [...hidden, ...(suite?.hidden ?? []), ...called.flatMap(({ id, isSecret }) => (isSecret ? id : []))],
    dataFiles: [...new Set([...dataFiles, ...(suite?.data ?? [])])],
    unproven: suite?.unproven ?? [],
    drivers: new Map(tests.map(({ id, driverPaths }) => [id, driverPaths])),
    notes: [
      ...(programs.length > 0 ? [programNote] : []),
      ...(wanted.size > 0 ? [wantedNote] : []),
      ...(called.length > 0 ? [languagesWords(called)] : []),
      ...reasons,
      ...found.notes,
      tests.length > 0 ? costNote : slipNote,
    ],
    notImported: [
      ...found.leftOut,
      ...compiled
        .filter((path) => !(`suite/${path}` in result) && !found.leftOut.some((each) => each.path === path))
        .map((path) => ({ path, reason: "it is compiled code, and may be your solution" })),
      ...notImported,
    ],
  };
}
