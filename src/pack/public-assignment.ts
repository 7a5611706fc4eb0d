import { Cases } from "../3-observe/cases.js";
import { folderOf, libraryPaths, wholeAssignment } from "../assignment/bundle.js";
import { keysOfCase, settingsOfCase } from "../assignment/case-settings.js";
import type { LoadedAssignment } from "../assignment/load.js";
import type { ItemSettings, Settings } from "../assignment/settings-schema.js";
import { solutionOutputs } from "../authoring/generate.js";
import type { FileSet } from "../files/write.js";
import type { Item } from "../model/assignment.js";
import type { NamedCase } from "../model/case.js";
import { UsageError } from "../model/errors.js";
import { publicSuite } from "./public-suite.js";

export interface PublicAssignment {
  files: FileSet;
  checksLeftOut: number;
}

const randomCasesPerCheck = 4;

/** What students may know of the settings: not the solution's place, the hidden cases' names or anyone's extension. */
function publicSettings(loaded: LoadedAssignment, checksLeftOut: number): Settings {
  const { assignment, settings, limits } = loaded;
  const { id, title, language, languages, programName, compilerFlags } = assignment;
  return {
    id,
    title,
    language,
    languages,
    programName,
    commands: settings.commands,
    compilerFlags,
    limits,
    libraries: libraryPaths(loaded),
    compare: settings.compare,
    provided: settings.provided,
    estimate: { checksLeftOut },
  };
}

function bannedIn(item: Item<object>): string[] {
  return item.checks.flatMap(({ source }) => (source && "bannedImports" in source ? source.bannedImports : []));
}

function packedItem(item: Item<object>, cases: string[], more: Partial<ItemSettings> = {}): ItemSettings[] {
  const bannedImports = bannedIn(item);
  const { requires = [], forbids = [], style = [] } = more;
  if ([cases, bannedImports, requires, forbids, style].every(({ length }) => length === 0)) return [];
  return [{ id: item.id, title: item.title, points: item.points, cases, bannedImports, ...more }];
}

function manualItemsOf({ manual }: LoadedAssignment): ItemSettings[] {
  return manual.map(({ id, title, points }) => ({ id, title, points, manual: true }));
}

function withoutHiddenCases(loaded: LoadedAssignment): PublicAssignment {
  const visible = loaded.fixedCases.filter(({ hidden }) => !hidden);
  if (visible.length === 0)
    throw new UsageError(
      "Every case is hidden, so students would have nothing to check against. Leave at least one visible.",
    );
  const rubric = loaded.rubric.rubric.flatMap((item) => {
    const cases = item.checks.map(({ id }) => id).filter((id) => visible.some((kase) => kase.id === id));
    const { compare, requires, forbids, within, style, allOrNothing } =
      loaded.settings.rubric?.find(({ id }) => id === item.id) ?? {};
    return packedItem(item, cases, {
      ...(cases.length > 0 && { compare }),
      requires,
      forbids,
      within,
      style,
      allOrNothing,
    });
  });
  const checksLeftOut = loaded.fixedCases.length - visible.length;
  const own = visible.flatMap(({ id, test }) =>
    test || keysOfCase(loaded.settings, id).length === 0 ? [] : [[id, settingsOfCase(loaded.settings, id)] as const],
  );
  // A visible test's start holds its file with the hidden tests cut out.
  const testFiles = Object.fromEntries(
    visible.flatMap(({ start }) =>
      start?.unitTests && !start.suite ? (start.drivers ?? []).map(({ bytes }) => [start.id, bytes]) : [],
    ),
  );
  const suite = publicSuite(loaded);
  const settings = {
    ...publicSettings(loaded, checksLeftOut),
    ...suite.settings,
    ...(own.length > 0 && { cases: Object.fromEntries(own) }),
    ...(Object.keys(testFiles).length > 0 && { unitTests: Object.keys(testFiles) }),
    rubric: [...rubric, ...manualItemsOf(loaded)],
    costs: loaded.settings.costs,
  };
  if (settings.costs && !rubric.some(({ bannedImports }) => bannedImports?.length))
    delete settings.costs["banned-import"];
  return {
    files: { ...folderOf({ ...loaded, assets: suite.assets }, settings, visible, false), ...testFiles },
    checksLeftOut,
  };
}

/** Replaces the reference by what it prints, for the visible cases and for random ones that the grading does not use. */
async function recorded(loaded: LoadedAssignment, seed: number): Promise<PublicAssignment> {
  const { assignment, fixedCases } = loaded;
  if (assignment.play || Object.values(assignment.groups).some((group) => group.explore)) {
    throw new UsageError(
      `${assignment.id} is an adaptive dialog, which cannot be recorded; --include-reference packs it with its solution.`,
    );
  }
  const draws = new Cases(loaded, seed);
  const cases: NamedCase[] = [];
  const used = new Set<NamedCase>();
  let checksLeftOut = fixedCases.filter(({ hidden }) => hidden).length;
  const rubric = loaded.rubric.rubric.flatMap((item) => {
    const start = cases.length;
    for (const check of item.checks.filter(
      ({ weight, source }) => weight !== 0 && !(source && "bannedImports" in source),
    )) {
      const groups = [...new Set(check.looks?.map(({ group }) => group))];
      const fixed = fixedCases.filter((kase) => !kase.hidden && groups.includes(kase.group) && !used.has(kase));
      const random = groups.flatMap((group) =>
        draws
          .fresh(group, 9)
          .filter((kase) => !used.has(kase))
          .slice(0, Math.ceil(randomCasesPerCheck / groups.length)),
      );
      for (const kase of [...fixed, ...random]) used.add(kase);
      cases.push(...fixed, ...random.map((kase, index) => ({ ...kase, id: `${check.id}-${index + 1}` })));
      if (fixed.length + random.length === 0) checksLeftOut += 1;
    }
    return packedItem(
      item,
      cases.slice(start).map(({ id }) => id),
    );
  });
  const outputs = await solutionOutputs(loaded, cases);
  const withOutput = cases.map((kase, index) => ({ ...kase, expected: outputs[index] }));
  const settings: Settings = {
    ...publicSettings(loaded, checksLeftOut),
    compare: "ignore-prompts",
    rubric: [...rubric, ...manualItemsOf(loaded)],
  };
  return { files: folderOf(loaded, settings, withOutput, false), checksLeftOut };
}

/** The assignment as students may have it: never a hidden case, and the reference only when asked for. */
export async function publicAssignment(
  whole: LoadedAssignment,
  seed: number,
  includeReference: boolean,
): Promise<PublicAssignment> {
  // A library elsewhere on the instructor's machine is not on the student's.
  const loaded = { ...whole, libraries: whole.libraries.filter(({ inAssignment }) => inAssignment !== undefined) };
  if (!loaded.reference) return withoutHiddenCases(loaded);
  if (!includeReference) return recorded(loaded, seed);
  const fixedCases = loaded.fixedCases.filter(({ hidden }) => !hidden);
  const checksLeftOut = loaded.fixedCases.length - fixedCases.length;
  const settings = { ...loaded.settings, hidden: undefined, late: undefined, estimate: { checksLeftOut } };
  return { files: wholeAssignment({ ...loaded, settings, fixedCases }), checksLeftOut };
}
