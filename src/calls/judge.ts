// Says whether what came of each statement is what its test expects.
import { sameText } from "../compare/text.js";
import type { Reply, Step, Surface, Value } from "../model/calls.js";
import type { Comparison } from "../model/case.js";
import { type Dialect, sameValue } from "./compare.js";
import { written } from "./notation.js";
import { calleeOf, none, partsOf, plainName } from "./values.js";

/** All that bears on a verdict, besides the step and its reply. */
export interface Rules {
  surface: Surface;
  dialect: Dialect;
  comparison: Comparison;
}

/** One way to read the lines under a statement. */
export interface Reading {
  printed: string;
  value: Value;
}

/** What the other languages throw by themselves, where Python would raise each of these. */
const counterparts: Record<string, RegExp> = {
  ValueError: /IllegalArgument|NumberFormat|NoSuchElement|invalid_argument|RangeError/,
  IndexError: /OutOfBounds|NoSuchElement|EmptyStack|out_of_range|RangeError/,
  KeyError: /NoSuchElement|out_of_range/,
  ZeroDivisionError: /ArithmeticException/,
};

export function wantedBy(step: Step, { wanted }: Surface): Surface["wanted"][number] | undefined {
  return wanted.find(({ name }) => name === calleeOf(step));
}

/** The likeliest first. A last line such as `3` may have been printed or returned, and only a solution can say which. */
export function readingsOf(step: Step, surface: Surface): Reading[] {
  const [asValue, asPrinted] = [
    { printed: step.printed, value: step.value ?? none },
    { printed: step.answer, value: none },
  ];
  if (!step.value) return [asValue];
  if (surface.printers?.includes(calleeOf(step) ?? "")) return [asPrinted];
  const isOpen = step.expression.kind === "python" || (!surface.printers && wantedBy(step, surface)?.prints);
  return isOpen ? [asValue, asPrinted] : [asValue];
}

/** Whether it counts what a statement prints. */
export function mindsPrinting(step: Step, surface: Surface): boolean {
  const { prints = step.printed !== "", name = "" } = wantedBy(step, surface) ?? {};
  return prints || !!surface.printers?.includes(name);
}

const holdsObject = (value: Value): boolean => partsOf(value).some(({ kind }) => kind === "object");

/** An object has no literal, so it is held against the text that its test shows, as doctest would. */
export function seenAs({ printed, value }: Reading, right: Reading): Reading {
  return holdsObject(value) && right.value.kind === "none" && right.printed !== ""
    ? { printed: `${printed}${written(value)}\n`, value: none }
    : { printed, value };
}

export function printsRight(step: Step, own: string, right: string, { surface, comparison }: Rules): boolean {
  // A statement that prints a result must not fail by what its function printed on the way.
  const start = step.expression.kind === "python" ? -right.split("\n").length : 0;
  const last = own.split("\n").slice(start).join("\n");
  return (!mindsPrinting(step, surface) && right === "") || sameText(last, right, comparison);
}

export function returnsRight(step: Step, own: Value, right: Value, { surface, dialect, comparison }: Rules): boolean {
  // Outside Python, a function with nothing to return often gives its object or a status.
  const isFree = !dialect.isPython && right.kind === "none" && wantedBy(step, surface)?.returns === false;
  return isFree || sameValue(own, right, dialect, comparison);
}

function raisesRight(
  name: string,
  { types, isMeant }: Reply & { kind: "raised" },
  { ownsException }: Dialect,
): boolean {
  if (types.some((type) => plainName(type) === plainName(name))) return true;
  const isCounterpart = Object.entries(counterparts).some(
    ([python, others]) =>
      (python === name && others.test(types.join())) || (types.includes(python) && others.test(name)),
  );
  return !ownsException(name) && (!!isMeant || isCounterpart);
}

export function isRight(step: Step, reply: Reply | undefined, rules: Rules): boolean {
  if (step.raises) return reply?.kind === "raised" && raisesRight(step.raises, reply, rules.dialect);
  if (reply?.kind !== "returned") return false;
  return readingsOf(step, rules.surface).some((right) => {
    const own = seenAs(reply, right);
    return printsRight(step, own.printed, right.printed, rules) && returnsRight(step, own.value, right.value, rules);
  });
}

/** The place of the first step that fails, or -1. */
export function firstFailure(steps: Step[], replies: Reply[], rules: Rules): number {
  return steps.findIndex((step, at) => !isRight(step, replies[at], rules));
}
