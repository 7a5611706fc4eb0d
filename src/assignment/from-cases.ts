import { type Comparison, readingsWithoutPrompts, sameText } from "../compare/text.js";
import { withGridChanged } from "../compare/text-grid.js";
import type { AnyAssignment, Check, Item, Look } from "../model/assignment.js";
import { printedText } from "../model/transcript.js";
import { orientationMistakes } from "./api.js";
import type { SettingsFile } from "./settings.js";
import type { Settings } from "./settings-schema.js";

export function matchesPattern(name: string, pattern: string): boolean {
  const parts = pattern.split("*").map((part) => part.replace(/[^\w]/g, "\\$&"));
  return new RegExp(`^${parts.join(".*")}$`).test(name);
}

export function comparisonOf(setting: Settings["compare"] = "default"): Comparison {
  return typeof setting === "string" ? { mode: setting } : setting;
}

function checkOf(id: string, comparison: Comparison): Check<object> {
  const output: Look = {
    group: id,
    answer: "output",
    exact: comparison.mode === "exact",
    same: (actual, expected) => sameText(String(actual), String(expected), comparison),
  };
  return { id, title: `Test ${id}`, looks: [output, { group: id, answer: "ending" }] };
}

function whitespaceRemark(ids: string[]): Check<object> {
  const same: Look["same"] = (actual, expected) =>
    actual === expected || !sameText(String(actual), String(expected), { mode: "default" });
  return {
    id: "(whitespace)",
    title: "Spaces and empty lines are as expected",
    weight: 0,
    looks: ids.map((group) => ({ group, answer: "output", same, exact: true })),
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

/** Makes an assignment whose reference prints each case's expected output. Every case is a group and a check. */
export function assignmentFromCases(id: string, { settings, errorAt }: SettingsFile, caseIds: string[]): AnyAssignment {
  const comparisons = new Map<string, Comparison>();
  const items = settings.rubric ?? [{ id: "tests", title: "Tests", points: 100, cases: ["*"] }];
  const rubric = items.map((item, index): Item<object> => {
    if (items.findIndex((other) => other.id === item.id) < index)
      throw errorAt(["rubric", index, "id"], "another item has this id");
    if (!item.cases?.length && !item.bannedImports?.length)
      throw errorAt(["rubric", index], "expected cases or bannedImports");
    const checks = (item.cases ?? []).flatMap((pattern, position) => {
      // A case belongs to the first item that names it, so a last item can take the rest with "*".
      const ids = caseIds.filter((name) => matchesPattern(name, pattern) && !comparisons.has(name));
      if (ids.length === 0) {
        throw errorAt(
          ["rubric", index, "cases", position],
          `expected a folder in cases/ that no earlier entry took, but ${pattern} matches none`,
        );
      }
      const comparison = comparisonOf(item.compare ?? settings.compare);
      for (const name of ids) comparisons.set(name, comparison);
      return ids.map((name) => checkOf(name, comparison));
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
    item: "",
    variants: (turn) => [
      { answers: (expected) => ({ ...expected, output: withGridChanged(String(expected.output), turn) }) },
    ],
  });
  return {
    id,
    title: id,
    steps: {},
    reference: async (io, _, expected = "") => io.write(expected),
    groups: Object.fromEntries(caseIds.map((name) => [name, {}])),
    read(transcript, kase) {
      const comparison = comparisons.get("id" in kase ? String(kase.id) : "");
      if (comparison?.mode !== "ignore-prompts") return { output: printedText(transcript) };
      const readings = readingsWithoutPrompts(transcript.turns);
      return { output: readings.find((reading) => sameText(reading, kase.given ?? "", comparison)) ?? readings[2] };
    },
    rubric,
    mistakes: flips.map((mistake) => ({ ...mistake, sometimes: true })),
  };
}
