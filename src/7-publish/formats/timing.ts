// What a student reads about their attempts, their slip days and being excused.
import { decisionsOf } from "../../6-class/apply.js";
import type { Results, SubmissionResult } from "../../model/results.js";
import { counted } from "../../model/words.js";

export const timeWords = (time: string): string => time.replace("T", " ").replace(/(\.\d+)?Z$/, " UTC");

function attemptWords({ attemptRule }: Results, result: SubmissionResult): string[] {
  const { attempt, attempts, student } = result;
  if (!attempts) return [];
  const penalised = attempts.some(({ score, finalScore }) => score !== finalScore);
  const byRule =
    attemptRule === "latest"
      ? "It is your latest"
      : `No other has a higher automatic score${penalised ? " after lateness" : ""}`;
  const why = decisionsOf(result).some((each) => each.attempt) ? "Your instructor chose it" : byRule;
  const when = student.submittedAt ? `, handed in ${timeWords(student.submittedAt)}` : "";
  return [`This report is on attempt ${attempt} of ${attempts.at(-1)?.number}${when}. ${why}.`];
}

function slipDayWords({ slipDays }: SubmissionResult): string[] {
  if (!slipDays) return [];
  const { spent, left } = slipDays;
  const used = `This assignment used ${spent > 0 ? counted(spent, "slip day") : "no slip days"}.`;
  if (left !== undefined) return [`${used} After it, you have ${counted(left, "slip day")} left.`];
  return [`${used} Your own report for the term says how many you have left.`];
}

export function timingWords(results: Results, result: SubmissionResult): string[] {
  const excused = result.excused ? ["You are excused from this assignment, so this score does not count."] : [];
  return [...excused, ...attemptWords(results, result), ...slipDayWords(result)];
}
