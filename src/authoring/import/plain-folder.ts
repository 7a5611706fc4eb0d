// A folder of tests in any of the forms but Kattis's.
import { posix } from "node:path";
import { findUnitTests, idOfTest, testsThatRun } from "../../assignment/unit-tests.js";
import { isTestHelper } from "../../assignment/withholding.js";
import { under } from "../../files/read.js";
import { textOfFile } from "../../files/text.js";
import { isSource } from "../../languages/index.js";
import { isHiddenName } from "../../model/case.js";
import { UsageError } from "../../model/errors.js";
import { testsBeside } from "./beside.js";
import { classroomFileIn, classroomTests } from "./classroom.js";
import { type Files, type Found, type FoundTest, isNamedAsTest, type UnitFile } from "./found.js";

/** Tests in code often try large inputs, and were written with no limit as tight as our usual one in mind. */
const roomySeconds = 5;

function marksNotKept(what: string): UsageError {
  return new UsageError(
    `${what} from students, and init does not import such marks. Put "hidden" in the name of each such test or of its ` +
      "file, which hides it here, or take the mark off if students may see it. Then run init again.",
  );
}

/** Gradescope's runner can hide every test that has no mark of its own. */
function rejectHidingRunner(units: UnitFile[], files: Files): void {
  if (units.every(({ path, ids }) => ids.every((id) => isHiddenName(`${path} ${id}`)))) return;
  const hidesAll = /JSONTestRunner\([^)]*\bvisibility\s*=\s*["'](hidden|after_)/;
  const runner = Object.keys(files).find((path) => isSource(path) && hidesAll.test(String(files[path])));
  if (runner) throw marksNotKept(`${runner} marks the tests as hidden`);
}

async function unitFilesAmong(paths: string[], files: Files): Promise<UnitFile[]> {
  const units: UnitFile[] = [];
  for (const path of paths.filter(isNamedAsTest)) {
    const tests = testsThatRun(await findUnitTests(path, textOfFile(files[path] ?? Buffer.of())));
    const marked = tests.filter((test) => test.isMarkedHidden && !isHiddenName(`${path} ${idOfTest(path, test)}`));
    if (marked.length > 0) throw marksNotKept(`${path} marks ${marked.map(({ name }) => name).join(", ")} as hidden`);
    const isNew = !units.some((other) => posix.basename(other.path) === posix.basename(path));
    if (tests.length > 0 && isNew) units.push({ path, ids: tests.map((test) => idOfTest(path, test)) });
  }
  return units;
}

/** Classroom's own list says which files are tests, and what they are worth. */
function byClassroom(path: string, files: Files, units: UnitFile[]): Omit<Found, "extras"> {
  const { tests, rubric, leftOut, notes } = classroomTests(path, files, units);
  const unasked = units.flatMap(({ ids }) => ids).filter((id) => !rubric.some(({ cases }) => cases?.includes(id)));
  const isEmpty = rubric.length === 0;
  if (unasked.length > 0) {
    rubric.push({ id: "not-in-classroom", title: "Other tests", points: 0, cases: unasked });
    notes.push(`${unasked.length} unit tests that Classroom does not run have no points.`);
  }
  return { tests, units: isEmpty ? [] : units, leftOut, settings: { rubric }, notes, placed: [path] };
}

export async function readPlainFolder(files: Files, notDrivers: string[]): Promise<Found> {
  const paths = Object.keys(files);
  const classroomFile = classroomFileIn(paths);
  const loose = classroomFile ? [] : paths.filter((path) => !/\.(files|writes)\//.test(path));
  const { refused, ...beside } = testsBeside(loose, files, notDrivers);
  const driversOf = (tests: FoundTest[]): string[] => tests.flatMap(({ driverPaths }) => driverPaths);
  const units = await unitFilesAmong(
    paths.filter((path) => !driversOf(beside.tests).includes(path)),
    files,
  );
  rejectHidingRunner(units, files);
  const found = classroomFile
    ? byClassroom(classroomFile, files, units)
    : { ...beside, units, settings: {}, notes: [], placed: refused };

  const code = [...driversOf(found.tests), ...units.map(({ path }) => path)];
  const isRoomy = code.length > 0 || classroomFile !== undefined;
  const packageImports = code
    .flatMap((path) => String(files[path]).match(/^\s*(from|import) +(\.|tests\b).*/gm) ?? [])
    .join();
  const isInPackage = (path: string): boolean =>
    /(^|\/)tests\/\w+\.py$/.test(path) && packageImports.split(/\W+/).includes(posix.parse(path).name);
  const helpers =
    code.length > 0 ? paths.filter((path) => (isTestHelper(path) || isInPackage(path)) && !code.includes(path)) : [];
  const provided = Object.fromEntries(helpers.map((path) => [posix.basename(path), files[path] ?? Buffer.of()]));
  const { "conftest.py": _, ...importable } = provided;
  const asPackage = packageImports === "" ? {} : under("tests", { ...importable, "__init__.py": Buffer.of() });
  return {
    ...found,
    settings: { ...(isRoomy && { limits: { cpuSeconds: roomySeconds } }), ...found.settings },
    extras: under("provided", { ...provided, ...asPackage }),
    notes: [
      ...found.notes,
      ...(isRoomy ? [`Each test gets ${roomySeconds} seconds of computing. Change that under limits.`] : []),
      ...helpers.map(
        (path) =>
          `${path} looks like a helper of the tests, so it is provided, and students can read it unless only hidden tests use it.`,
      ),
    ],
    placed: [...found.placed, ...helpers],
  };
}
