import * as z from "zod";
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

const aFunction = z.custom((value) => typeof value === "function", "expected a function");

/** Only what the engine could not work without is demanded, and any further key is let through. */
const shape = z.object({
  format: z.literal(1, "this format needs a newer gridgrade").nullish(),
  id: z.string().regex(/^\w[\w.-]*$/, "expected only letters, digits, dots and dashes"),
  title: z.string(),
  steps: z.custom((value) => typeof value === "object", "expected an object"),
  reference: aFunction,
  groups: z.object({}),
  read: aFunction,
  costs: z.record(z.string(), z.number().min(0)).nullish(),
  rubric: z
    .array(
      z
        .object({
          points: z.number().min(0),
          manual: z.boolean().nullish(),
          checks: z.array(z.object({ weight: z.number().nullish() })),
        })
        .refine(({ manual, checks }) => manual || checks.some(({ weight }) => weight !== 0), {
          path: ["checks"],
          error: "expected a check with weight",
        })
        .refine(({ manual, checks }) => !manual || checks.length === 0, {
          path: ["checks"],
          error: "expected none, since a person marks this item",
        }),
    )
    .min(1)
    .refine((items) => items.some(({ manual }) => !manual), "expected an item with checks"),
});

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
    if (!rubric.some((each) => each.id === item && !each.manual))
      yield `the mistake ${id} is charged to an unknown item, ${item}`;
    for (const need of needsAny) if (!byId.has(need)) yield `the mistake ${id} needs an unknown check, ${need}`;
  }
}

/** Checks what an assignment.ts exports, since nothing type-checks it on the way in. */
export function validateAssignment(exported: unknown, file: string): AnyAssignment {
  if (typeof exported !== "object" || exported === null) {
    throw new UsageError(`${file}: expected \`export default defineAssignment({...})\`.`);
  }
  const [issue] = shape.safeParse(exported).error?.issues ?? [];
  if (issue) throw new UsageError(`${file}: ${z.core.toDotPath(issue.path)}: ${issue.message}.`);
  // The export itself is returned, since parsing would copy it and drop the keys that the schema leaves open.
  const assignment = exported as AnyAssignment;
  const [broken] = referenceFaults(assignment);
  if (broken) throw new UsageError(`${file}: ${broken}.`);
  return assignment;
}
