import type { AnyAssignment, Check } from "../model/assignment.js";
import { checksOf } from "../model/checks.js";
import { UsageError } from "../model/errors.js";

function needsOf(check: Check<object>): string[] {
  return [
    ...(check.needsAny ?? []),
    ...(check.looks ?? []).flatMap((look) => [...(look.needs ?? []), ...(look.unless ?? [])]),
  ];
}

function firstRepeated(ids: string[]): string | undefined {
  return ids.find((id, index) => ids.indexOf(id) < index);
}

function* shapeFaults(assignment: AnyAssignment): Iterable<string> {
  const kinds = {
    id: "string",
    title: "string",
    steps: "object",
    reference: "function",
    groups: "object",
    read: "function",
    rubric: "object",
  };
  for (const [key, kind] of Object.entries(kinds)) {
    if (typeof assignment[key as keyof AnyAssignment] !== kind)
      yield `${key} should be a${kind === "object" ? "n" : ""} ${kind}`;
  }
  if ((assignment.format ?? 1) !== 1) yield `format ${assignment.format} needs a newer gridgrade`;
  if (!/^\w[\w.-]*$/.test(assignment.id)) yield "id should hold only letters, digits, dots and dashes";
  if (!Array.isArray(assignment.rubric) || assignment.rubric.length === 0) yield "rubric should list at least one item";
  for (const { id, points, checks } of assignment.rubric) {
    if (!(points >= 0)) yield `the item ${id} should have points, 0 or more`;
    if (!Array.isArray(checks) || checks.every(({ weight }) => weight === 0))
      yield `the item ${id} should have a check with weight`;
  }
}

function* referenceFaults({ rubric, groups, mistakes = [] }: AnyAssignment): Iterable<string> {
  const checks = checksOf({ rubric });
  const byId = new Map(checks.map((check) => [check.id, check]));
  for (const [kind, list] of Object.entries({ items: rubric, checks, mistakes })) {
    const repeated = firstRepeated(list.map(({ id }) => id));
    if (repeated) yield `two ${kind} have the id ${repeated}`;
  }
  for (const check of checks) {
    if (!check.source && !check.looks?.length) yield `the check ${check.id} should have looks or a source rule`;
    for (const { group } of check.looks ?? [])
      if (!groups[group]) yield `the check ${check.id} looks at an unknown group, ${group}`;
    const needed = new Set(needsOf(check));
    for (const id of needed) {
      const other = byId.get(id);
      if (!other) yield `the check ${check.id} needs an unknown check, ${id}`;
      else for (const further of needsOf(other)) needed.add(further);
    }
    if (needed.has(check.id)) yield `the check ${check.id} needs itself, by way of others`;
  }
  for (const { id, item, needsAny = [] } of mistakes) {
    if (!rubric.some((each) => each.id === item)) yield `the mistake ${id} is charged to an unknown item, ${item}`;
    for (const need of needsAny) if (!byId.has(need)) yield `the mistake ${id} needs an unknown check, ${need}`;
  }
}

/** Checks what an assignment.ts exports, since nothing type-checks it on the way in. */
export function validateAssignment(exported: unknown, file: string): AnyAssignment {
  if (typeof exported !== "object" || exported === null) {
    throw new UsageError(`${file}: expected \`export default defineAssignment({...})\`.`);
  }
  const assignment = exported as AnyAssignment;
  const [fault] = shapeFaults(assignment);
  const [broken] = fault ? [fault] : referenceFaults(assignment);
  if (broken) throw new UsageError(`${file}: ${broken}.`);
  return assignment;
}
