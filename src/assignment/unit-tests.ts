// `unitTests` names files, and means the test methods that are written in them. So those are read from the source.
import { join, posix } from "node:path";
import { textOfFile } from "../files/text.js";
import { descriptorOf } from "../languages/index.js";
import { withTree } from "../languages/syntax.js";
import type { Start, UnitTest, UnitTestFile } from "../model/start.js";
import { type Assets, tidyPath } from "./assets.js";
import { dataOf, type StoredCase } from "./case-files.js";
import { isHidden } from "./case-settings.js";
import { ownersOf, sourceOf, withoutTests } from "./cutting.js";
import type { SettingsFile } from "./settings.js";

/** The tests in a file, if it is in a language whose frameworks can be run. */
export async function findUnitTests(path: string, text: string): Promise<UnitTestFile | undefined> {
  const { grammar, unitTestsIn } = descriptorOf(path);
  return grammar && unitTestsIn ? withTree(grammar, text, unitTestsIn) : undefined;
}

/** A test that is always skipped is no case. */
export function testsThatRun(file: UnitTestFile | undefined): UnitTest[] {
  return file?.tests.filter(({ skipped }) => skipped !== "always") ?? [];
}

function idOfTest(path: string, { name }: UnitTest): string {
  return descriptorOf(path).idOfTest?.(name) ?? `${posix.parse(path).name}.${name}`;
}

/** One case for each test method. The visible ones run from a copy of their file that holds nothing of the hidden ones. */
export async function unitTestCases(
  folder: string,
  { settings, errorAt }: SettingsFile,
  assets: Assets,
  shared: Assets,
): Promise<StoredCase[]> {
  const cases: StoredCase[] = [];
  const data = dataOf(shared);
  for (const [index, path] of (settings.unitTests ?? []).map(tidyPath).entries()) {
    const text = textOfFile(assets[path] ?? Buffer.of());
    const found = await findUnitTests(path, text);
    const tests = testsThatRun(found);
    if (!found || tests.length === 0)
      throw errorAt(["unitTests", index], "expected a file with tests for unittest, pytest or JUnit, but it has none");
    const isSecret = (test: UnitTest): boolean => test.isMarkedHidden || isHidden(settings, idOfTest(path, test));
    const visible = tests.filter((test) => !isSecret(test));
    const cut = found.tests.filter((test) => !visible.some(({ start }) => start === test.start));
    const startOf = (id: string, source: string, wanted: UnitTest[]): Start => ({
      id,
      drivers: [{ path: posix.basename(path), bytes: Buffer.from(source) }],
      unitTests: { ...found, tests: wanted },
    });
    const open = startOf(path, await withoutTests({ path, text }, cut, visible, visible.flatMap(ownersOf)), visible);
    const whole = startOf(`${path} whole`, text, tests);
    for (const test of tests) {
      const [id, hidden] = [idOfTest(path, test), isSecret(test)];
      if (cases.some((kase) => kase.id === id))
        throw errorAt(["unitTests", index], `another file also has a test ${id}`);
      cases.push({
        ...{ id, hidden, folder: join(folder, path), input: [], expected: "", ...data },
        title: test.name.endsWith(test.title) ? `${test.title} in ${id.split(".").at(-2)}` : test.title,
        start: hidden ? whole : open,
        test: { name: test.name, source: sourceOf(text, test) },
      });
    }
  }
  return cases;
}
