// What of a suite the runs that students see, and their packs, may hold.
import { posix } from "node:path";
import { textOfFile } from "../files/text.js";
import { descriptorOf, isSource, languages } from "../languages/index.js";
import { isHiddenName } from "../model/case.js";
import type { Span } from "../model/start.js";
import type { RawFile } from "../model/submission.js";
import { asPattern, names } from "./answers.js";
import { matchesPattern } from "./case-settings.js";
import { ownersOf, withoutTests, withoutUnusedImports, withoutWhatIsUnused, wordsIn } from "./cutting.js";
import type { SuiteTest } from "./suite.js";
import { isTestHelper, usedBy } from "./withholding.js";

const snapshot = /^exports\[`((?:\\.|[^`\\])*)`\] = `(?:\\[\s\S]|[^`\\])*`;$/gm;

export const isInTestFolder = (path: string): boolean =>
  /(^|\/)(_*(tests?|specs?|checks?)_*|[\w-]+[_-]tests?|tests?[_-]\w+)\//i.test(path);

export const isFrameworkSetting = (path: string): boolean =>
  Object.values(languages).some(({ suites }) => suites?.settings.test(path));

/** Whether a text names one of a file's folders, and goes on to make up the rest of the path. */
export function mayReach(text: string, path: string): boolean {
  const folders = path.split("/").slice(0, -1);
  return folders.some((name) =>
    new RegExp(`["'\`/]${asPattern(name)}(/[\\w-]*[{%$*]|/?["'\`]|/[\\w-]*["'\`] *\\+)`).test(text),
  );
}

/** Whether a text has a pattern such as "late*.json" that fits a file's name. */
function globs(text: string, path: string): boolean {
  const patterns = text.match(/(?<=["'`/])[\w.*-]*\*[\w.*-]*(?=["'`])/g) ?? [];
  return patterns.some((pattern) => matchesPattern(posix.basename(path), pattern));
}

/** Tests that share their source are hidden together. One whose source is not known hides all of its file. */
export function withHidden(tests: SuiteTest[], isSecret: (test: SuiteTest) => boolean): SuiteTest[] {
  const secret = tests.filter(isSecret);
  const placeOf = (test: SuiteTest): string => `${test.in} ${test.span?.start}`;
  const places = new Set(secret.filter(({ span }) => span).map(placeOf));
  const files = new Set(secret.flatMap((test) => (test.span ? [] : [test.path, test.in ?? test.path])));
  const isWithThem = (test: SuiteTest): boolean =>
    places.has(placeOf(test)) || files.has(test.path) || files.has(test.in ?? "");
  const all = tests.map((test) => ({ ...test, hidden: isWithThem(test) }));
  return tests.filter(isWithThem).length > secret.length ? withHidden(all, ({ hidden }) => hidden === true) : all;
}

function imports(text: string, path: string): boolean {
  const name = asPattern(posix.parse(path).name);
  return new RegExp(`\\b(import|from|require|include|extends|implements)\\b.*\\b${name}\\b|\\b${name}\\.\\w`).test(
    text,
  );
}

/** The texts of the sources that define or run tests, less the hidden tests. Those with nothing visible left are empty. */
async function cutTestFiles(texts: Map<string, string>, tests: SuiteTest[]): Promise<Map<string, string>> {
  const visible = tests.filter(({ hidden }) => !hidden);
  const visiblePaths = [...new Set(visible.map(({ path }) => path))];
  const cut = new Map<string, string>();
  for (const path of new Set(tests.flatMap((test) => [test.path, test.in ?? test.path]))) {
    const text = texts.get(path) ?? "";
    const spans = (hidden: boolean): Span[] =>
      tests.flatMap((test) => (test.in === path && test.hidden === hidden && test.span) || []);
    const users = visiblePaths.filter((user) => user !== path && imports(texts.get(user) ?? "", path));
    const isNeeded = visible.some((test) => test.path === path || test.in === path) || users.length > 0;
    const isUncuttable = tests.some((test) => test.hidden && !test.span && test.path === path);
    const owners = [
      ...visible.flatMap(ownersOf),
      ...users.flatMap((user) => texts.get(user)?.match(/\b[A-Z]\w*[a-z]\w*/g) ?? []),
    ];
    const rest = isNeeded && !isUncuttable ? await withoutTests({ path, text }, spans(true), spans(false), owners) : "";
    cut.set(path, await withoutUnusedImports({ path, text: rest }, text));
  }
  return cut;
}

/** `programs` are the texts of the solution, whose needs are those of every student's program. */
export async function visibleFiles(files: RawFile[], tests: SuiteTest[], programs: string[]): Promise<RawFile[]> {
  if (!tests.some(({ hidden }) => hidden)) return files;
  const whole = new Map(
    files.flatMap(({ path, bytes }) => (descriptorOf(path).suites ? [[path, textOfFile(bytes)]] : [])),
  );
  const texts = await cutTestFiles(whole, tests);
  const [before, after] = [[...texts.keys()].map((path) => whole.get(path) ?? ""), [...texts.values(), ...programs]];
  const helpers = [...whole].filter(([path]) => !texts.has(path) && (isTestHelper(path) || isInTestFolder(path)));
  const isLoaded = (path: string): boolean => isFrameworkSetting(path) || path.endsWith("__init__.py");
  for (const [path, text] of helpers) {
    const others = helpers.flatMap(([other, each]) =>
      other !== path && wordsIn(each).includes(posix.parse(path).name) ? each : [],
    );
    const rest = await withoutWhatIsUnused({ path, text }, before.join("\n"), [...after, ...others].join("\n"));
    texts.set(path, await withoutUnusedImports({ path, text: rest }, text));
  }
  const titles = tests.flatMap(({ hidden, title }) => (hidden ? [] : title.replaceAll(" > ", " ")));
  const isVisible = (key: string): boolean => titles.includes(key.replaceAll(" > ", " ").replace(/(: .*)? \d+$/, ""));
  const cut = files.flatMap(({ path, bytes }): [string, Buffer][] => {
    const text = path.endsWith(".snap")
      ? String(bytes).replace(snapshot, (entry, key) => (isVisible(key) ? entry : ""))
      : texts.get(path);
    return text === "" && bytes.length > 0 ? [] : [[path, text === undefined ? bytes : Buffer.from(text)]];
  });
  const loadedIn = (all: [string, Buffer][]): string[] =>
    all.flatMap(([path, bytes]) => (isLoaded(path) && isSource(path) ? String(bytes) : []));
  const uncut = files.map(({ path, bytes }): [string, Buffer] => [path, bytes]);
  const [usedBefore, usedAfter] = [
    usedBy([...before, ...loadedIn(uncut)], uncut),
    usedBy([...after, ...loadedIn(cut)], cut),
  ];
  const [allTests, visibleTests] = [before.join("\n"), after.join("\n")];
  const isInHiddenFolder = (path: string): boolean => mayReach(allTests, path) && !mayReach(visibleTests, path);
  const listsAll = /\b(listdir|scandir|iterdir|walk|listFiles|Files\.list|readdir\w*)\b/.test(visibleTests);
  const isGlobbedInSecret = (path: string): boolean =>
    (globs(allTests, path) || names(allTests, path)) &&
    !isSource(path) &&
    /glob/i.test(visibleTests) &&
    !listsAll &&
    !globs(visibleTests, path) &&
    !names(visibleTests, path);
  const isKept = (path: string): boolean =>
    isLoaded(path) ||
    (usedAfter.has(path) && !isGlobbedInSecret(path)) ||
    tests.some((test) => test.path === path) ||
    !(usedBefore.has(path) || isHiddenName(path) || isInHiddenFolder(path));
  return cut.filter(([path]) => isKept(path)).map(([path, bytes]) => ({ path, bytes }));
}
