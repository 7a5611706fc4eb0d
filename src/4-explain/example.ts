import { stripVTControlCharacters } from "node:util";
import { endedInError, type Observation, type Sample, unansweredOf } from "../3-observe/observation.js";
import { outputOf } from "../assignment/case-checks.js";
import { linesWith } from "../compare/printed-rows.js";
import { textOfFile } from "../files/text.js";
import { type Answer, type Answers, anything, type Grid, hasGap, isGrid, showAnswer } from "../model/answers.js";
import type { NamedCase } from "../model/case.js";
import type { Difference, Example, Verdict } from "../model/evaluation.js";
import { linesOf, printedText, type Transcript, type Turn } from "../model/transcript.js";
import type { RunResult } from "../run/invocation.js";
import { callDifference } from "./calls/difference.js";
import { type CallFailure, callFailureOf } from "./calls/failure.js";
import type { Hypothesis } from "./hypothesis.js";
import type { Oracle } from "./oracle.js";
import type { FormFaults } from "./output/form-faults.js";
import { textsOf } from "./output/outputs.js";
import { endingWords, problemOf } from "./run-words.js";

const maxCharacters = 4000;
const maxLines = 60;
const mostSearched = 50_000;
const maxUnreadLines = 28;

/** How a dialog went, where that was not simply line for line as the reference takes it. */
function typingOf({ kase, transcript }: Observation): Pick<Example, "typed" | "endedAfter"> {
  const typed = transcript.turns.flatMap((turn) => turn.typed ?? []);
  if (typed.some((line, at) => line !== kase.input[at])) return { typed: typed.slice(0, maxLines).map(clip) };
  if (typed.length === kase.input.length) return {};
  return transcript.ending === "still-waiting" ? { typed } : { endedAfter: typed.length };
}

/** A driver's first screenful is often a comment on the course, which would push its calls out of a report. */
function withoutOpeningRemarks(code: string): string {
  return code.replace(/^(\s*(#(?!\s*(include|define|if|pragma)).*|\/\/.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""))+\s*\n/, "");
}

/** What was started, and with which files. */
function startOf(
  kase: NamedCase,
  { notStarted, driver: ran }: RunResult,
  programName = "program",
): Pick<Example, "files" | "command" | "driver" | "notStarted"> {
  const { start, args, test } = kase;
  const file = start?.drivers?.find(({ path }) => path === ran) ?? start?.drivers?.[0];
  const driver =
    file && test?.source !== ""
      ? { name: file.path, text: clip(test?.source ?? withoutOpeningRemarks(textOfFile(file.bytes))) }
      : undefined;
  const command = (args ?? start?.program) === undefined ? undefined : [start?.program ?? programName, ...(args ?? [])];
  // Such a case is often given every data file of its assignment.
  const mentions = file || args ? [driver?.text, ...(args ?? []), ...kase.input].join("\n") : undefined;
  const all = Object.entries(kase.files);
  const named = all.filter(([name]) => (mentions ?? kase.input.join("\n")).includes(name));
  const files = mentions !== undefined || named.length > 0 ? named : all;
  return {
    files: Object.fromEntries(files.map(([name, text]) => [name, clip(text)])),
    ...(command && { command }),
    ...(driver && { driver }),
    ...(notStarted && { notStarted }),
  };
}

const plainText = (text: string): string => stripVTControlCharacters(text).replace(/^\n+/, "").trimEnd();

function asPrinted(answer: Answer): Answer {
  if (Array.isArray(answer) && !isGrid(answer)) return answer.map(asPrinted);
  return answer === anything || hasGap(answer) ? "(no answer)" : answer;
}

function isAllGap(answer: Answer): boolean {
  return Array.isArray(answer) ? answer.length > 0 && answer.every(isAllGap) : hasGap(answer);
}

const lettersOf = (text: string): string =>
  stripVTControlCharacters(text)
    .replace(/[^\p{L}\d]/gu, "")
    .toLowerCase();

/** The reference's answer beside the program's, or beside what the program printed in place of one. */
function answersOf({ observation, look }: Sample, right: Answers, quotes: Record<string, string> = {}): Difference {
  const { answers, transcript } = observation;
  const label = look.shown ?? look.answer;
  const [actual, printed] = [answers[label], printedText(transcript)];
  const quote = plainText([answers[quotes[label] ?? ""] ?? []].flat().join("\n"));
  if (isAllGap(actual)) {
    const text = linesOf(quote || plainText(printed.slice(-maxCharacters)))
      .slice(-maxUnreadLines)
      .join("\n");
    return { ...differenceOf(label, right[label], ""), actual: clip(text), kind: "unread" };
  }
  const difference = differenceOf(label, right[label], asPrinted(actual));
  if (typeof difference.actual !== "string") return difference;
  const [all, lines] = [printed.length > maxCharacters ? undefined : lettersOf(printed), linesOf(difference.actual)];
  const isScreen = observation.kase.comparison?.mode === "transcript";
  const isOurs = all !== undefined && !isScreen && !lines.every((line) => all.includes(lettersOf(line)));
  return {
    ...difference,
    ...(look.exact && { exact: true }),
    ...(quote !== "" && quote !== difference.actual && { quote: clip(quote) }),
    ...((isOurs || look.loose) && { kind: "described" }),
  };
}

function linesOfGrids({ expected, actual }: Difference, ...runs: Transcript[]): Partial<Difference> {
  const [expectedLines, actualLines] = [expected, actual].map((side, at) =>
    typeof side === "string"
      ? undefined
      : linesWith(side, plainText(printedText(runs[at] ?? { turns: [] }).slice(-mostSearched))),
  );
  return { ...(expectedLines && { expectedLines }), ...(actualLines && { actualLines }) };
}

/** A test of functions types nothing, and is shown by its calls. */
function ofCall(failure: CallFailure): Pick<Example, "calls" | "input" | "files" | "difference"> {
  const { files, input } = failure.observation.kase;
  const difference = callDifference(failure);
  return {
    calls: failure.written.slice(-maxLines).map(clip),
    input: [],
    files: Object.fromEntries(
      Object.entries(files).flatMap(([name, text]) => (input.join().includes(name) ? [[name, clip(text)]] : [])),
    ),
    difference: { ...difference, ...differenceOf(difference.label, difference.expected, difference.actual) },
  };
}

/** A failure as reports show it. `others` are the program's other mistakes, which are named where they show here too. */
export async function exampleOf(
  sample: Sample,
  oracle: Oracle,
  others: Hypothesis,
  formFaults?: FormFaults,
): Promise<Example> {
  const { observation, look } = sample;
  const { kase, transcript } = observation;
  const { assignment } = oracle.key.suite;
  const reference = await oracle.key.observe(kase);
  const [expected, actual] = [endingWords[reference.transcript.ending], endingWords[transcript.ending]];
  const alsoShows: string[] = [];
  for (const form of others) if (await oracle.changes([form], kase, look)) alsoShows.push(form.mistake.id);
  const unanswered = unansweredOf(observation);
  const reason = !kase.test && transcript.ruling?.passes === false && transcript.ruling.message;
  const problem = problemOf(transcript) ?? (reason ? { message: `The checker says: ${reason}` } : undefined);
  const call = kase.steps && (await callFailureOf(observation));
  const difference: Difference =
    look.answer === "ending"
      ? { label: "ending", expected, actual, kind: "described" }
      : answersOf(sample, await oracle.key.answers(kase), assignment.quotes);
  const form = formFaults?.mend({ observation, ...(await textsOf(observation, oracle.key)) });
  const isWholeOutput =
    form && !form.isRight && form.rules.length > 0 && difference.actual === outputOf(transcript, kase);
  const isStderrUnseen =
    !problem && !kase.test && !kase.steps && kase.stderr === undefined && transcript.stderr.trim() !== "";
  return {
    case: kase.id,
    ...startOf(kase, transcript, assignment.programName),
    input: kase.input.slice(0, maxLines).map(clip),
    ...(assignment.play && typingOf(observation)),
    ...(unanswered !== undefined && { unanswered: clip(unanswered) }),
    ...(alsoShows.length > 0 && { alsoShows }),
    expected: clip(printedText(reference.transcript)),
    actual: clip(printedText(transcript)),
    ...(isStderrUnseen && { stderr: clip(transcript.stderr) }),
    difference: {
      ...difference,
      ...linesOfGrids(difference, reference.transcript, transcript),
      ...(isWholeOutput && { inForm: clip(form.text) }),
    },
    ...(call && ofCall(call)),
    dialog: clipTurns(transcript.turns),
    ...(problem && { problem }),
    ...(kase.hidden && { hidden: true }),
  };
}

export function verdictOf({ observation, look }: Sample): Verdict {
  const { ending } = observation.transcript;
  if (ending === "still-waiting" && unansweredOf(observation) !== undefined) return ending;
  if (endedInError(observation)) return "crashed";
  // A dialog is normally left while the program waits, so that is a fault only where the ending is what is checked.
  if (ending === "exited" || (ending === "still-waiting" && look.answer !== "ending")) return "wrong-output";
  return ending;
}

function differenceOf(label: string, expected: Answer, actual: Answer): Difference {
  const clipGrid = (grid: Grid): Grid => grid.slice(0, maxLines).map((row) => row.slice(0, maxLines));
  const show = (answer: Answer): string | Grid => (isGrid(answer) ? clipGrid(answer) : showAnswer(answer));
  const [left, right] = [show(expected), show(actual)];
  if (typeof left !== "string" || typeof right !== "string") {
    return { label, expected: left, actual: typeof right === "string" ? clip(right) : right };
  }
  // A long output is cut to the part where the two first differ.
  const start = Math.max(left.length, right.length) > maxCharacters ? startOfDifference(left, right) : 0;
  const cut = (text: string): string => (start > 0 ? "…\n" : "") + clip(text.slice(start));
  return { label, expected: cut(left), actual: cut(right) };
}

function startOfDifference(left: string, right: string): number {
  let index = 0;
  while (index < left.length && left[index] === right[index]) index++;
  const lineStart = left.lastIndexOf("\n", index - 1) + 1;
  return Math.max(lineStart, index - 200);
}

function clip(text: string): string {
  // A slice would keep the whole of a long output in memory, so the part is copied.
  return text.length > maxCharacters ? `${structuredClone(text.slice(0, maxCharacters))}…` : text;
}

function clipTurns(turns: Turn[]): Turn[] {
  const kept: Turn[] = [];
  let room = 2 * maxCharacters;
  for (const { typed, printed } of turns.slice(0, maxLines)) {
    if (room <= 0) break;
    kept.push({ ...(typed !== undefined && { typed: clip(typed) }), printed: clip(printed) });
    room -= printed.length + (typed?.length ?? 0);
  }
  return kept;
}
