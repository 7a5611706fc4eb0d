// How a case of an assignment without code is read and judged.
import { withHalves } from "../compare/numbers.js";
import { readingsWithoutPrompts, withEnterAfterPrompts, withoutPrompts } from "../compare/prompts.js";
import { sameText } from "../compare/text.js";
import { isBinary, shownFile } from "../files/text.js";
import type { Answers } from "../model/answers.js";
import type { Check, Look } from "../model/assignment.js";
import { type Comparison, isLoose, type NamedCase, spacesCount } from "../model/case.js";
import { testResult } from "../model/evaluation.js";
import { printedText, type Transcript, withTyping } from "../model/transcript.js";
import { callResults, callResultsOf } from "./call-answers.js";

/** The one group of an assignment without code. */
export const storedCases = "cases";

type Case = Omit<NamedCase, "group">;

const byDefault: Comparison = { mode: "default" };
const noFile = "(no such file was written)";

/** What reports call the output, which also says what the text beside it is. */
const outputNames: Partial<Record<Comparison["mode"], string>> = {
  contains: "output, which must contain the expected text",
  pattern: "output, which must match the expected pattern",
  checker: "output, beside one answer that is right",
};

/** The output of a run, in the reading that is right if one is. */
export function outputOf(transcript: Transcript, kase: Case): string {
  if (kase.steps) return callResultsOf(transcript, kase);
  const { halves, turns } = transcript;
  const { expected = "", comparison = byDefault } = kase;
  if (halves) {
    const rounded = turns.map((turn) => ({ ...turn, printed: withHalves(turn.printed, halves) }));
    return outputOf({ ...transcript, turns: rounded, halves: undefined }, kase);
  }
  const right = (readings: Iterable<string>): string | undefined => {
    for (const reading of readings) if (sameText(reading, expected, comparison)) return reading;
    return undefined;
  };
  if (comparison.mode === "ignore-prompts")
    return right(readingsWithoutPrompts(transcript)) ?? withoutPrompts(transcript);
  // A program that prints its input back itself gives the same screen.
  if (comparison.mode === "transcript") return right([printedText(transcript)]) ?? withTyping(transcript);
  const printed = printedText(transcript);
  const mayNeedEnter = turns.length > 1 && ["default", "lines"].includes(comparison.mode) && expected !== "";
  if (!mayNeedEnter || sameText(printed, expected, comparison)) return printed;
  return withEnterAfterPrompts(transcript, expected);
}

/** How the solution's run becomes a case's expected output. */
export function readingOf({ comparison }: Case): (transcript: Transcript) => string {
  return comparison?.mode === "ignore-prompts"
    ? withoutPrompts
    : comparison?.mode === "transcript"
      ? withTyping
      : printedText;
}

export function readsTurns({ comparison, steps }: Case): boolean {
  return !steps && (comparison?.mode === "ignore-prompts" || comparison?.mode === "transcript");
}

export function answersOf(transcript: Transcript, kase: Case): Answers {
  const { ruling, stderr, exitStatus, written } = transcript;
  if (kase.steps) return { [callResults]: callResultsOf(transcript, kase) };
  if (kase.test) {
    const failure = ruling ? `it fails\n${ruling.message}` : "it does not get to its end";
    return { [testResult]: ruling?.passes ? "it passes" : failure };
  }
  return {
    [outputNames[kase.comparison?.mode ?? "default"] ?? "output"]: outputOf(transcript, kase),
    ruling: ruling?.passes ? "accepted" : `rejected: ${ruling?.message ?? ""}`,
    "standard error": stderr,
    "exit status": exitStatus ?? "none",
    ...Object.fromEntries(
      Object.keys(kase.writes ?? {}).map((name) => [
        `the file ${name}`,
        written?.[name] ? shownFile(name, written[name]) : noFile,
      ]),
    ),
  };
}

function textLook(answer: string, comparison: Comparison): Omit<Look, "group"> {
  return {
    answer,
    exact: spacesCount(comparison),
    loose: isLoose(comparison) || comparison.mode === "numbers" || comparison.anyOrder === true,
    same: (actual, expected) => actual !== noFile && sameText(String(actual), String(expected), comparison),
  };
}

export function checkOf(kase: Case): Check<object> {
  const { id, title = `Test ${id}`, comparison = byDefault, test, stderr, exitStatus, writes = {} } = kase;
  if (kase.steps) return { id, title, looks: [{ answer: callResults, group: storedCases, case: id }] };
  const output = outputNames[comparison.mode] ?? "output";
  // A pattern or a checker is about the output alone.
  const forOthers: Comparison = isLoose(comparison) ? { mode: "lines" } : comparison;
  const looks = test
    ? [{ answer: testResult, loose: true }]
    : [
        comparison.mode === "checker" ? { answer: "ruling", shown: output, loose: true } : textLook(output, comparison),
        // Where the exit status is given, it alone says how the program must end.
        exitStatus === undefined ? { answer: "ending" } : { answer: "exit status", loose: true },
        ...(stderr === undefined ? [] : [textLook("standard error", forOthers)]),
        ...Object.entries(writes).map(([name, bytes]) =>
          textLook(`the file ${name}`, isBinary(name, bytes) ? { mode: "lines" } : forOthers),
        ),
      ];
  // A test that is worth nothing stands in an item that is. A check with no weight would be only a remark.
  return {
    id,
    title,
    ...(kase.weight && { weight: kase.weight }),
    looks: looks.map((look) => ({ ...look, group: storedCases, case: id })),
  };
}
