import type { Reply, Statement, Step } from "../model/calls.js";
import { linesOf } from "../model/transcript.js";
import { stepOf, tracebackLine } from "./doctest.js";
import { written } from "./notation.js";

/** A statement with what came of it for its answer. */
export function answeredBy({ source, variable, expression }: Statement, reply: Reply): Step {
  const value = reply.kind === "returned" && reply.value.kind !== "none" ? linesOf(written(reply.value)) : [];
  const [message] = reply.kind === "raised" ? reply.message.split("\n") : [];
  const raised =
    reply.kind === "raised" ? [tracebackLine, `${reply.types[0] ?? "Exception"}${message ? `: ${message}` : ""}`] : [];
  return stepOf({ source, variable, expression }, [
    ...linesOf(reply.printed).map((line) => line.trimEnd()),
    ...value,
    ...raised,
  ]);
}

/** Some statements as steps that expect nothing yet. */
export function unanswered(statements: Statement[]): Step[] {
  return statements.map(({ source, variable, expression }) => ({
    source,
    variable,
    expression,
    answer: "",
    printed: "",
  }));
}
