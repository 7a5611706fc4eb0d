// Makes a case of each test that suite.json lists.
import { join } from "node:path";
import { textOfFile } from "../files/text.js";
import { descriptorOf } from "../languages/index.js";
import { withTree } from "../languages/syntax.js";
import { isHiddenName } from "../model/case.js";
import { UsageError } from "../model/errors.js";
import { groupBy } from "../model/group-by.js";
import type { Framework, Span, Start, SuiteFolder, UnitTest } from "../model/start.js";
import type { RawFile } from "../model/submission.js";
import { type Assets, assetsAt } from "./assets.js";
import { dataOf, type StoredCase } from "./case-files.js";
import { isHidden } from "./case-settings.js";
import { sourceOf } from "./cutting.js";
import type { Settings } from "./settings-schema.js";
import { solutionTexts } from "./solution-texts.js";
import {
  commandFile,
  type ListedTest,
  type Listing,
  listingFile,
  parseListing,
  suiteFingerprint,
} from "./suite-listing.js";
import { visibleFiles, withHidden } from "./visible-suite.js";

export interface SuiteTest extends ListedTest {
  /** The file that is run for it. */
  path: string;
  /** Where it stands in the file that defines it, if that could be found. */
  span?: Span;
  source: string;
}

const asksAboutMachine = /^\s*@.*(platform|os\.name|version_info|shutil\.which|abled(On|For|IfSystem|IfEnvironment))/m;

/** A subtest or a section cannot be hidden without its test. */
function hasHiddenPart(source: string): boolean {
  return (
    source
      .match(/\b(test|SECTION|SUBCASE)\(\s*["'`][^"'`]*/g)
      ?.slice(Number(/^\W*(await )?test\(/.test(source)))
      .some(isHiddenName) ?? false
  );
}

/** A line that needs no shell is run without one, so that a sandbox shows its program's installation. */
function wordsOfCommand(line: string): string[] {
  return /^[\w./:+,@ -]+$/.test(line) ? line.trim().split(/ +/) : ["sh", "-c", line];
}

export function suiteStart(
  id: string,
  { path, framework, tests = [] }: { path: string; framework: Framework; tests?: UnitTest[] },
  suite: SuiteFolder,
  command: Settings["suiteCommand"],
): Start {
  const commands = command && { name: "the suite's command", files: [], run: wordsOfCommand(command.run) };
  const file = suite.files.find((each) => each.path === path);
  return {
    id,
    drivers: [
      path === commandFile
        ? { path, bytes: Buffer.from(command?.run ?? ""), commands }
        : { path, bytes: file?.bytes ?? Buffer.of() },
    ],
    unitTests: { framework, tests },
    suite: { ...suite, report: command?.report },
  };
}

async function located({ files: listed }: Listing, files: RawFile[]): Promise<SuiteTest[]> {
  const tests = listed.flatMap(({ path, tests }) => tests.map((test): SuiteTest => ({ ...test, path, source: "" })));
  for (const [path = "", own] of groupBy(tests, (test) => test.in)) {
    const { grammar, suites } = descriptorOf(path);
    const text = textOfFile(files.find((file) => file.path === path)?.bytes ?? Buffer.of());
    if (!grammar || !suites) continue;
    await withTree(grammar, text, (root) => {
      for (const [at = "", alike] of groupBy(own, (test) => test.at)) {
        const span = suites.testAt(root, at);
        for (const test of alike) Object.assign(test, span && { span, source: sourceOf(text, span) });
      }
    });
  }
  return tests;
}

/** Each listed test with its source, and with `hidden` set on all that students may not see. */
export async function testsOfListing(
  listing: Listing,
  files: RawFile[],
  settings: Settings = {},
): Promise<SuiteTest[]> {
  return withHidden(
    await located(listing, files),
    ({ id, hidden, source }) => hidden || isHidden(settings, id) || hasHiddenPart(source),
  );
}

/** The visible tests run in a copy of the suite that holds nothing of the hidden ones. */
export async function suiteCases(
  folder: string,
  settings: Settings,
  assets: Assets,
  shared: Assets,
): Promise<StoredCase[]> {
  if (settings.suite === undefined) return [];
  const [files, stored] = [assetsAt(assets, settings.suite), assets[listingFile]];
  const listing = stored && parseListing(stored, join(folder, listingFile));
  if (listing?.fingerprint !== suiteFingerprint(files, settings.suiteCommand))
    throw new UsageError(
      `The tests in ${join(folder, settings.suite)} ${listing ? "have changed since they were listed" : "are not listed yet"}. Run gridgrade generate ${folder}.`,
    );
  const tests = await testsOfListing(listing, files, settings);
  const whole = { files, testFiles: listing.files.map(({ path }) => path), expects: listing.expects };
  const open = { ...whole, files: await visibleFiles(files, tests, solutionTexts(folder, settings)) };
  const data = dataOf(shared);
  const hidden = tests.filter((test) => test.hidden);
  return listing.files.flatMap(({ path, framework }) => {
    const own = tests.filter((test) => test.path === path);
    const startOf = (id: string, suite: SuiteFolder, wanted: SuiteTest[]): Start => {
      const unitTests = wanted.map(
        ({ name, title, span, source, in: home }): UnitTest => ({
          ...{ name, title, start: 0, end: 0, ...(home === path && span) },
          ...(asksAboutMachine.test(source) && { skipped: "on-some-machines" }),
        }),
      );
      return suiteStart(id, { path, framework, tests: unitTests }, suite, settings.suiteCommand);
    };
    const forVisible = startOf(
      `suite ${path}`,
      open,
      own.filter((test) => !test.hidden),
    );
    const forHidden = startOf(`suite ${path} whole`, whole, own);
    return own.map(
      (test): StoredCase => ({
        ...{
          id: test.id,
          hidden: test.hidden ?? false,
          folder: join(folder, settings.suite ?? "", path),
          input: [],
          expected: "",
          ...data,
        },
        // A title may hold the test's arguments.
        title: test.hidden ? `Hidden test ${hidden.indexOf(test) + 1}` : test.title,
        weight: test.points,
        start: test.hidden ? forHidden : forVisible,
        test: { name: test.name, source: test.source },
      }),
    );
  });
}
