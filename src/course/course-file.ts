// course.yaml, with every name in it checked against the roster and the disk.
import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { outputFolderAt, resultsFile } from "../7-publish/output-folder.js";
import { idKey } from "../files/csv.js";
import { isFolder, readIfThere } from "../files/read.js";
import { type KeyPath, readYaml, type YamlFile } from "../files/yaml.js";
import { UsageError } from "../model/errors.js";
import type { Allowance } from "../model/results.js";
import { listed } from "../model/words.js";
import { type CourseSettings, courseSchema } from "./course-schema.js";
import { columnsCalled, totalColumnOf } from "./gradebook.js";
import { type Enrolled, parseRoster, type Roster } from "./roster.js";

export interface CourseAssignment {
  name: string;
  /** The folder of its results. */
  out: string;
  weight: number;
  column?: string;
  groups?: boolean;
  /** Percentages that count in place of the results. */
  given: Map<Enrolled, number>;
  /** What `grade` would be given. */
  source?: { assignment: string; classPath: string; seed?: number };
  granted: Map<Enrolled, Omit<Allowance, "id" | "slipDays">>;
}

export interface Course {
  title: string;
  folder: string;
  roster: Roster;
  column: string;
  /** What each student starts with. It is empty where the course has no slip days at all. */
  slipDays: Map<Enrolled, number>;
  assignments: CourseAssignment[];
  /** By `idKey` of what a download has. */
  aliases: Map<string, Enrolled[]>;
}

type CourseFile = YamlFile<CourseSettings> & { pathOf(path: string): string };

const textKeys = ["title", "roster", "column", "results", "name", "assignment", "class", "student", "aliases.*"];

function assignmentsIn({ settings, errorAt, pathOf }: CourseFile, willGrade: boolean): CourseAssignment[] {
  const outs = settings.assignments.map(({ results }) => outputFolderAt(pathOf(results)));
  const hasNamesakes = new Set(outs.map((out) => basename(out))).size < outs.length;
  const names = settings.assignments.map(
    ({ name, results }, at) => name ?? (hasNamesakes ? results : basename(outs[at] ?? "")),
  );
  return settings.assignments.map(({ weight, column, groups, assignment, class: download, seed }, at) => {
    const [out = "", name = ""] = [outs[at], names[at]];
    const fault = (key: string, message: string): UsageError => errorAt(["assignments", at, key], message);
    if (outs.findIndex((other) => resolve(other) === resolve(out)) < at)
      throw fault("results", "these results are listed twice");
    if (names.indexOf(name) < at) throw fault("name", `another assignment is called ${name} too`);
    const source =
      assignment && download
        ? {
            assignment: existsSync(pathOf(assignment)) ? pathOf(assignment) : assignment,
            classPath: pathOf(download),
            seed,
          }
        : undefined;
    if (willGrade && source && !existsSync(source.classPath))
      throw fault("class", `there is no folder or zip at ${source.classPath}`);
    if (!(willGrade && source) && !existsSync(join(out, resultsFile)))
      throw fault(
        "results",
        `there is no ${join(out, resultsFile)}; ${source ? "add --grade to make it" : "grade that assignment first, or leave it out for now"}`,
      );
    return { name, out, weight, column, groups, source, given: new Map(), granted: new Map() };
  });
}

function rosterOf({ settings, errorAt, pathOf }: CourseFile): Roster {
  const file = pathOf(settings.roster);
  const bytes = isFolder(file) ? undefined : readIfThere(file);
  if (!bytes) throw errorAt(["roster"], `there is no file at ${file}`);
  const roster = parseRoster(bytes, file);
  if (totalColumnOf(roster, settings.column) === undefined)
    throw errorAt(["column"], `${settings.column} says who the students are, so it cannot take the total`);
  return roster;
}

/** `willGrade` says that the assignments which name their class need have no results yet. */
export function readCourse(path: string, willGrade = false): Course {
  const file = isFolder(path) ? join(path, "course.yaml") : path;
  if (!existsSync(file))
    throw new UsageError(`There is no course file at ${file}. Give its path, or write one as docs/course.md shows.`);
  const folder = dirname(file);
  // A path that was typed on Windows works anywhere.
  const pathOf = (given: string): string => (isAbsolute(given) ? given : join(folder, given.replaceAll("\\", "/")));
  const read = { ...readYaml(file, courseSchema, textKeys), pathOf };
  const { settings, errorAt } = read;
  const [roster, assignments] = [rosterOf(read), assignmentsIn(read, willGrade)];
  if (assignments.every(({ weight }) => weight === 0))
    throw errorAt(["assignments"], "every weight is 0, so there is no total");

  const studentAt = (place: KeyPath, id: string): Enrolled => {
    const [student, another] = roster.withId(id);
    if (student && !another) return student;
    throw errorAt(place, `${student ? "more than one student" : "nobody"} on the roster has the id ${id}`);
  };
  const assignmentsAt = (place: KeyPath, name: string | undefined): CourseAssignment[] => {
    const named = assignments.filter((each) => name === undefined || each.name === name || each.out === pathOf(name));
    if (named.length > 0) return named;
    throw errorAt(
      [...place, "assignment"],
      `expected one of ${listed(
        assignments.map((each) => each.name),
        30,
      )}`,
    );
  };
  const hasSlipDays = settings.slipDays > 0 || settings.extensions?.some(({ slipDays }) => slipDays);
  const slipDays = new Map(hasSlipDays ? roster.students.map((student) => [student, settings.slipDays]) : []);
  for (const [at, { student: id, assignment, until, days, slipDays: more }] of (settings.extensions ?? []).entries()) {
    const student = studentAt(["extensions", at, "student"], id);
    if (more) slipDays.set(student, (slipDays.get(student) ?? 0) + more);
    for (const { granted, name } of assignmentsAt(["extensions", at], assignment)) {
      const own = granted.get(student) ?? {};
      if (until && own.until) throw errorAt(["extensions", at], `${id} has another date for ${name} above; keep one`);
      granted.set(student, {
        ...own,
        ...(until && { until }),
        ...(days && { extraDays: Math.max(days, own.extraDays ?? 0) }),
      });
    }
  }
  for (const [at, { student: id, assignment }] of (settings.excused ?? []).entries()) {
    const student = studentAt(["excused", at, "student"], id);
    for (const { granted } of assignmentsAt(["excused", at], assignment))
      granted.set(student, { ...granted.get(student), excused: true });
  }
  for (const [at, { student: id, assignment, percent }] of (settings.scores ?? []).entries())
    for (const { given } of assignmentsAt(["scores", at], assignment))
      given.set(studentAt(["scores", at, "student"], id), percent);
  for (const [at, { column }] of assignments.entries())
    if (column && columnsCalled(roster, column).length !== 1)
      throw errorAt(["assignments", at, "column"], `the roster should have exactly one column called ${column}`);
  const aliases = Object.entries(settings.aliases ?? {}).map(([alias, ids]): [string, Enrolled[]] => [
    idKey(alias),
    [ids].flat().map((id) => studentAt(["aliases", alias], id)),
  ]);
  const title = settings.title ?? basename(resolve(folder));
  return { title, folder, roster, column: settings.column, slipDays, assignments, aliases: new Map(aliases) };
}
