// Writes the solution's answers into the files of calls, and leaves every other line as it is.
import { readFileSync } from "node:fs";
import { problemOf } from "../4-explain/run-words.js";
import { describeProblem } from "../7-publish/formats/student-view.js";
import type { LoadedAssignment } from "../assignment/load.js";
import { answeredBy } from "../calls/answers.js";
import { answerLines, readCalls } from "../calls/doctest.js";
import { isRight } from "../calls/judge.js";
import { textOfFile } from "../files/text.js";
import type { Step } from "../model/calls.js";
import type { NamedCase } from "../model/case.js";
import { UsageError } from "../model/errors.js";
import { groupBy } from "../model/group-by.js";
import { rulesFor } from "../run/calls.js";
import { invocationOf, type Runnable } from "../run/invocation.js";
import type { ExpectedOutput } from "./generate.js";

/** An exception is an answer where the solution throws it on purpose, or where the test says so. */
export async function stepsBySolution(
  kase: NamedCase,
  solution: Runnable,
  title = `the case ${kase.id}`,
): Promise<Step[]> {
  const run = await solution(invocationOf({ ...kase, expected: undefined }));
  const { calls } = run;
  const steps = (kase.steps ?? []).map((step, at) => {
    const reply = calls?.replies[at];
    const isAccident =
      reply?.kind === "raised" && !step.raises && (!reply.isMeant || reply.types.includes("AssertionError"));
    if (!calls || !reply || isAccident || run.ending !== "exited") return undefined;
    const made = answeredBy(step, reply);
    // An answer that is right stays as the instructor wrote it.
    return step.answer !== "" && isRight(step, reply, rulesFor(kase, calls)) ? step : made;
  });
  if (steps.every((step) => step !== undefined)) return steps;
  // Only a run that expects something has its exception explained.
  const failing = (kase.steps ?? []).map((step, at) => steps[at] ?? step);
  const problem = problemOf(run) ?? problemOf(await solution(invocationOf({ ...kase, steps: failing, expected: "" })));
  throw new UsageError(`The solution fails on ${title}. ${problem ? describeProblem(problem) : ""}`.trim());
}

export async function expectedCalls({ fixedCases }: LoadedAssignment, solution: Runnable): Promise<ExpectedOutput[]> {
  const outputs: ExpectedOutput[] = [];
  for (const [file, cases] of groupBy(
    fixedCases.filter(({ steps }) => steps),
    ({ folder }) => folder,
  )) {
    const text = textOfFile(readFileSync(file));
    const lines: (string | string[])[] = text.split("\n");
    for (const [index, { places }] of readCalls(text, file).entries()) {
      const kase = cases[index] as NamedCase;
      for (const [at, step] of (await stepsBySolution(kase, solution)).entries()) {
        const { start = 0, end = 0, indent = "" } = places[at] ?? {};
        if (step.answer === kase.steps?.[at]?.answer) continue;
        lines.fill([], start, end);
        lines[start - 1] = [lines[start - 1] ?? [], answerLines(step.answer).map((line) => indent + line)].flat();
      }
    }
    const content = lines.flat().join("\n");
    outputs.push({ file, content, isStale: content !== text });
  }
  return outputs;
}
