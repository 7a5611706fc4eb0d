// Brings a suite of unit tests into an assignment as it is.
import { posix } from "node:path";
import { readSuite } from "../../2-parse/suite.js";
import type { Settings } from "../../assignment/settings-schema.js";
import { testsOfListing } from "../../assignment/suite.js";
import { listingFile, listingText } from "../../assignment/suite-listing.js";
import { isFrameworkSetting } from "../../assignment/visible-suite.js";
import { under } from "../../files/read.js";
import { textOfFile } from "../../files/text.js";
import { descriptorOf, isSource } from "../../languages/index.js";
import { UsageError } from "../../model/errors.js";
import { listed as inWords } from "../../model/words.js";
import { type Listed, listSuite } from "../suite/list.js";
import { expectedBy } from "../suite/test-files.js";
import { accountOf } from "../suite/words.js";
import { type Files, rawFiles } from "./found.js";
import type { SuiteFiles } from "./suite-files.js";

export interface SuiteOptions {
  provided?: Files;
  starter?: Files;
  /** How the suite is run, if no framework that we know runs it. */
  command?: Settings["suiteCommand"];
  /** The languages of the solution that do not come with gridgrade. */
  commands?: Settings["commands"];
  /** The full path of the suite's own node_modules. */
  nodeModules?: string;
  runSkipped?: boolean;
}

export interface ImportedSuite extends Listed {
  /** By their paths in the assignment. */
  files: Files;
  settings: Settings;
  ids: string[];
  hidden: string[];
  /** Its files that are neither code nor configuration. */
  data: string[];
  notes: string[];
}

const testFileName = /(^|\/)test_(?!help|util|main)[^/]*$|[._-](test|spec)s?\.\w+$|Tests?\.java$(?<!GradedTest\.java)/;
const buildFile =
  /(^|\/)(makefile|CMakeLists\.txt|pom\.xml|run_autograder|requirements\.txt|gradlew[^/]*|[^/]*\.(sh|gradle|kts))$/i;

/** A command builds the program too, and runs all the tests as one. */
const commandLimits = { cpuSeconds: 60, wallSeconds: 30, memoryMb: 2048, outputMb: 8, filesMb: 256, processes: 256 };

/** A file counts as a student's source only if a language claims it. The suite's command is what runs it. */
export function otherLanguagesOf(program: Files): Settings["commands"] {
  const extensions = new Set(Object.keys(program).flatMap((path) => (isSource(path) ? [] : posix.extname(path))));
  const files = [...extensions].map((extension) => `*${extension}`);
  return files[0] ? { [files[0].slice(2)]: { files, run: ["{main}"] } } : undefined;
}

function withoutSkipMarks(path: string, bytes: Buffer): Buffer {
  const marks = descriptorOf(path).suites?.skipMarks ?? [];
  const text = marks.reduce(
    (rest, [mark, left]) => rest.replace(mark, left),
    marks.length > 0 ? textOfFile(bytes) : "",
  );
  return marks.length > 0 && text !== textOfFile(bytes) ? Buffer.from(text) : bytes;
}

export async function importSuite(suite: SuiteFiles, options: SuiteOptions): Promise<ImportedSuite> {
  const { provided = {}, starter = {}, command, commands, nodeModules, runSkipped } = options;
  const files = rawFiles(suite.files).map(({ path, bytes }) => ({
    path,
    bytes: runSkipped ? withoutSkipMarks(path, bytes) : bytes,
  }));
  if (files.length === 0)
    throw new UsageError(
      "The folder of tests holds nothing but your solution and what --provide names. Give --from-tests the folder that has the tests.",
    );
  const settings: Settings = {
    suite: "suite",
    ...(command && { suiteCommand: command, commands, limits: commandLimits }),
    ...(nodeModules && { libraries: { javascript: [nodeModules] } }),
  };
  const listed = await listSuite({
    ...{ files, settings, testFiles: suite.testFiles },
    ...{ solution: rawFiles(suite.solution), starter: rawFiles(starter), provided: rawFiles(provided) },
    expects: expectedBy(
      (await readSuite({ files })).sources,
      Object.keys({ ...suite.files, ...provided }),
      suite.program,
    ),
    libraries: nodeModules ? [{ language: "javascript", path: nodeModules }] : [],
  });
  const tests = await testsOfListing(listed.listing, files);
  const hidden = tests.filter((test) => test.hidden);
  const marked = listed.listing.files.flatMap((file) => file.tests).filter((test) => test.hidden);
  const withTests = [
    ...listed.found.flatMap((test) => [test.path, test.in]),
    ...listed.unasked.map(({ path }) => path),
  ];
  const empty = files.flatMap(({ path }) =>
    !command && isSource(path) && testFileName.test(path) && !withTests.includes(path) ? path : [],
  );
  const skips = !runSkipped && !command && listed.found.some(({ skipped }) => skipped !== undefined);
  return {
    ...listed,
    files: {
      ...under("suite", Object.fromEntries(files.map(({ path, bytes }) => [path, bytes]))),
      [listingFile]: Buffer.from(listingText(listed.listing)),
    },
    settings,
    data: command
      ? []
      : Object.keys(suite.files).filter(
          (path) => !isSource(path) && !isFrameworkSetting(path) && !buildFile.test(path),
        ),
    ids: tests.map(({ id }) => id),
    hidden: hidden.map(({ id, title }) => `${id} (${title})`),
    notes: [
      ...accountOf(listed),
      ...(empty.length > 0 ? [`No test was found in ${inWords(empty, 20)}.`] : []),
      ...(skips ? ["To run the skipped tests too, import again with --run-skipped."] : []),
      ...(hidden.length > marked.length
        ? [
            `These are hidden since they hold a hidden part, or share their source with a hidden test: ${inWords(
              hidden.flatMap(({ id }) => (marked.some((test) => test.id === id) ? [] : id)),
              20,
            )}.`,
          ]
        : []),
      ...(nodeModules ? [`The tests use the packages in ${nodeModules}, which must stay there.`] : []),
    ],
  };
}
