// The cases in an assignment's files of calls.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type CallTest, hasCalls, namesCalledIn, readCalls } from "../calls/doctest.js";
import { needs, needsOf, resultsIn, wantedIn } from "../calls/surface.js";
import { isInside } from "../files/paths.js";
import { isFolder } from "../files/read.js";
import { textOfFile } from "../files/text.js";
import { languages, nameOf } from "../languages/index.js";
import type { Statement, Step, Surface } from "../model/calls.js";
import { isHiddenName, type NamedCase } from "../model/case.js";
import { UsageError } from "../model/errors.js";
import { languageIds } from "../model/language.js";
import { type Assets, tidyPath } from "./assets.js";
import { dataOf, type StoredCase } from "./case-files.js";
import { comparisonOf, isHidden, settingsOfCase } from "./case-settings.js";
import type { SettingsFile } from "./settings.js";

/** The function or class that a test is about. */
export function subjectOf(steps: Statement[]): string {
  return steps.flatMap(namesCalledIn)[0] ?? "call";
}

/** What a case holds of its steps. */
export function withSteps(steps: Step[]): Pick<NamedCase, "steps" | "input" | "expected"> {
  return { steps, input: steps.map(({ source }) => source), expected: steps.map(({ answer }) => answer).join("") };
}

/** For each language that cannot express some tests: the first such test, and what it lacks for that. */
export function refusalsOf<Test extends { steps: Step[] }>(
  tests: Test[],
): Map<string, { test: Test; step: Step; why: string }> {
  const results = resultsIn(tests.map(({ steps }) => steps));
  const found: ReturnType<typeof refusalsOf<Test>> = new Map();
  for (const test of tests) {
    for (const step of test.steps) {
      const needed = needsOf(step, results);
      for (const id of languageIds.filter((each) => !found.has(each))) {
        const lacked = needed.find((need) => languages[id].calls.lacks.includes(need));
        if (lacked) found.set(id, { test, step, why: `a test has ${needs[lacked]}` });
      }
    }
  }
  return found;
}

export function surfaceOf(tests: { steps: Step[] }[]): Surface {
  const refusals = [...refusalsOf(tests)].map(([id, { why }]) => [id, why]);
  return { wanted: wantedIn(tests.map(({ steps }) => steps)), refusals: Object.fromEntries(refusals) };
}

/** The tests in some files, each with its id. `path` is a file's place in the assignment, and `file` what an error calls it. */
export function namedTests(
  files: { path: string; file: string; text: string }[],
): (CallTest & { id: string; file: string; isSecret: boolean })[] {
  const [counts, ids] = [new Map<string, number>(), new Set<string>()];
  return files.flatMap(({ path, file, text }) =>
    readCalls(text, file).map((test) => {
      const [{ name, steps, line }, isSecret] = [test, isHiddenName(path)];
      const stem = `${subjectOf(steps)}${isSecret ? "-hidden" : ""}`;
      counts.set(stem, (counts.get(stem) ?? 0) + 1);
      const id =
        name === undefined ? `${stem}-${counts.get(stem)}` : isSecret && !isHiddenName(name) ? `${name}-hidden` : name;
      if (ids.has(id)) throw new UsageError(`${file}:${line}: another test is called ${id} too. Rename one of them.`);
      if (!/^[\p{L}\w][\p{L}\w.-]*$/u.test(id))
        throw new UsageError(`${file}:${line}: a test's name may have only letters, digits, dots and dashes.`);
      ids.add(id);
      return { ...test, id, file, isSecret };
    }),
  );
}

function filesOfCalls(folder: string, { settings, errorAt }: SettingsFile): Parameters<typeof namedTests>[0] {
  return [settings.calls ?? []]
    .flat()
    .map(tidyPath)
    .map((path) => {
      const file = join(folder, path);
      const isGiven = ["files", "cases", ...(settings.provided ?? [])].some((place) => isInside(path, tidyPath(place)));
      if (isGiven || /^(\.\.|\/)|:/.test(path))
        throw errorAt(
          ["calls"],
          "expected a file in the assignment's folder, outside cases/, files/ and the provided code, which programs can read",
        );
      if (!existsSync(file) || isFolder(file)) throw errorAt(["calls"], `there is no file at ${file}`);
      const text = textOfFile(readFileSync(file));
      if (!hasCalls(text)) throw errorAt(["calls"], `expected lines that start with >>> in ${file}`);
      return { path, file, text };
    });
}

/** One case for each test. Only `generate` allows the answers to be missing. */
export function callCases(
  folder: string,
  settingsFile: SettingsFile,
  shared: Assets,
  generating: boolean,
): StoredCase[] {
  const { settings, errorAt } = settingsFile;
  const tests = namedTests(filesOfCalls(folder, settingsFile));
  if (tests.length === 0) return [];
  if (!generating && tests.every(({ steps }) => steps.every(({ answer }) => answer === "")))
    throw errorAt(["calls"], "no call has its answer under it: write those, or run gridgrade generate");
  for (const [id, { test, why }] of refusalsOf(tests)) {
    if (settings.languages?.includes(id) || settings.language === id)
      throw new UsageError(
        `${test.file}:${test.line}: ${nameOf(id)} cannot express this, since ${why}. Change the test, or take ${id} out of languages in assignment.yaml.`,
      );
  }
  const start = { id: "calls", calls: surfaceOf(tests) };
  return tests.map(({ id, steps, file, line, isSecret }) => {
    const { title, ...others } = settingsOfCase(settings, id);
    const comparison = comparisonOf(settings, id);
    const misplaced =
      Object.keys(others).find((key) => key !== "compare") ?? (comparison.mode === "checker" && "checker");
    if (misplaced)
      throw new UsageError(
        `${file}:${line}: assignment.yaml gives the test ${id} a ${misplaced}, which a call cannot have. Take that out.`,
      );
    // A function may well be called secret_word, and its tests are not hidden for that.
    const hidden = isSecret || isHidden(settings, id, subjectOf(steps));
    return { id, folder: file, hidden, title, comparison, start, ...withSteps(steps), ...dataOf(shared) };
  });
}
