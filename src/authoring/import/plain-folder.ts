// A folder of tests in any of the forms but Kattis's.
import { posix } from "node:path";
import { isTestHelper } from "../../assignment/withholding.js";
import { under } from "../../files/read.js";
import { testsBeside } from "./beside.js";
import { classroomTests } from "./classroom.js";
import { classroomSteps } from "./classroom-steps.js";
import { type Files, type Found, type FoundTest, subset } from "./found.js";
import { type ImportedSuite, importSuite, type SuiteOptions } from "./import-suite.js";
import { pairsAmong } from "./pairs.js";
import { type Programs, type SuiteFiles, suiteFilesIn } from "./suite-files.js";

/** Tests in code often try large inputs, and were written with no limit as tight as our usual one in mind. */
const roomySeconds = 5;

export interface PlainFolder extends Found {
  suite?: ImportedSuite & Pick<SuiteFiles, "solution" | "unproven">;
}

const driversOf = (tests: FoundTest[]): string[] => tests.flatMap(({ driverPaths }) => driverPaths);

/** The sources that are plainly there for the drivers, which every program is then given. */
function helpersOf(drivers: string[], files: Files): Pick<Found, "extras" | "notes" | "placed"> {
  const packageImports = drivers
    .flatMap((path) => String(files[path]).match(/^\s*(from|import) +(\.|tests\b).*/gm) ?? [])
    .join();
  const isInPackage = (path: string): boolean =>
    /(^|\/)tests\/\w+\.py$/.test(path) && packageImports.split(/\W+/).includes(posix.parse(path).name);
  const isHelper = (path: string): boolean =>
    (isTestHelper(path) || isInPackage(path)) && !drivers.includes(path) && !path.endsWith("conftest.py");
  const helpers = drivers.length > 0 ? Object.keys(files).filter(isHelper) : [];
  const provided = Object.fromEntries(helpers.map((path) => [posix.basename(path), files[path] ?? Buffer.of()]));
  const asPackage = packageImports === "" ? {} : under("tests", { ...provided, "__init__.py": Buffer.of() });
  return {
    extras: under("provided", { ...provided, ...asPackage }),
    notes: helpers.map(
      (path) =>
        `${path} looks like a helper of the tests, so it is provided, and students can read it unless only hidden tests use it.`,
    ),
    placed: helpers,
  };
}

export async function readPlainFolder(
  files: Files,
  notDrivers: string[],
  programs: Programs,
  options: SuiteOptions,
): Promise<PlainFolder> {
  const classroom = options.command ? undefined : classroomSteps(files);
  const loose =
    classroom || options.command ? [] : Object.keys(files).filter((path) => !/\.(files|writes)\//.test(path));
  const suiteWithout = (paths: string[]): SuiteFiles | undefined =>
    suiteFilesIn(
      subset(files, (path) => !paths.includes(path)),
      programs,
      options.command !== undefined,
    );
  // Files that look like a test of their own may be the data of a unit test.
  const readBySuite = suiteWithout(driversOf(testsBeside(loose, files, notDrivers).tests))?.used;
  const free = loose.filter((path) => !readBySuite?.includes(path) || programs.isCode(path));
  const beside = testsBeside(free, files, notDrivers);
  const taken = [...beside.refused, ...beside.tests.flatMap(({ paths }) => paths)];
  const hasCode = readBySuite !== undefined || driversOf(beside.tests).length > 0;
  const pairs = hasCode
    ? []
    : pairsAmong(
        free.filter((path) => !taken.includes(path)),
        files,
        beside.tests,
      );
  const isOfTest = (path: string): boolean =>
    taken.includes(path) || (taken.length > 0 && /\.(files|writes)\//.test(path));
  const own = readBySuite && suiteWithout(Object.keys(files).filter(isOfTest));
  const imported = own && (await importSuite(own, options));
  const suite =
    own && imported && imported.found.length + imported.unasked.length > 0
      ? { ...imported, solution: own.solution, unproven: own.unproven }
      : undefined;

  const found = classroom
    ? classroomTests(classroom, files, suite?.found ?? [])
    : { tests: [...beside.tests, ...pairs], leftOut: beside.leftOut, notes: [], rubric: undefined };
  const drivers = driversOf(found.tests);
  const inSuite = suite && own ? Object.keys(own.files) : [];
  const helpers = helpersOf(
    drivers,
    subset(files, (path) => !own?.testFiles.some((file) => file.path === path)),
  );
  const isRoomy = (drivers.length > 0 || classroom !== undefined || suite !== undefined) && !options.command;
  // Other tests may read the suite's data too, and the files that they do not use are accounted for with theirs.
  const hasOwnFiles = found.tests.length > 0 && (!classroom || !suite);
  const isSettled = (path: string): boolean =>
    suite !== undefined &&
    (!hasOwnFiles || (inSuite.includes(path) && (programs.isCode(path) || own?.used.includes(path) === true)));
  return {
    tests: found.tests,
    suite,
    settings: {
      ...(isRoomy && { limits: { cpuSeconds: roomySeconds } }),
      ...suite?.settings,
      ...(found.rubric && { rubric: found.rubric }),
    },
    extras: { ...helpers.extras, ...suite?.files },
    notes: [
      ...(suite?.notes ?? []),
      ...found.notes,
      ...(isRoomy ? [`Each test gets ${roomySeconds} seconds of computing. Change that under limits.`] : []),
      ...helpers.notes,
    ],
    leftOut: [
      ...found.leftOut,
      ...(suite && own && !hasOwnFiles ? own.leftOut.filter(({ path }) => !drivers.includes(path)) : []),
    ],
    placed: [
      ...beside.refused,
      ...(classroom ? [classroom.path] : []),
      ...helpers.placed,
      ...Object.keys(files).filter(isSettled),
    ],
  };
}
