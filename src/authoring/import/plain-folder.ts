// A folder of tests in any of the forms but Kattis's.
import { posix } from "node:path";
import { findUnitTests, idOfTest } from "../../assignment/unit-tests.js";
import { textOfFile } from "../../files/text.js";
import { testsBeside } from "./beside.js";
import { classroomFileIn, classroomTests } from "./classroom.js";
import { type Files, type Found, isNamedAsTest, type UnitFile } from "./found.js";

async function unitFilesAmong(paths: string[], files: Files): Promise<UnitFile[]> {
  const units: UnitFile[] = [];
  for (const path of paths.filter(isNamedAsTest)) {
    const { tests = [] } = (await findUnitTests(path, textOfFile(files[path] ?? Buffer.of()))) ?? {};
    const isNew = !units.some((other) => posix.basename(other.path) === posix.basename(path));
    if (tests.length > 0 && isNew) units.push({ path, ids: tests.map((test) => idOfTest(path, test)) });
  }
  return units;
}

export async function readPlainFolder(files: Files, notDrivers: string[]): Promise<Found> {
  const paths = Object.keys(files);
  const classroomFile = classroomFileIn(paths);
  // Classroom's own list says which files are tests.
  const beside = testsBeside(
    classroomFile ? [] : paths.filter((path) => !/\.(files|writes)\//.test(path)),
    files,
    notDrivers,
  );
  const drivers = beside.tests.flatMap(({ driverPaths }) => driverPaths);
  const units = await unitFilesAmong(
    paths.filter((path) => !drivers.includes(path)),
    files,
  );
  const conftest = paths.find((path) => units.length > 0 && posix.basename(path) === "conftest.py");
  const found: Found = {
    ...beside,
    units,
    settings: {},
    extras: conftest ? { "provided/conftest.py": files[conftest] ?? Buffer.of() } : {},
    notes: conftest ? [`${conftest} is provided to every program, since pytest needs it.`] : [],
    placed: [...beside.refused, ...(conftest ? [conftest] : [])],
  };
  if (!classroomFile) return found;

  const { tests, rubric, leftOut, notes } = classroomTests(classroomFile, files, units);
  const unasked = units.flatMap(({ ids }) => ids).filter((id) => !rubric.some(({ cases }) => cases?.includes(id)));
  if (unasked.length > 0) {
    rubric.push({ id: "not-in-classroom", title: "Other tests", points: 0, cases: unasked });
    notes.push(`${unasked.length} unit tests that Classroom does not run have no points.`);
  }
  const isEmpty = rubric.every(({ points }) => points === 0);
  return {
    ...found,
    tests,
    units: isEmpty ? [] : units,
    leftOut,
    settings: { rubric },
    notes: [...found.notes, ...notes],
    placed: [...found.placed, classroomFile],
  };
}
