import { posix } from "node:path";
import { listed } from "../../7-publish/formats/text/layout.js";
import { namedTests } from "../../assignment/calls.js";
import type { CaseSettings, Settings } from "../../assignment/settings-schema.js";
import { isCompiled } from "../../files/compiled.js";
import { under } from "../../files/read.js";
import type { FileSet } from "../../files/write.js";
import { isSource } from "../../languages/index.js";
import { isHiddenName } from "../../model/case.js";
import { UsageError } from "../../model/errors.js";
import { callsAmong, languagesWords } from "./calls.js";
import { type Choice, chooseFor, columns } from "./comparison.js";
import { callCosts, costComments, costNote, paddingCost, slipNote, usualCosts } from "./costs.js";
import type { Files, FoundTest, LeftOut } from "./found.js";
import { isKattisPackage, readKattisPackage } from "./kattis.js";
import { placeFiles } from "./place-files.js";
import { readPlainFolder } from "./plain-folder.js";
import { settingsText } from "./settings-text.js";

export interface ImportOptions {
  inputAs?: "stdin" | "file-name";
  provided?: Files;
  solution?: Files;
  starter?: Files;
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
  /** What was decided, for the instructor to check. */
  notes: string[];
  notImported: LeftOut[];
}

const forms =
  "expected NAME.out or NAME.ans beside NAME.in, NAME.stdin, NAME.run or a driver, or else calls in the form of a doctest, unit tests, an autograding.json or a Kattis package";

function subset(files: Files, wanted: (path: string, bytes: Buffer) => boolean): Files {
  return Object.fromEntries(Object.entries(files).filter(([path, bytes]) => wanted(path, bytes)));
}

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
  const compiled = Object.keys(subset(folder, (path, bytes) => isCompiled(path, bytes) && !isProvided(path, bytes)));
  const all = subset(folder, (path, bytes) => !compiled.includes(path) && !isProvided(path, bytes));
  const calls = isKattisPackage(all)
    ? { files: {}, paths: [] }
    : callsAmong(all, Object.values(options.solution ?? {}).join("\n"), !options.inputAs);
  const called = namedTests(
    Object.entries(calls.files).map(([path, bytes]) => ({ path, file: path, text: String(bytes) })),
  );
  const files = subset(all, (path) => !calls.paths.includes(path));
  const found = isKattisPackage(files) ? readKattisPackage(files) : await readPlainFolder(files, notDrivers);
  const { tests, units } = found;
  if (tests.length + units.length + called.length === 0) {
    const refused = found.leftOut.slice(0, 5).map(({ path, reason }) => ` ${path}: ${reason}.`);
    throw new UsageError(`${source} holds no tests that can be imported: ${forms}.${refused.join("")}`);
  }

  const given = [...tests.flatMap(({ driverPaths }) => driverPaths), ...units.map(({ path }) => path)];
  const givenBytes = [
    ...given.flatMap((path) => files[path] ?? []),
    ...Object.values({ ...provided, ...found.extras }),
  ];
  // The solution may lie among the tests.
  const solution = subset(options.solution ?? {}, (path, bytes) => isSource(path) && !isAmong(bytes, givenBytes));
  const { reasons, isPadded } = chooseComparisons(tests);
  const { result, cases, dataFiles, notImported } = placeFiles(
    found,
    subset(files, (path, bytes) => !isSource(path) || !isAmong(bytes, [solution, starter].flatMap(Object.values))),
    options.inputAs === "file-name",
    { ...solution, ...provided },
  );
  const unitFiles = Object.fromEntries(units.map(({ path }) => [`tests/${posix.basename(path)}`, files[path] ?? ""]));
  Object.assign(
    result,
    found.extras,
    calls.files,
    unitFiles,
    under("provided", provided),
    under("solution", solution),
    under("starter", starter),
  );
  const has = (prefix: string): boolean => Object.keys(result).some((path) => path.startsWith(prefix));

  const everyTest = [...tests, ...units.flatMap(({ path, ids }) => ids.map((id) => ({ id, stem: path })))];
  const hidden = everyTest.filter(({ id, stem = "" }) => isHiddenName(`${stem} ${id}`)).map(({ id }) => id);
  const { rubric = [{ id: "tests", title: "Tests", points: 100, cases: ["*"] }], ...others } = found.settings;
  const settings: Settings = {
    format: 1,
    ...others,
    solution: has("solution/") ? "solution" : undefined,
    starter: has("starter/") ? "starter" : undefined,
    provided: has("provided/") ? ["provided"] : undefined,
    calls: called.length > 0 ? Object.keys(calls.files) : undefined,
    unitTests: units.length > 0 ? Object.keys(unitFiles) : undefined,
    ...folded(cases, given.length > 0),
    rubric,
    costs: { ...(everyTest.length > 0 ? usualCosts : callCosts), ...(isPadded && paddingCost) },
    hidden: hidden.length > 0 ? hidden : undefined,
  };
  const programs = [...new Set(Object.values(settings.cases ?? {}).flatMap(({ program }) => program ?? []))];
  const programNote = `By the tests' names and commands, students hand in these programs: ${programs.join(", ")}.`;
  const showsData = has("files/") && units.some(({ ids }) => ids.some((id) => hidden.includes(id)));
  const dataNote =
    "A file in files/ that only hidden tests name is kept from the others. If programs open it by a fixed name, name it in a visible test too.";
  return {
    files: {
      ...result,
      "assignment.yaml": settingsText(settings, {
        compare: reasons,
        costs: costComments.slice(everyTest.length > 0 ? 0 : 1),
      }),
    },
    tests: [...everyTest, ...called].map(({ id }) => id),
    hidden: [...hidden, ...called.flatMap(({ id, isSecret }) => (isSecret ? id : []))],
    dataFiles,
    drivers: new Map(tests.map(({ id, driverPaths }) => [id, driverPaths])),
    notes: [
      ...(programs.length > 0 ? [programNote] : []),
      ...(showsData ? [dataNote] : []),
      ...(called.length > 0 ? [languagesWords(called)] : []),
      ...reasons,
      ...found.notes,
      everyTest.length > 0 ? costNote : slipNote,
    ],
    notImported: [
      ...found.leftOut,
      ...compiled.map((path) => ({ path, reason: "it is compiled code, and may be your solution" })),
      ...notImported,
    ],
  };
}
