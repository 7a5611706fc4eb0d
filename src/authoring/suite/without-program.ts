// Lets a framework list a file's tests where there is no solution to load them with.
import { posix } from "node:path";
import { readSuite } from "../../2-parse/suite.js";
import { textOfFile } from "../../files/text.js";
import { descriptorOf, languageOf } from "../../languages/index.js";
import { BuildFailure } from "../../languages/launch.js";
import { withTree } from "../../languages/syntax.js";
import { isMissing } from "../../model/errors.js";
import { repaired } from "../../model/project.js";
import type { RawFile } from "../../model/submission.js";
import { type Asking, askFramework, type TestFile, type Told } from "./ask.js";

/** Each takes a build. */
const maxRemovals = 60;

const fileOf = (path: string, text = ""): RawFile => ({ path, bytes: Buffer.from(text) });

/** The place of an error, or that of the import which names a missing file. */
function placeOf(error: unknown, files: RawFile[]): { path?: string; line?: number } {
  if (error instanceof BuildFailure) return { path: error.problem.file, line: error.problem.line };
  if (!isMissing(error)) return {};
  const isImport = (line: string): boolean => /^\s*(#\s*include|import)\b/.test(line) && line.includes(error.library);
  const places = files.map(({ path, bytes }) => ({
    path,
    line: textOfFile(bytes).split("\n").findIndex(isImport) + 1,
  }));
  return places.find(({ line }) => line > 0) ?? {};
}

/** In a compiled language the tests are emptied, and then whatever does not build without the program is taken out. */
async function askHollow(file: TestFile, asking: Asking): Promise<Told[] | string> {
  const { grammar = "", suites } = descriptorOf(file.path);
  let { files } = asking.suite;
  const hollow = async (path?: string, line?: number): Promise<boolean> => {
    const text = textOfFile(files.find((each) => each.path === path)?.bytes ?? Buffer.of());
    const rest = repaired(text, await withTree(grammar, text, (root) => suites?.hollow?.(root, line) ?? []));
    files = files.map((each) => (each.path === path ? fileOf(path, rest) : each));
    return rest !== text;
  };
  for (const path of asking.suite.testFiles) if (languageOf(path) === languageOf(file.path)) await hollow(path);
  for (let removals = 0; ; removals++) {
    try {
      const nothing = fileOf(`Nothing${posix.extname(file.path)}`);
      return await askFramework(file, [nothing], { ...asking, suite: { ...asking.suite, files } }, true);
    } catch (error) {
      const { path, line } = placeOf(error, files);
      if (removals === maxRemovals || !line || !(await hollow(path, line))) throw error;
    }
  }
}

export async function askWithoutProgram(file: TestFile, asking: Asking): Promise<Told[] | string> {
  const { suites } = descriptorOf(file.path);
  if (suites?.hollow) return askHollow(file, asking);
  const { sources } = await readSuite(asking.suite);
  const users = sources.filter(({ path }) => path === file.path);
  const { expects } = asking.suite;
  const isPackage = (path: string): boolean => expects.some((other) => other.startsWith(path.replace(/\.\w+$/, "/")));
  const paths = expects.filter((path) => descriptorOf(path).suites === suites && !isPackage(path));
  const standIns = [...paths, `Nothing${posix.extname(file.path)}`].map((path) =>
    fileOf(path, suites?.standIn?.(users)),
  );
  // Python's runner goes by this file.
  return askFramework(file, [...standIns, fileOf("GRIDGRADE_STAND_IN")], asking);
}
