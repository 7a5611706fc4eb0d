import type { Rubric } from "../model/assignment.js";
import type { NamedCase } from "../model/case.js";
import { hashOf } from "../model/hash.js";
import type { StoredCase } from "./case-files.js";
import { codeFilesOf, filesNamedByCode } from "./code.js";
import type { Settings } from "./settings-schema.js";

/** The kinds of file that an assignment's code may be made of or read. */
const codeAndData = /\.([cm]?[jt]s|json|txt|csv|tsv|dat|xml)$/;

/** An assignment's code, with all that it imports or reads from anywhere. Its prices are in it, since they choose among mistakes. */
export function codeFingerprint(folder: string): string {
  return hashOf([codeFilesOf(folder, codeAndData), filesNamedByCode(folder)].flatMap(Object.entries).flat());
}

export function casesFingerprint(cases: (NamedCase & StoredCase)[]): string {
  return hashOf(
    cases.flatMap(
      ({ folder, expected = "", binaryFiles = {}, named = {}, start, comparison, title, writes, ...kase }) => [
        JSON.stringify({ ...kase, program: start?.program, writes: writes && Object.keys(writes) }),
        expected,
        ...Object.entries({ ...binaryFiles, ...named }).flat(),
      ],
    ),
  );
}

/** The settings that could change what a run shows. */
export function settingsFingerprint({
  points,
  costs,
  showFixes,
  made,
  late,
  attempts,
  title,
  estimate,
  rubric,
  ...rest
}: Settings): string {
  const items = (rubric ?? []).flatMap(({ points, title, ...item }) => (item.manual ? [] : item));
  return JSON.stringify([rest, items, costs?.spacing !== undefined]);
}

/** What decides the points for a given behaviour. Limits and libraries are left out: they only let a program run. */
export function rubricFingerprint(
  { rubric, mistakes = [], costs }: Rubric,
  { compare, rubric: items, cases = {} }: Settings,
): string {
  return JSON.stringify([
    rubric.map(({ id, points, allOrNothing, checks }) => [
      id,
      allOrNothing ? [points] : points,
      checks.map((each) => [each.id, each.weight, each.source, each.finding?.cost]),
    ]),
    mistakes.map(({ id, item, cost }) => [id, item, cost]),
    [compare, items?.map((item) => item.compare), ...Object.values(cases).map((each) => each.compare)],
    ...(costs ? [costs] : []),
  ]);
}
