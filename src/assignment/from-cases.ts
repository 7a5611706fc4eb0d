import { readingsWithoutPrompts, withoutPrompts } from "../compare/prompts.js";
import { sameText } from "../compare/text.js";
import { withGridChanged } from "../compare/text-grid.js";
import { type Check, firstItemThatShowsIt, type Item, type Look, type Specification } from "../model/assignment.js";
import type { Comparison, NamedCase } from "../model/case.js";
import { printedText, type Transcript } from "../model/transcript.js";
import { orientationMistakes } from "./api.js";
import type { SettingsFile } from "./settings.js";
import type { Settings } from "./settings-schema.js";

/** The one group of an assignment without code. */
export const storedCases = "cases";

export function matchesPattern(name: string, pattern: string): boolean {
  const parts = pattern.split("*").map((part) => part.replace(/[^\w]/g, "\\$&"));
  return new RegExp(`^${parts.join(".*")}$`).test(name);
}

/** A case belongs to the first item that names it, so a last item can take the rest with "*". */
export function itemOfCase({ rubric }: Settings, id: string): NonNullable<Settings["rubric"]>[number] | undefined {
  return rubric?.find(({ cases }) => cases?.some((pattern) => matchesPattern(id, pattern)));
}

export function comparisonOf(settings: Settings, id: string): Comparison {
  const setting = itemOfCase(settings, id)?.compare ?? settings.compare ?? "default";
  return typeof setting === "string" ? { mode: setting } : setting;
}

function checkOf(id: string, comparison: Comparison): Check<object> {
  const output: Look = {
    group: storedCases,
    case: id,
    answer: "output",
    exact: comparison.mode === "exact",
    same: (actual, expected) => sameText(String(actual), String(expected), comparison),
  };
  return { id, title: `Test ${id}`, looks: [output, { group: storedCases, case: id, answer: "ending" }] };
}

function whitespaceRemark(ids: string[]): Check<object> {
  const same: Look["same"] = (actual, expected) =>
    actual === expected || !sameText(String(actual), String(expected), { mode: "default" });
  return {
    id: "(whitespace)",
    title: "Spaces and empty lines are as expected",
    weight: 0,
    looks: ids.map((id) => ({ group: storedCases, case: id, answer: "output", same, exact: true })),
    finding: {
      id: "whitespace",
      message:
        "Only spaces or empty lines differ from the expected output. That costs nothing here, but a stricter grader would mind.",
    },
  };
}

function importsCheck(item: string, bannedImports: string[]): Check<object> {
  const list = bannedImports.join(", ");
  const finding = {
    id: "banned-import",
    message: `This assignment does not allow ${list}. Remove the import, and write that part yourself.`,
  };
  return { id: `${item}-imports`, title: `Does not import ${list}`, source: { bannedImports }, finding };
}

/** The output of a run, less its prompts where those do not count: in the reading that is right, if one is. */
function outputOf(transcript: Transcript, { expected = "" }: NamedCase, comparison?: Comparison): string {
  if (comparison?.mode !== "ignore-prompts") return printedText(transcript);
  for (const reading of readingsWithoutPrompts(transcript)) if (sameText(reading, expected, comparison)) return reading;
  return withoutPrompts(transcript);
}

/** The specification of an assignment without code: one check for each case, against that case's stored output. */
export function specificationOfCases(
  id: string,
  { settings, errorAt }: SettingsFile,
  caseIds: string[],
): Specification {
  const comparisons = new Map<string, Comparison>();
  const items = settings.rubric ?? [{ id: "tests", title: "Tests", points: 100, cases: ["*"] }];
  const rubric = items.map((item, index): Item<object> => {
    if (items.findIndex((other) => other.id === item.id) < index)
      throw errorAt(["rubric", index, "id"], "another item has this id");
    if (!item.cases?.length && !item.bannedImports?.length)
      throw errorAt(["rubric", index], "expected cases or bannedImports");
    const checks = (item.cases ?? []).flatMap((pattern, position) => {
      const ids = caseIds.filter((name) => matchesPattern(name, pattern) && !comparisons.has(name));
      if (ids.length === 0) {
        throw errorAt(
          ["rubric", index, "cases", position],
          `expected a folder in cases/ that no earlier entry took, but ${pattern} matches none`,
        );
      }
      return ids.map((name) => {
        const comparison = comparisonOf(settings, name);
        comparisons.set(name, comparison);
        return checkOf(name, comparison);
      });
    });
    // Keeping the rules earns nothing until the program does something.
    const rules = item.bannedImports?.length
      ? [{ ...importsCheck(item.id, item.bannedImports), needsAny: caseIds }]
      : [];
    return { id: item.id, title: item.title ?? item.id, points: item.points, checks: [...checks, ...rules] };
  });
  const unused = caseIds.filter((name) => !comparisons.has(name));
  if (unused.length > 0)
    throw errorAt(["rubric"], `expected every case in some item, but none has ${unused.slice(0, 5).join(", ")}`);
  const lenient = caseIds.filter((name) => comparisons.get(name)?.mode === "default");
  if (lenient.length > 0) rubric[0]?.checks.push(whitespaceRemark(lenient));

  const flips = orientationMistakes<object>({
    item: firstItemThatShowsIt,
    variants: (turn) => [
      { answers: (expected) => ({ ...expected, output: withGridChanged(String(expected.output), turn) }) },
    ],
  });
  return {
    id,
    title: id,
    groups: { [storedCases]: {} },
    read: (transcript, kase) => ({ output: outputOf(transcript, kase, comparisons.get(kase.id)) }),
    readsTurns: (kase) => comparisons.get(kase.id)?.mode === "ignore-prompts",
    rubric,
    mistakes: flips.map((mistake) => ({ ...mistake, sometimes: true })),
  };
}
