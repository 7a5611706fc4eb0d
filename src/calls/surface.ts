// What a file of calls asks of a submission, and of its language.
import type { Call, Step, Value, Wanted } from "../model/calls.js";
import { namesCalledIn } from "./doctest.js";
import { calleeOf, isCollection, isValue, itemsOf, literalOf, none, partsOf } from "./values.js";

/** Something in a call that not every language has. Each completes "it cannot take". */
export const needs = {
  python: "a statement that is more than a literal, a variable or a call",
  objects: "an object",
  exceptions: "an exception",
  maps: "a map or a set",
  nesting: "a list of lists",
  "returned-lists": "a list as a result",
  "mixed-lists": "a list of several kinds of value",
  "mixed-results": "results of several kinds from one function",
  "optional-numbers": "None in place of a number",
  "large-numbers": "a whole number beyond 2 to the power 53",
  "huge-numbers": "a whole number beyond 64 bits",
} as const;
export type Need = keyof typeof needs;

const familyOf = ({ kind }: Value): string => (kind === "real" ? "whole" : kind === "tuple" ? "list" : kind);

function needsOfValue(value: Value): Need[] {
  const size = value.kind === "whole" ? BigInt(value.digits.replace("-", "")) : 0n;
  const items = itemsOf(value);
  const found: Partial<Record<Need, boolean>> = {
    maps: value.kind === "map" || value.kind === "set",
    nesting: items.some(isCollection),
    "mixed-lists": value.kind === "list" && new Set(items.map(familyOf)).size > 1,
    "large-numbers": size > 2n ** 53n,
    "huge-numbers": size >= 2n ** 63n,
  };
  return (Object.keys(found) as Need[]).filter((need) => found[need]);
}

/** What one step needs. That depends on the other results of its function too. */
export function needsOf(step: Step, resultsOf: (name?: string) => Value[]): Need[] {
  const { expression, value, raises } = step;
  const parts = [expression, ...(value ? [value] : [])].flatMap(partsOf);
  const results = new Set(resultsOf(calleeOf(step)).map(familyOf));
  const isOptional = results.delete("none") && results.size > 0 && !results.has("text");
  const found: Partial<Record<Need, boolean>> = {
    python: expression.kind === "python",
    objects: parts.some((part) => "target" in part && part.target),
    exceptions: raises !== undefined,
    "returned-lists": expression.kind === "call" && value !== undefined && isCollection(value),
    "mixed-results": results.size > 1,
    "optional-numbers": isOptional,
  };
  return [
    ...(Object.keys(found) as Need[]).filter((need) => found[need]),
    ...parts.filter(isValue).flatMap(needsOfValue),
  ];
}

/** What each function returns in some tests. */
export function resultsIn(tests: Step[][]): (name?: string) => Value[] {
  const results = new Map<string | undefined, Map<string, Value>>();
  for (const step of tests.flat().filter((each) => calleeOf(each) && !each.raises && !each.variable && !each.printed)) {
    const { value = none } = step;
    results.set(calleeOf(step), (results.get(calleeOf(step)) ?? new Map()).set(value.kind, value));
  }
  return (name) => [...(results.get(name)?.values() ?? [])];
}

/** Each function, class, method and field that some tests use, once for each number of arguments. */
export function wantedIn(tests: Step[][]): Wanted[] {
  const all = new Map<string, Wanted>();
  const add = (name: string, isMember: boolean, call?: Call, steps: Step[] = []): void => {
    const key = JSON.stringify([name, isMember, call?.args.length]);
    const known = all.get(key) ?? { name, isMember, prints: false, returns: false };
    const args = call?.args.map((each, at) => [
      ...new Set([...(known.args?.[at] ?? []), literalOf(each, steps)?.kind ?? "object"]),
    ]);
    all.set(key, { ...known, ...(args && { args }) });
  };
  for (const steps of tests) {
    for (const step of steps) {
      if (step.expression.kind === "python") for (const name of namesCalledIn(step)) add(name, false);
      for (const part of partsOf(step.expression)) {
        if (part.kind === "field") add(part.name, true);
        if (part.kind === "call") add(part.name, part.target !== undefined, part, steps);
      }
    }
  }
  const named = (test: (step: Step) => boolean): Set<string | undefined> =>
    new Set(tests.flat().filter(test).map(calleeOf));
  const [printing, returning] = [named(({ printed }) => printed !== ""), named(({ value }) => value !== undefined)];
  return [...all.values()].map((each) => ({
    ...each,
    prints: printing.has(each.name),
    returns: returning.has(each.name),
  }));
}
