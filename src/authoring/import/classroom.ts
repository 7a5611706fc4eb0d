// GitHub Classroom's autograding.json.
import { posix } from "node:path";
import * as z from "zod";
import type { CaseSettings, ItemSettings } from "../../assignment/settings-schema.js";
import { patternIn } from "../../compare/pattern.js";
import { textOfFile } from "../../files/text.js";
import { languageOf } from "../../languages/index.js";
import { messageOf, UsageError } from "../../model/errors.js";
import { share, toHundredths, toPoints } from "../../model/points.js";
import { onlyBuilds, plainCommand, programOf, wordsOf } from "./command-line.js";
import { type Files, type FoundTest, isNamedAsTest, type LeftOut, type UnitFile } from "./found.js";

const text = z
  .string()
  .nullish()
  .transform((value) => value ?? "");
const entry = z.object({
  name: z.string(),
  setup: text,
  run: z.string(),
  input: text,
  output: text,
  comparison: z.enum(["included", "exact", "regex"]).nullish(),
  points: z.coerce.number().min(0).default(0),
});
type Entry = z.infer<typeof entry>;

const comparisons = { included: "contains", exact: { mode: "exact", trim: true }, regex: "pattern" } satisfies Record<
  string,
  CaseSettings["compare"]
>;
const testCommand = /^((python[\d.]* -m )?(pytest|unittest)|\S*(gradlew?|mvnw?) (\S+ )*?test)( |$)/;

export function classroomFileIn(paths: string[]): string | undefined {
  return paths.find((path) => posix.basename(path) === "autograding.json");
}

function entriesIn(path: string, files: Files): Entry[] {
  try {
    return z.object({ tests: z.array(entry) }).parse(JSON.parse(textOfFile(files[path] ?? Buffer.of()))).tests;
  } catch (error) {
    throw new UsageError(
      `${path} cannot be read: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
    );
  }
}

/** pytest's -k, as far as it needs no brackets. */
function hasKeywords(id: string, expression: string): boolean {
  const holds = (term: string): boolean =>
    term.startsWith("not ") ? !holds(term.slice(4)) : id.toLowerCase().includes(term.trim());
  return expression
    .toLowerCase()
    .split(" or ")
    .some((choice) => choice.split(" and ").every(holds));
}

/** The unit tests that a command's arguments pick: by a folder, a file, a class, a method, or the words after -k. */
function picked(args: string[], units: UnitFile[]): string[] {
  const partsOf = (text: string): string[] =>
    text
      .replace(/\.(py|java)\b/, "")
      .split(/::|[./#=*]/)
      .filter(Boolean);
  const tests = units.flatMap(({ path, ids }) => ids.map((id) => ({ id, parts: partsOf(`${path}/${id}`) })));
  const isValue = (at: number): boolean => ["-k", "-p", "-o", "-W"].includes(args[at - 1] ?? "");
  const selectors = args
    .map((word) => word.replace(/^-Dtest=/, ""))
    .filter((word, at) => !word.startsWith("-") && !isValue(at) && word !== "discover")
    .map(partsOf);
  const keywords = args.includes("-k") ? (args[args.indexOf("-k") + 1] ?? "") : "";
  return tests
    .filter(
      ({ parts }) => selectors.length === 0 || selectors.some((wanted) => wanted.every((part) => parts.includes(part))),
    )
    .map(({ id }) => id)
    .filter((id) => hasKeywords(id, keywords));
}

/** The ids of the unit tests that an entry runs, or its own test, or why it cannot be imported. */
function importOf(each: Entry, id: string, files: Files, units: UnitFile[]): string[] | FoundTest | string {
  const [words, command] = [wordsOf(each.run), plainCommand(each.run)];
  const unitFile = units.find(({ path }) => posix.basename(path) === posix.basename(command?.target ?? ""));
  if (unitFile) return picked(command?.args ?? [], [unitFile]);
  const [runner] = testCommand.exec(words?.join(" ") ?? "") ?? [];
  if (words && runner) return picked(words.slice(runner.trim().split(" ").length), units);
  if (!command) return `its command is more than one program with its arguments (${each.run})`;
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

/** One rubric item for each entry, with its points scaled to a total of 100. */
export function classroomTests(
  path: string,
  files: Files,
  units: UnitFile[],
): { tests: FoundTest[]; rubric: ItemSettings[]; leftOut: LeftOut[]; notes: string[] } {
  const found: ReturnType<typeof classroomTests> = { tests: [], rubric: [], leftOut: [], notes: [] };
  const { tests, rubric, leftOut, notes } = found;
  const entries = entriesIn(path, files);
  const isFree = (id: string): boolean => !rubric.some(({ cases }) => cases?.includes(id));
  for (const each of entries) {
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
    if (cases.length > 1)
      notes.push(`"${each.name}" gave all or nothing. Here each of its ${cases.length} unit tests earns a share.`);
    const slug = name.toLowerCase().replace(/\W+/g, "-").replace(/^-|-$/g, "") || "test";
    rubric.push({
      id: unique(slug, ["total", ...rubric.map(({ id }) => id)]),
      title: each.name,
      points: each.points,
      cases,
    });
  }
  const total = rubric.reduce((sum, { points }) => sum + points, 0);
  const scaled = share(
    10_000,
    rubric.map(({ points }) => (total > 0 ? toHundredths(points) : 1)),
  );
  for (const [at, item] of rubric.entries()) item.points = toPoints(scaled[at] ?? 0);
  const setups = new Set(entries.map(({ setup }) => setup).filter((setup) => !onlyBuilds(setup)));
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
