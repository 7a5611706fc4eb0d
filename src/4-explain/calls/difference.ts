import { cellsOf } from "../../assignment/call-answers.js";
import { written } from "../../calls/notation.js";
import { numberIn } from "../../calls/values.js";
import type { Grid } from "../../model/answers.js";
import type { Value } from "../../model/calls.js";
import type { Difference } from "../../model/evaluation.js";
import { endingWords } from "../run-words.js";
import type { CallFailure } from "./failure.js";

/** What the failing statement should have done, beside what it did, in the student's language. */
export function callDifference(failure: CallFailure, { asText = false } = {}): Difference {
  const { observation, step, reply, right, own, printsRight, notation, rules, nameOf } = failure;
  const shown = (value: Value): string => written(value, notation);
  const throws = rules.dialect.isPython ? "raises" : "throws";
  const name = step.variable ? "the call" : nameOf(step);
  if (step.raises || !own) {
    const exception = step.raises && rules.dialect.ownsException(step.raises) ? step.raises : "an exception on purpose";
    const gives =
      right.value.kind !== "none"
        ? `it gives ${shown(right.value)}`
        : right.printed
          ? `it prints\n${right.printed}`
          : "it gets to its end";
    const actual =
      reply?.kind === "raised"
        ? `it ${throws} ${reply.types[0] ?? "something"}`
        : own
          ? `it returns ${shown(own.value)}`
          : endingWords[observation.transcript.ending];
    return {
      label: `what ${name} does`,
      expected: step.raises ? `it ${throws} ${exception}` : gives,
      actual,
      kind: "described",
    };
  }
  if (!printsRight) return { label: `what ${name} prints`, expected: right.printed, actual: own.printed };
  const { expression } = step;
  const label =
    expression.kind === "variable"
      ? `what ${expression.name} holds afterwards`
      : expression.kind === "field"
        ? `what ${name} holds`
        : `what ${name} returns`;
  const [expected, actual] = [right.value, own.value].map((value): Grid | undefined =>
    cellsOf(value)?.map((row) =>
      row.map((cell) =>
        cell.kind === "text" && cell.value.trim().length === 1 ? cell.value : String(numberIn(cell) ?? shown(cell)),
      ),
    ),
  );
  if (!asText && expected && actual && expected.length > 1 && expected.join("\n") !== actual.join("\n"))
    return { label: `${label}, row by row`, expected, actual };
  // The order of a map or a set is free, so marks under its characters would mislead.
  const isUnordered = /[{]/.test(written(right.value)) && right.value.kind !== "text";
  return { label, expected: shown(right.value), actual: shown(own.value), ...(isUnordered && { kind: "described" }) };
}
