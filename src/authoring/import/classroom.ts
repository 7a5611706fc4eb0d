// Makes tests and a rubric of GitHub Classroom's steps.
import { posix } from "node:path";
import type { CaseSettings, ItemSettings } from "../../assignment/settings-schema.js";
import { patternIn } from "../../compare/pattern.js";
import { languageOf } from "../../languages/index.js";
import { messageOf } from "../../model/errors.js";
import { share, toHundredths, toPoints } from "../../model/points.js";
import type { Listed } from "../suite/list.js";
import type { Classroom, Step } from "./classroom-steps.js";
import { onlyBuilds, plainCommand, programOf } from "./command-line.js";
import { type Files, type FoundTest, isNamedAsTest, type LeftOut } from "./found.js";
import { pickedBy } from "./picked-tests.js";

const comparisons = { included: "contains", exact: { mode: "exact", trim: true }, regex: "pattern" } satisfies Record<
  string,
  CaseSettings["compare"]
>;

/** The ids of the unit tests that a step runs, or its own test, or why it cannot be imported. */
function importOf(each: Step, id: string, files: Files, units: Listed["found"]): string[] | FoundTest | string {
  const picked = pickedBy(each.run, each.input + each.output !== "", units, files);
  if (picked) return picked.flatMap((test) => test.id ?? []);
  const command = plainCommand(each.run);
  if (!command) return `its command is not one of the student's programs with its arguments (${each.run})`;
  const input = command.inputFile ? files[posix.normalize(command.inputFile)] : Buffer.from(each.input);
  if (!input) return `its input, ${command.inputFile}, is not there`;
  // Classroom judges a test with neither input nor output by its exit status alone.
  const compare = comparisons[each.input + each.output === "" ? "included" : (each.comparison ?? "included")];
  const output = each.output.replaceAll("\r\n", "\n").trim();
  try {
    if (compare === "pattern") patternIn(output);
  } catch (error) {
    return messageOf(error);
  }
  const named = `${each.setup} ${each.run}`.split(/\s+/).flatMap((word) => [word, `${word}.java`]);
  const driverPaths = [...new Set(named.map((word) => posix.normalize(word)))]
    .filter((path) => files[path] && languageOf(path) && isNamedAsTest(path))
    .slice(0, 1);
  return {
    id,
    input: input.length > 0 && input.at(-1) !== 10 ? Buffer.concat([input, Buffer.from("\n")]) : input,
    output: Buffer.from(output && `${output}\n`),
    settings: {
      title: each.name,
      program: driverPaths.length > 0 ? undefined : programOf(command),
      args: command.args.length > 0 ? command.args : undefined,
      exitStatus: 0,
      compare,
    },
    driverPaths,
    paths: driverPaths,
  };
}

function unique(name: string, taken: string[]): string {
  const isTaken = (id: string): boolean => taken.some((other) => other.toLowerCase() === id.toLowerCase());
  let id = name;
  for (let count = 2; isTaken(id); count++) id = `${name}-${count}`;
  return id;
}

/** One rubric item for each step, with its points scaled to a total of 100. */
export function classroomTests(
  { steps }: Classroom,
  files: Files,
  units: Listed["found"],
): { tests: FoundTest[]; rubric?: ItemSettings[]; leftOut: LeftOut[]; notes: string[] } {
  const found: Required<ReturnType<typeof classroomTests>> = { tests: [], rubric: [], leftOut: [], notes: [] };
  const { tests, rubric, leftOut, notes } = found;
  const isFree = (id: string): boolean => !rubric.some(({ cases }) => cases?.includes(id));
  for (const each of steps) {
    // A case's id is the name of its folder, on any system.
    const name =
      each.name
        .replace(/[\p{Cc}<>:"/\\|?*]+/gu, "-")
        .replace(/^[ .(]+|[ .]+$/g, "")
        .slice(0, 100) || "test";
    const made = importOf(
      each,
      unique(
        name,
        tests.map(({ id }) => id),
      ),
      files,
      units,
    );
    const cases = typeof made === "string" ? [] : Array.isArray(made) ? made.filter(isFree) : [made.id];
    if (typeof made === "string" || cases.length === 0) {
      const reason = typeof made === "string" ? made : "it runs no unit test here that an earlier test has not taken";
      leftOut.push({ path: `"${each.name}", worth ${each.points}`, reason });
      continue;
    }
    if (!Array.isArray(made)) tests.push(made);
    else if (cases.length < made.length)
      notes.push(
        `"${each.name}" also runs tests of an earlier step. A test counts in one item only, so here its points go to its other ${cases.length}.`,
      );
    if (cases.length > 1 && each.allOrNothing === undefined)
      notes.push(`"${each.name}" gave all or nothing. Here each of its ${cases.length} unit tests earns a share.`);
    const slug = name.toLowerCase().replace(/\W+/g, "-").replace(/^-|-$/g, "") || "test";
    rubric.push({
      id: unique(slug, ["total", ...rubric.map(({ id }) => id)]),
      title: each.name,
      points: each.points,
      ...(cases.length > 1 && each.allOrNothing && { allOrNothing: true }),
      cases,
    });
  }
  if (rubric.length === 0) {
    notes.push(
      "None of Classroom's steps says which tests it runs, so its points are not kept, and all the unit tests count.",
    );
    return { ...found, rubric: undefined };
  }
  const total = rubric.reduce((sum, { points }) => sum + points, 0);
  const scaled = share(
    10_000,
    rubric.map(({ points }) => (total > 0 ? toHundredths(points) : 1)),
  );
  for (const [at, item] of rubric.entries()) item.points = toPoints(scaled[at] ?? 0);
  const unasked = units.flatMap(({ id }) => id ?? []).filter(isFree);
  if (unasked.length > 0) {
    rubric.push({ id: "not-in-classroom", title: "Other tests", points: 0, cases: unasked });
    notes.push(`${unasked.length} unit tests that Classroom does not run have no points.`);
  }
  if (rubric.some(({ allOrNothing }) => allOrNothing))
    notes.push(
      "A step that runs several tests gives all or nothing, as in Classroom. Delete allOrNothing to have each test earn a share.",
    );
  const setups = new Set(steps.map(({ setup }) => setup).filter((setup) => !onlyBuilds(setup)));
  notes.push(
    total > 0
      ? `Classroom's ${total} points were scaled to 100.`
      : "No test has points, so all have an equal share of 100.",
    "Classroom's timeouts are in minutes, and were not kept.",
    ...[...setups].map(
      (setup) => `This setup is not run: ${setup}. Name any library that it installs under libraries.`,
    ),
  );
  return found;
}
