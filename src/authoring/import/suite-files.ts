// Tells a suite's own files from the program, and from all else that a course's repository holds.
import { posix } from "node:path";
import { isNamedAsAnswer, isNamedAsSolution } from "../../assignment/answers.js";
import { commandFile } from "../../assignment/suite-listing.js";
import { isFrameworkSetting, isInTestFolder, mayReach } from "../../assignment/visible-suite.js";
import { isTestHelper, usedBy } from "../../assignment/withholding.js";
import { isCompiled } from "../../files/compiled.js";
import { textOfFile } from "../../files/text.js";
import { frameworkFile } from "../../languages/c/test-runner.js";
import { headerLanguagesOf, isSource, languageOf } from "../../languages/index.js";
import { isHiddenName } from "../../model/case.js";
import type { TestFile } from "../suite/ask.js";
import { testFilesAmong } from "../suite/test-files.js";
import { type Files, isNamedAsTest, type LeftOut, rawFiles, subset } from "./found.js";

export interface SuiteFiles {
  testFiles: TestFile[];
  files: Files;
  /** The data that its tests name. */
  used: string[];
  /** The code that it keeps besides its tests, though nothing shows that to be no part of the program. */
  unproven: string[];
  /** The solution, less any of the suite's files that lie in it. */
  solution: Files;
  /** The paths of the program's files, wherever they were seen. */
  program: string[];
  leftOut: LeftOut[];
}

/** What tools make, and the frameworks' own sources, for which the installed ones stand. */
const notTheSuites =
  /(^|\/)(\.(github|idea|vscode|devcontainer|gradle|mvn|venv|pytest_cache)|venv|target|cmake-build-\w+|CMakeFiles|coverage|googletest[\w.-]*|gtest|gmock|Catch2[\w.-]*|gradescope_utils|gradle)\//;
const document =
  /(^|\/)(readme|licen[cs]e)[^/]*$|\.(md|pdf|docx?|pptx?|png|jpe?g|gif|svg|zip|iml|ipynb)$|(^|\/)(\.(?!babelrc|swcrc|pytest|mocharc)[^/]*|(package-lock\.json|yarn\.lock))$/i;
const helperName =
  /(^|\/)[^/]*(helper|fixture|setupTests|jest\.setup|vitest\.setup)[^/]*$|(^|\/)\.?[\w-]+\.config\.\w+$/i;

export interface Programs {
  solution: Files;
  starter: Files;
  /** Whether a file could be part of a program. */
  isCode(path: string): boolean;
}

/** A repository may hold one exercise in several languages, of which the solution says which is meant. */
function byLanguage(files: TestFile[], solution: Files): [meant: TestFile[], others: string[]] {
  const spoken = Object.keys(solution).flatMap((path) => [languageOf(path), ...headerLanguagesOf(path)]);
  const isMeant = ({ path }: TestFile): boolean => spoken.includes(languageOf(path));
  return files.some(isMeant)
    ? [files.filter(isMeant), files.flatMap((file) => (isMeant(file) ? [] : file.path))]
    : [files, []];
}

/** stack.py is what test_stack.py tests, wherever it lies. */
function isUnderTest(path: string, testFiles: TestFile[]): boolean {
  const subjectOf = (file: string): string =>
    posix
      .parse(file)
      .name.replace(/^tests?[_-]?|[._-]?(tests?|spec)$/i, "")
      .toLowerCase();
  return (
    !isNamedAsTest(path) &&
    testFiles.every((file) => file.path !== path) &&
    testFiles.some((file) => subjectOf(file.path) === posix.parse(path).name.toLowerCase())
  );
}

/** Undefined if the folder has no unit tests. With `hasCommand`, the command says what the tests are. */
export function suiteFilesIn(folder: Files, programs: Programs, hasCommand: boolean): SuiteFiles | undefined {
  const { isCode } = programs;
  const all = subset(folder, (path) => !notTheSuites.test(path) || frameworkFile.test(path));
  const isIn = (files: Files, bytes: Buffer): boolean => Object.values(files).some((each) => each.equals(bytes));
  const isTestLike = (path: string): boolean => isNamedAsTest(path) || isInTestFolder(path);
  const candidates = subset(
    all,
    (path, bytes) => isTestLike(path) || isFrameworkSetting(path) || !isIn(programs.solution, bytes),
  );
  const [found, foreign] = byLanguage(testFilesAmong(rawFiles(candidates)), programs.solution);
  if (found.length === 0 && !hasCommand) return undefined;
  const isTestFile = (path: string): boolean => found.some((file) => file.path === path);
  const isHelper = (path: string): boolean =>
    isTestFile(path) ||
    // Gradescope's runner says whether the tests are hidden.
    (isCode(path) && all[path]?.includes("JSONTestRunner(")) ||
    isTestHelper(path) ||
    isInTestFolder(path) ||
    isFrameworkSetting(path) ||
    helperName.test(path) ||
    /(^|\/)(run_?)?tests?[^/]*$|[a-z]Tests?\.java$|[._-](tests?|spec)\.\w+$|\.t$/.test(path);

  // The solution may be the whole repository, or one file of it that has a helper's name.
  const holdsTests = (files: Files): boolean =>
    Object.entries(all).some(
      ([path, bytes]) => (isTestFile(path) || (hasCommand && isHelper(path))) && isIn(files, bytes),
    );
  const own = (files: Files): Files =>
    holdsTests(files) ? subset(files, (path) => !isHelper(path) && !notTheSuites.test(path)) : files;
  const [solution, starter] = [own(programs.solution), own(programs.starter)];
  const known = Object.keys(solution).length > 0 ? solution : starter;
  const keyOf = (path: string): string => posix.basename(path).replace(/\.[cm]?[jt]s$/, "");
  const isProgram = (path: string): boolean =>
    isCode(path) &&
    !isTestFile(path) &&
    !path.endsWith("__init__.py") &&
    Object.keys(known).some((each) => keyOf(each) === keyOf(path));

  const rest = subset(all, (path) => !isProgram(path));
  const roots = Object.entries(rest).filter(
    ([path]) => (isCode(path) && isHelper(path)) || path.endsWith("package.json"),
  );
  const isFramework = (path: string): boolean => frameworkFile.test(path);
  const usedFrom = (texts: Buffer[]): Set<string> =>
    usedBy(
      texts.map((bytes) => textOfFile(bytes)),
      Object.entries(rest).map(([path, bytes]) => [
        path,
        isFramework(path) || document.test(path) ? Buffer.of() : bytes,
      ]),
    );
  const byTests = usedFrom(
    roots.flatMap(([path, bytes]) => (isFramework(path) || path.endsWith(".json") ? [] : bytes)),
  );
  const testText = found.map(({ path }) => textOfFile(all[path] ?? Buffer.of())).join("\n");
  for (const path of Object.keys(rest)) if (!isCode(path) && mayReach(testText, path)) byTests.add(path);
  const used = new Set([...byTests, ...usedFrom(Object.values(known))]);
  const whyLeftOut = (path: string, bytes: Buffer): string | undefined => {
    if (path.endsWith(".jar") && !isNamedAsAnswer(path) && !/(^|\/)(build|out|bin|dist)\//.test(path)) return undefined;
    if (foreign.includes(path)) return "its tests are for a language in which your solution has nothing";
    if (isCompiled(path, bytes)) return "it is compiled code, and may be your solution";
    if (!isCode(path) || isFrameworkSetting(path)) {
      if (used.has(path) || isFrameworkSetting(path)) return undefined;
      if (document.test(path)) return "no test uses it";
      const mayBeSecret = (isNamedAsAnswer(path) || isHiddenName(path)) && !isInTestFolder(path) && !hasCommand;
      return mayBeSecret ? "it may be an answer or a solution, and no test names it" : undefined;
    }
    if (isHelper(path) && !(Object.keys(known).length === 0 && isUnderTest(path, found))) return undefined;
    // Without a solution to tell them apart, a file that the tests use is more likely the program than a part of them.
    if (Object.keys(known).length === 0)
      return "it may be the program. If students are given it, name it with --provide, or give a --solution";
    // A command may use any file, as through a Makefile.
    return (used.has(path) || (hasCommand && !isNamedAsSolution(path) && !isIn(solution, bytes))) &&
      !path.endsWith("__init__.py")
      ? undefined
      : "neither the tests nor your solution use it";
  };
  const leftOut = Object.entries(rest).flatMap(([path, bytes]) => {
    const reason = whyLeftOut(path, bytes);
    return reason ? { path, reason, isClutter: document.test(path) || isCompiled(path, bytes) } : [];
  });
  const files = subset(rest, (path) => !leftOut.some((each) => each.path === path));
  const unknown = Object.keys(known).length === 0 ? leftOut.map(({ path }) => path).filter(isSource) : [];
  const isAskedFor = (path: string): boolean => byTests.has(path);
  const folders = Object.keys(folder).flatMap((path) =>
    path in all
      ? []
      : path.slice(0, (notTheSuites.exec(path)?.index ?? 0) + (notTheSuites.exec(path)?.[0].length ?? 0)),
  );
  return {
    testFiles: hasCommand ? [{ path: commandFile, framework: "command" }] : found,
    files,
    used: [...byTests],
    unproven:
      Object.keys(known).length > 0
        ? []
        : Object.keys(files).filter(
            (path) => isCode(path) && byTests.has(path) && !isTestFile(path) && !isFrameworkSetting(path),
          ),
    solution,
    program: [
      ...Object.keys(all).filter(isProgram),
      ...unknown.filter(isAskedFor),
      ...Object.keys(known).filter(
        (path) => !Object.keys(all).some((each) => isProgram(each) && keyOf(each) === keyOf(path)),
      ),
    ],
    leftOut: [
      ...leftOut,
      ...[...new Set(folders)]
        .filter((path) => path !== ".github/")
        .map((path) => ({ path, reason: "it belongs to a tool" })),
    ],
  };
}
