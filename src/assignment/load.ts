import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { readTree, under } from "../files/read.js";
import type { Library } from "../languages/toolbox.js";
import type { AnyAssignment, Item, Rubric, Specification, Suite } from "../model/assignment.js";
import type { NamedCase } from "../model/case.js";
import { messageOf, UsageError } from "../model/errors.js";
import { hashOf } from "../model/hash.js";
import { installed } from "../model/installation.js";
import { defaultLimits, type Limits } from "../model/limits.js";
import { type Assets, providedFiles, readAssets } from "./assets.js";
import { callCases } from "./calls.js";
import { storedCases } from "./case-checks.js";
import { expectedFile, readCases, type StoredCase } from "./case-files.js";
import { isHidden, keysOfCase, matchesPattern } from "./case-settings.js";
import { builtInIds, hasCode, importAssignment, importBuiltIn } from "./code.js";
import { commandsIn, rejectUnknownLanguages } from "./commands.js";
import { type Brought, readDerived } from "./derived.js";
import { casesFingerprint, codeFingerprint, rubricFingerprint, settingsFingerprint } from "./fingerprint.js";
import { specificationOfCases } from "./from-cases.js";
import { libraryFingerprint, locateLibraries } from "./libraries.js";
import { manualItemsIn } from "./manual-items.js";
import { reprice } from "./reprice.js";
import type { SettingsFile } from "./settings.js";
import type { Settings } from "./settings-schema.js";
import { withSetups } from "./setups.js";
import { solutionTexts } from "./solution-texts.js";
import { suiteCases } from "./suite.js";
import { unitTestCases } from "./unit-tests.js";
import { withholding } from "./withholding.js";

export interface LoadedAssignment extends Suite, Brought {
  fixedCases: (NamedCase & StoredCase)[];
  /** What the user called it. */
  name: string;
  /** The instructor's folder; absent for a built-in assignment as it comes. */
  folder?: string;
  /** The built-in assignment that it is or changes. */
  builtIn?: string;
  /** The folder whose name is its id, where it states none. */
  namedAfter?: string;
  /** The same before its proof changed anything. */
  asWritten?: LoadedAssignment;
  libraries: Library[];
  assets: Assets;
  /** What its files/ holds. */
  shared: Assets;
  settings: Settings;
  limits: Limits;
  /** For scoring. Diagnosis never uses the prices of assignment.yaml, so that new ones call for no new run. */
  rubric: Rubric;
  /** The items that a person marks. They are no part of `rubric`, since no run bears on them. */
  manual: Item<object>[];
  /** Changes with all that could change what a run shows. */
  fingerprint: string;
  /** Changes with all that would make two students' scores unfit to stand in one table. */
  rubricId: string;
}

export function locate(name: string): { folder?: string; builtIn?: string } {
  const ids = builtInIds();
  if (ids.includes(name)) return { builtIn: name };
  const folder = /assignment\.(yaml|ts)$/.test(name) ? dirname(name) : name;
  if (hasCode(folder) || existsSync(join(folder, "assignment.yaml"))) return { folder };
  if (existsSync(name))
    throw new UsageError(`${name} holds no assignment.yaml or assignment.ts; gridgrade init starts one.`);
  throw new UsageError(`There is no assignment called ${name}: name a folder, or one of ${ids.join(", ")}.`);
}

export async function settingsIn(folder: string | undefined): Promise<SettingsFile> {
  const file = folder && join(folder, "assignment.yaml");
  if (file && existsSync(file)) return (await import("./settings.js")).readSettings(file);
  return { settings: {}, errorAt: (_, message) => new UsageError(message) };
}

function groupOf(assignment: AnyAssignment, kase: StoredCase): string {
  try {
    const group = assignment.groupOf?.(kase) ?? Object.keys(assignment.groups)[0] ?? "";
    if (!assignment.groups[group])
      throw new Error(`it belongs to the group ${group}, which the assignment does not have`);
    return group;
  } catch (error) {
    throw new UsageError(`The case in ${kase.folder} cannot be used: ${messageOf(error)}.`);
  }
}

/** The cases in the instructor's own folder. */
async function casesIn(
  folder: string,
  file: SettingsFile,
  assets: Assets,
  shared: Assets,
  hasCode: boolean,
  generating: boolean,
): Promise<StoredCase[]> {
  const cases = readCases(join(folder, "cases"), shared, (id) => keysOfCase(file.settings, id).length === 0);
  if (hasCode) return cases;
  const called = callCases(folder, file, shared, generating);
  const all = [
    ...withSetups([...cases, ...called], file, generating),
    ...(await unitTestCases(folder, file, assets, shared)),
    ...(await suiteCases(folder, file.settings, assets, shared)),
  ];
  const twice = all.slice(cases.length).find(({ id }) => cases.some((kase) => kase.id === id));
  if (twice)
    throw file.errorAt(
      [twice.steps ? "calls" : twice.start?.suite ? "suite" : "unitTests"],
      `a folder in cases/ has the name of the test ${twice.id}`,
    );
  return withholding(all, { folder, settings: file.settings, assets, shared });
}

/** Loads a built-in assignment or an instructor's folder. Only `generate` allows expected output to be missing. */
export async function loadAssignment(name: string, options: { generating?: boolean } = {}): Promise<LoadedAssignment> {
  const { folder, builtIn: named } = locate(name);
  const file = await settingsIn(folder);
  const { settings, errorAt } = file;
  rejectUnknownLanguages(file);
  const builtIn = named ?? settings.extends;
  if (builtIn && !builtInIds().includes(builtIn))
    throw errorAt(["extends"], `expected one of ${builtInIds().join(", ")}`);
  const codeFolder = !builtIn && folder && hasCode(folder) ? folder : undefined;
  const coded = builtIn ? await importBuiltIn(builtIn) : codeFolder ? await importAssignment(codeFolder) : undefined;
  const isGiven = (key: keyof Settings): unknown =>
    key === "rubric" ? settings.rubric?.some(({ manual }) => !manual) : settings[key];
  const misplaced =
    coded && (["rubric", "compare", "solution", "cases", "suite", "unitTests", "calls", "made"] as const).find(isGiven);
  if (misplaced)
    throw errorAt([misplaced], "this assignment's code decides that; to change its weights, use points and costs");

  if (/^(\.[/\\])?(files|cases)[/\\]/.test(settings.solution ?? "")) {
    throw errorAt(["solution"], "expected a place outside files/ and cases/, which every program and student is given");
  }

  const [assets, shared] = folder ? [readAssets(folder, file), readTree(join(folder, "files"))] : [{}, {}];
  const own = folder
    ? await casesIn(folder, file, assets, shared, coded !== undefined, options.generating ?? false)
    : [];
  const inherited = builtIn ? readCases(installed("cases", builtIn)) : [];
  const stored = [...inherited.filter(({ id }) => !own.some((kase) => kase.id === id)), ...own];
  if (!coded && stored.length === 0)
    throw new UsageError(`${join(name, "cases")} holds no case: each is a folder with stdin.txt and stdout.txt.`);
  const incomplete = coded || options.generating ? undefined : stored.find(({ expected }) => expected === undefined);
  if (incomplete)
    throw new UsageError(
      `${join(incomplete.folder, expectedFile)} is missing: write it, or run gridgrade generate ${name}.`,
    );
  const unmatched =
    settings.hidden?.findIndex((pattern) => !stored.some(({ id }) => matchesPattern(id, pattern))) ?? -1;
  if (unmatched >= 0) throw errorAt(["hidden", unmatched], "expected the name of a case, but it matches none");

  const folderId =
    basename(resolve(folder ?? ""))
      .replace(/^\W+|[^\w.-]+/g, "-")
      .replace(/^-/, "") || "assignment";
  const base: Specification = coded ?? specificationOfCases(settings.id ?? folderId, file, stored);
  const {
    id = base.id,
    title = base.title,
    language = base.language,
    languages = base.languages,
    programName = base.programName,
  } = settings;
  const compilerFlags = { ...base.compilerFlags, ...settings.compilerFlags };
  const provided = providedFiles(settings, assets, shared);
  // Points choose among mistakes. Those of assignment.yaml call for no new run, so there every test weighs the same.
  const automatic = base.rubric
    .filter((item) => !item.manual)
    .map((item) => (coded ? item : { ...item, points: item.checks.length }));
  const assignment = {
    ...base,
    rubric: automatic,
    id,
    title,
    language,
    languages,
    programName,
    compilerFlags,
    commands: commandsIn(settings),
    provided,
    solutionTexts: solutionTexts(folder, settings),
  };
  const fixedCases = stored.map((kase) => ({
    ...kase,
    hidden: kase.hidden || (!kase.steps && isHidden(settings, kase.id)),
    group: coded ? groupOf(coded, kase) : storedCases,
  }));
  const libraries = folder ? locateLibraries(folder, file) : [];
  const brought = folder ? readDerived(folder) : {};
  const priced = reprice({ ...base, rubric: [...base.rubric, ...manualItemsIn(file, base.rubric)] }, file);
  const rubric = { ...priced, rubric: priced.rubric.filter((item) => !item.manual) };
  const content = [
    codeFolder ? codeFingerprint(codeFolder) : (builtIn ?? ""),
    casesFingerprint(fixedCases),
    ...Object.entries({ ...assets, ...under("files", shared) }).flat(),
  ];
  return {
    name,
    folder,
    builtIn,
    settings,
    assignment,
    fixedCases,
    reference: coded,
    namedAfter: coded || settings.id ? undefined : folder,
    ...brought,
    libraries,
    assets,
    shared,
    limits: { ...defaultLimits, ...base.limits, ...settings.limits },
    rubric,
    manual: priced.rubric.filter((item) => item.manual),
    fingerprint: hashOf([
      ...[...content, settingsFingerprint(settings), ...libraries.flatMap(libraryFingerprint)],
      // Hints depend on the inputs that are derived with the solution.
      ...[...assignment.solutionTexts, JSON.stringify(brought)],
    ]),
    rubricId: hashOf([...content, rubricFingerprint(priced, settings)]),
  };
}
