import { isHeld, openReview } from "../../../6-class/settled.js";
import { scoredIdsOf } from "../../../6-class/teams.js";
import { type CsvRow, decimalSignOf, numberIn, type Table, withCell } from "../../../files/csv.js";
import type { Results, SubmissionResult } from "../../../model/results.js";
import { type Listed, ownersOf } from "./owners.js";

/** Where the students and their grades are in a downloaded gradebook. */
export interface Gradebook {
  table: Table;
  column: number;
  /** A maximum is absent where the file gives none. */
  students: (Listed & { label: string; maximum?: number; locked?: boolean })[];
  /** Its import passes over a grade that is above the maximum. */
  stopsAtMaximum?: boolean;
}

export interface Exported<Content = string> {
  content: Content;
  /** What the instructor must still see to. */
  warnings: string[];
}

/** To two decimals, and never rounded up to full marks. */
export function scaled(score: number, maxScore: number, maximum: number): number {
  const value = Math.round((100 * score * maximum) / maxScore) / 100;
  return score < maxScore && value >= maximum ? Math.max(0, Math.round(100 * maximum - 1) / 100) : value;
}

/**
 * Writes final scores into one column, and leaves every other character of the file as it was. Rows are matched
 * against the whole class, also where only some `chosen` results are written.
 */
export function fillGradebook(
  results: Results,
  { table, column, students, stopsAtMaximum }: Gradebook,
  chosen: SubmissionResult[] = results.submissions,
): Exported {
  const owners = ownersOf(results.submissions, students);
  const isChosen = new Set(chosen);
  const decimalSign = decimalSignOf(table);
  const filled = new Map<CsvRow, string>();
  const warnings: string[] = [];
  for (const { row, label, maximum, locked } of students) {
    const owner = owners.get(row);
    const result = owner && "result" in owner && isChosen.has(owner.result) ? owner.result : undefined;
    const review = result ? openReview(result) : [];
    if (owner && "doubt" in owner)
      warnings.push(`${label} is left for you, since ${owner.doubt}; the row is unchanged.`);
    else if (!result) warnings.push(`${label} has no submission in the results; the row is unchanged.`);
    else if (result.finalScore === null)
      warnings.push(`${label} was not graded; the row is unchanged. ${result.reason}`);
    else if (isHeld(result))
      warnings.push(`${label} is held until a person decides; the row is unchanged: ${review.join("; ")}.`);
    else if (locked) warnings.push(`${label} has a locked grade; the row is unchanged.`);
    else if (result.excused || row.cells[column]?.toUpperCase() === "EX")
      warnings.push(`${label} is excused; the row is unchanged.`);
    else {
      const score = stopsAtMaximum ? Math.min(result.finalScore, result.maxScore) : result.finalScore;
      if (score < result.finalScore) warnings.push(`${label} has extra credit, which this gradebook does not take.`);
      const value = String(scaled(score, result.maxScore, maximum ?? result.maxScore));
      filled.set(row, withCell(row, table.delimiter, column, value.replace(".", decimalSign)));
      const before = numberIn(row.cells[column]);
      if (before !== undefined && before !== Number(value))
        warnings.push(`${label} had ${before}, and now has ${value}.`);
      if (review.length > 0) warnings.push(`${label} got ${value} but still awaits review: ${review.join("; ")}.`);
    }
  }
  warnings.unshift(
    `Filled in ${filled.size} of ${students.length} rows of the column "${table.header.cells[column]}".`,
  );
  const matched = new Set([...owners.values()].flatMap((owner) => ("result" in owner ? owner.result : [])));
  for (const { id, student, finalScore, maxScore } of chosen.filter(
    (submission) => !matched.has(submission) && scoredIdsOf(submission).length > 0,
  )) {
    const score = finalScore === null ? "" : ` Its score is ${finalScore} out of ${maxScore}.`;
    warnings.push(
      `${id}${student.name ? ` (${student.name})` : ""} could not be matched to a row of the gradebook.${score}`,
    );
  }
  // Excel's plain CSV is in the machine's own code page, with a question mark for each letter that this lacks.
  const mayLackLetters =
    table.encoding === "Windows-1252" || students.some(({ names, team }) => `${names}${team}`.includes("?"));
  if (mayLackLetters && matched.size < results.submissions.length)
    warnings.push("The file's names may have lost letters in saving. Download it again, or save it as CSV UTF-8.");
  if (students.some(({ maximum }) => maximum === undefined))
    warnings.push("The gradebook gives no maximum for the column, so the scores are not scaled.");
  if (table.all[0] !== table.header || table.delimiter !== ",") {
    warnings.push(
      "The file has been saved by a spreadsheet. If the import refuses it, export again into a fresh download.",
    );
  }
  return {
    content: (table.hasMark ? "\uFEFF" : "") + table.all.map((row) => filled.get(row) ?? row.raw).join(""),
    warnings,
  };
}
