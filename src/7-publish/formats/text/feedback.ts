import { isMended } from "../../../5-score/mend.js";
import { isTeam, publishedIdOf } from "../../../6-class/teams.js";
import { sumOfPoints } from "../../../model/points.js";
import type { Results, SubmissionResult } from "../../../model/results.js";
import { linesOf } from "../../../model/transcript.js";
import { commentsOnCode, generalWords, rubricLinesOf } from "../decisions.js";
import { codeAt, placesToLookAt } from "../hints.js";
import { costWords, type Remark, remarksOf } from "../remarks.js";
import { oneLine } from "../safe-text.js";
import {
  caveatsOf,
  describeProblem,
  heldWords,
  mendWords,
  placeOf,
  replayCommandOf,
  scoreWords,
  skippedOf,
} from "../student-view.js";
import { timingWords } from "../timing.js";
import { exampleLines } from "./example.js";
import { clipped, paragraphs, quoted, wrap } from "./layout.js";

const indent = "   ";
/** Past this, more examples would only bury the first. */
const shownExamples = 8;

/** Wrong answers past the first few are told together, without their examples. */
function shortened(remarks: Remark[]): Remark[] {
  const rest = remarks
    .slice(shownExamples)
    .filter(({ isNamed, problem, example, decided }) => !isNamed && !problem && !decided && example);
  const [first, second] = rest;
  if (!first || !second) return remarks;
  const together: Remark = {
    title: "More tests fail",
    cost: sumOfPoints(rest.map(({ cost }) => cost)),
    items: [...new Set(rest.flatMap(({ items }) => items))],
    paragraphs: [
      `${rest.map(({ title }) => title).join(". ")}.`,
      "Fix the mistakes above first, since that may put these right too.",
    ],
    isNamed: false,
  };
  return remarks.flatMap((remark) => (remark === first ? together : rest.includes(remark) ? [] : remark));
}

export function remarkLines(
  { paragraphs, problem, example }: Pick<Remark, "paragraphs" | "problem" | "example">,
  replay: string | undefined,
  code = "",
): string[] {
  return [
    ...paragraphs.flatMap((paragraph) => wrap(paragraph, indent)),
    ...(problem ? wrap(describeProblem(problem), indent) : []),
    ...(code.trim() ? quoted([code.trim()], `${indent}  `) : []),
    ...(example && replay
      ? [
          ...(paragraphs.length > 0 || problem ? [""] : []),
          ...exampleLines(example, indent),
          `${indent}To repeat it:`,
          `${indent}  ${oneLine(replay)}`,
        ]
      : []),
  ];
}

function rubricLines(result: SubmissionResult): string[] {
  const lines = rubricLinesOf(result);
  const width = Math.min(58, Math.max(...lines.map(({ title }) => title.length)));
  return lines.flatMap(({ title, points, mark, notes }) => [
    `  ${{ full: "ok", short: "--", open: ".." }[mark]}  ${clipped(oneLine(title), width).padEnd(width)}  ${points.padStart(11)}`,
    ...notes.flatMap((note) => wrap(note, "      ")),
  ]);
}

export function instructorLines(results: Results, result: SubmissionResult): string[] {
  const lines = [
    ...generalWords(results, result).flatMap((words) => wrap(words, indent)),
    ...commentsOnCode(result).flatMap(({ words, ...place }) =>
      wrap(place.line ? `${placeOf(place)}: ${words}` : words, indent),
    ),
  ];
  return lines.length > 0 ? ["From your instructor", ...lines] : [];
}

/** Why nothing ran, if nothing did. */
export function reasonLines(result: SubmissionResult): string[] {
  const { reason, problem, graderFault, missingLibrary, score } = result;
  if (reason === undefined) return [];
  if (!problem && score !== null) return wrap(`It could not be graded automatically. ${reason}`);
  // A missing library may as well be a misspelt name.
  if (!problem)
    return wrap(
      `${reason} ${graderFault && !missingLibrary ? "This is not your fault, and it is" : "This is"} not a zero.`,
    );
  return [
    isMended(result) ? "Why your program does not build" : "Your program does not build, so no check could be tried.",
    ...wrap(describeProblem(problem), indent),
    "",
    `${indent}The full message:`,
    ...quoted(linesOf(reason), indent),
  ];
}

export function hintLines(result: SubmissionResult, remarks: Remark[]): string[] {
  const lines = placesToLookAt(result, remarks).flatMap(({ code, messages, ...place }) => [
    `${indent}${oneLine(placeOf(place))}:`,
    ...quoted([code.trim()], `${indent}  `),
    ...messages.flatMap((message) => wrap(message, `${indent}  `)),
  ]);
  return lines.length > 0 ? ["Where to look", ...lines] : [];
}

/** A student's report as plain text in 80 columns. `path` is where the replay commands find the program. */
export function feedbackText(results: Results, result: SubmissionResult, path = "."): string {
  const remarks = remarksOf(result);
  const sections = [
    [
      ...wrap(
        `${results.title}: ${publishedIdOf(result)}${isTeam(result) && result.student.group ? `, for the team ${result.student.group}` : ""}`,
      ),
      `${results.estimate ? "Estimated score" : "Score"}: ${scoreWords(result)}`,
      ...caveatsOf(results).flatMap((caveat) => wrap(caveat)),
      ...wrap(heldWords(result) ?? ""),
      ...timingWords(results, result).flatMap((words) => wrap(words)),
      ...wrap(mendWords(result) ?? ""),
    ],
    rubricLines(result),
    instructorLines(results, result),
    reasonLines(result),
    hintLines(result, remarks),
    result.notes.flatMap((note) => wrap(note, "Note: ")),
    ...shortened(remarks).map((remark, index) => {
      const replay = remark.example && replayCommandOf(results, remark.example, path);
      return [
        ...wrap(`${remark.title} (${costWords(remark)})`, `${index + 1}. `),
        ...remarkLines(remark, replay, codeAt(result, remark.problem ?? {})),
      ];
    }),
    ...skippedOf(result).map(({ why, cost, checks }) => [
      ...wrap(`Not tried${cost > 0 ? ` (-${cost})` : ""}. ${why}`),
      ...checks.flatMap(({ title }) => wrap(title, "   - ")),
    ]),
  ];
  return paragraphs(sections);
}
