import type { Observation } from "../../3-observe/observation.js";
import { firstFailure, printsRight, type Reading, type Rules, readingsOf, seenAs } from "../../calls/judge.js";
import { type Notation, writtenStatements } from "../../calls/notation.js";
import { calleeOf, none } from "../../calls/values.js";
import { languages, shipped } from "../../languages/index.js";
import type { Reply, Step } from "../../model/calls.js";
import { rulesFor } from "../../run/calls.js";

/** The statement on which a test of functions fails. */
export interface CallFailure {
  observation: Observation;
  /** The statements up to it. */
  steps: Step[];
  step: Step;
  reply?: Reply;
  right: Reading;
  /** Absent unless it returned. */
  own?: Reading;
  printsRight: boolean;
  rules: Rules;
  notation: Notation;
  /** Those statements as the student would write them. */
  written: string[];
  /** The student's own name for a function. */
  nameOf(step: Step): string;
}

export async function callFailureOf(observation: Observation): Promise<CallFailure | undefined> {
  const { kase, transcript } = observation;
  const { calls = { language: "python", replies: [], signatures: async () => [] } } = transcript;
  const [rules, all] = [rulesFor(kase, calls), kase.steps ?? []];
  const first = firstFailure(all, calls.replies, rules);
  // A run that had to be stopped is shown at the statement in which it was.
  const at = transcript.limit && first >= 0 ? Math.min(calls.replies.length, all.length - 1) : first;
  const [step, reply] = [all[at], calls.replies[at]];
  if (!step) return undefined;
  const { notation } = (shipped(calls) ?? languages.python).calls;
  const [right = { printed: "", value: none }] = readingsOf(step, rules.surface);
  const own = reply?.kind === "returned" ? seenAs(reply, right) : undefined;
  const signatures = await calls.signatures();
  const nameOf = (each: Step): string => {
    const [call = ""] = writtenStatements(
      [{ source: "", expression: { kind: "call", name: calleeOf(each) ?? "", args: [] } }],
      notation,
      signatures,
    );
    return calleeOf(each) ? call.replace(/^new |\(.*/g, "") : "the call";
  };
  return {
    ...{ observation, step, reply, right, own, rules, notation, nameOf },
    steps: all.slice(0, at + 1),
    printsRight: !own || printsRight(step, own.printed, right.printed, rules),
    written: writtenStatements(all, notation, signatures).slice(0, at + 1),
  };
}
