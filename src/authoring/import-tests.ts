import { posix } from "node:path";
import { stringify } from "yaml";
import { expectedFile, inputFile } from "../assignment/case-files.js";
import type { Settings } from "../assignment/settings-schema.js";
import { byName, under } from "../files/read.js";
import type { FileSet } from "../files/write.js";
import { isSource } from "../languages/index.js";
import { isHiddenName } from "../model/case.js";
import { UsageError } from "../model/errors.js";
import { share, toPoints } from "../model/points.js";
import { isKattisPackage, kattisComparison, kattisExamples, kattisSettings, takesArguments } from "./kattis.js";
import { labelsFile } from "./labels.js";

type Files = Record<string, Buffer>;

interface Test {
  id: string;
  /** Its path without the extension. */
  stem: string;
  input: string;
  output: string;
}

export interface Imported {
  files: FileSet;
  tests: string[];
  hidden: string[];
  dataFiles: string[];
  notImported: { path: string; reason: string }[];
}

const inputName = /\.(in|stdin)$/i;
const outputName = /\.(out|ans)$/i;
const notData =
  /(^|\/)(readme|licen[cs]e|makefile|\.)[^/]*$|\.(md|pdf|docx?|html?|ya?ml|sh|bat|zip|class|exe|desc|hint|png|jpe?g)$/i;

/** Data files reach students in a self-check, so one that no test names is left out if it may be an answer. */
const mayGiveAway = /sol(ution|n|\b)|answer|expect|output|\bkey\b|\.(bak|orig|old)$|~$/i;

function findTests(paths: string[]): Test[] {
  const outputs = new Map(
    paths
      .filter((path) => outputName.test(path))
      .reverse()
      .map((path) => [path.replace(outputName, ""), path]),
  );
  // Where a test has both, .stdin is what is typed, and .in is a file that it may name.
  const inputs = new Map(
    paths.filter((path) => inputName.test(path)).map((path) => [path.replace(inputName, ""), path]),
  );
  const stems = [...inputs.keys()].filter((stem) => outputs.has(stem));
  // A test keeps its own name, unless tests in two folders share it.
  const isUnique = new Set(stems.map((stem) => posix.basename(stem).toLowerCase())).size === stems.length;
  const idOf = (stem: string): string =>
    isUnique ? posix.basename(stem) : stem.replace(/^data\//, "").replaceAll("/", "-");
  return stems.map((stem) => ({
    id: idOf(stem),
    stem,
    input: inputs.get(stem) ?? "",
    output: outputs.get(stem) ?? "",
  }));
}

/** The data files that a test's input names, directly or through another, under the names that it uses. */
function dataNamedBy(test: Test, files: Files, candidates: string[]): Map<string, string> {
  const named = new Map<string, string>();
  const texts = [String(files[test.input])];
  const folder = posix.dirname(test.stem);
  for (const text of candidates.length > 0 ? texts : []) {
    for (const word of new Set([...text.split(/[\s"',;]+/), ...text.split(/\s*\n\s*/)])) {
      const name = posix.normalize(word.trim() || ".");
      const places = [
        posix.join(folder, name),
        name,
        ...(name.includes(".") ? [posix.join(folder, posix.basename(name))] : []),
      ];
      const found =
        places.find((place) => candidates.includes(place)) ??
        candidates.find((path) => name.includes(".") && path.endsWith(`/${name}`));
      if (!found || named.has(name) || /^(\.\.|\/)/.test(name)) continue;
      named.set(name, found);
      texts.push(String(files[found]));
    }
  }
  return named;
}

/** One item, or one for each way of comparing, with points in proportion to the tests. */
function rubricOf(tests: Test[], compareOf: (test: Test) => Settings["compare"]): Pick<Settings, "compare" | "rubric"> {
  const groups = new Map<string, Test[]>();
  for (const test of tests) {
    const key = JSON.stringify(compareOf(test));
    const group = groups.get(key) ?? [];
    group.push(test);
    groups.set(key, group);
  }
  const lists = [...groups.values()];
  const compare = (list: Test[]): Settings["compare"] => list[0] && compareOf(list[0]);
  if (lists.length === 1)
    return { compare: compare(tests), rubric: [{ id: "tests", title: "Tests", points: 100, cases: ["*"] }] };
  const points = share(
    10_000,
    lists.map((list) => list.length),
  ).map(toPoints);
  return {
    rubric: lists.map((list, at) => ({
      id: `tests-${at + 1}`,
      points: points[at] ?? 0,
      compare: compare(list),
      cases: list.map(({ id }) => id),
    })),
  };
}

/** Turns a folder of existing tests into the files of an assignment. */
export function importTests(files: Files, source: string, inputAs: "stdin" | "file-name"): Imported {
  const isKattis = isKattisPackage(files);
  const paths = Object.keys(files)
    .filter((path) => !isKattis || /^data\/(sample|secret)\//.test(path))
    .sort(byName);
  const found = findTests(paths.filter((path) => !/\.files\//.test(path)));
  const tests = found.filter(({ stem }) => !isKattis || !takesArguments(files, stem));
  if (tests.length === 0)
    throw new UsageError(`${source} holds no tests: expected NAME.in or NAME.stdin beside NAME.out or NAME.ans.`);

  const paired = new Set(found.flatMap(({ input, output }) => [input, output]));
  const rest = paths.filter((path) => !paired.has(path));
  const nameable = isKattis ? [] : rest.filter((path) => !/\.files\//.test(path));
  const result: FileSet = {};
  const used = new Set<string>();
  for (const test of tests) {
    const data = dataNamedBy(test, files, nameable);
    for (const path of rest)
      if (path.startsWith(`${test.stem}.files/`)) data.set(path.slice(test.stem.length + ".files/".length), path);
    if (inputAs === "file-name") data.set(posix.basename(test.input), test.input);
    const clash = [inputFile, expectedFile].find((name) => data.has(name));
    if (clash)
      throw new UsageError(
        `The test ${test.id} reads a file called ${clash}, a name that a case folder keeps for itself; rename it.`,
      );
    const typed = inputAs === "file-name" ? `${posix.basename(test.input)}\n` : files[test.input];
    const content = {
      ...Object.fromEntries([...data].map(([name, path]) => [name, files[path]])),
      [inputFile]: typed,
      [expectedFile]: files[test.output],
    };
    Object.assign(result, under(`cases/${test.id}`, content));
    for (const path of data.values()) used.add(path);
  }

  const notImported = found
    .filter((test) => !tests.includes(test))
    .map(({ input }) => ({ path: input, reason: "it needs command-line arguments" }));
  for (const path of rest.filter((each) => !used.has(each))) {
    if (inputName.test(path)) notImported.push({ path, reason: "it has no .out or .ans beside it" });
    else if (outputName.test(path)) notImported.push({ path, reason: "it has no .in or .stdin beside it" });
    else if (isKattis && /\.ya?ml$/.test(path)) continue;
    else if (isKattis || isSource(path) || notData.test(path))
      notImported.push({ path, reason: "it is neither a test nor a data file" });
    else if (mayGiveAway.test(path))
      notImported.push({ path, reason: "it may be an answer or a solution; if programs read it, put it in files/" });
    else if (isHiddenName(path))
      notImported.push({ path, reason: "its name says hidden and no test names it; put it in the case that reads it" });
    else {
      // No input names it, so programs may open it by a fixed name.
      result[`files/${path}`] = files[path] ?? "";
      used.add(path);
    }
  }

  const hidden = tests.filter(({ stem }) => isHiddenName(stem)).map(({ id }) => id);
  const comparisons = rubricOf(tests, ({ stem }) => (isKattis ? kattisComparison(files, stem) : "default"));
  const settings = {
    format: 1,
    ...(isKattis && kattisSettings(files)),
    ...comparisons,
    ...(hidden.length > 0 && { hidden }),
  };
  result["assignment.yaml"] = stringify(settings);
  const examples = isKattis ? kattisExamples(files, isSource) : { files: {}, labels: {} };
  if (Object.keys(examples.labels).length > 0) {
    const labels = `${JSON.stringify({ format: 1, submissions: examples.labels }, undefined, 2)}\n`;
    Object.assign(result, under("submissions", { ...examples.files, [labelsFile]: labels }));
  }
  return {
    files: result,
    tests: tests.map(({ id }) => id),
    hidden,
    dataFiles: [...used].filter((path) => !paired.has(path)),
    notImported,
  };
}
