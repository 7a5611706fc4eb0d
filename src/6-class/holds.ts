// Reasons for a person to look that come from the class or from other attempts. They are worked out afresh each time.
import type { SubmissionResult } from "../model/results.js";

export const questionedWords = "most otherwise correct students fail the same test, which may itself be wrong";
export const disputedTestWords = "markers disagree on whether a test counts";
export const doubtfulAttemptWords = "another attempt has no sure score, and may be the better one";
export const ungradedAttemptWords = "another attempt could not be graded, and may be the better one";

const all = [questionedWords, disputedTestWords, doubtfulAttemptWords, ungradedAttemptWords];

/** The score stays out of gradebooks, since the answer may change it. */
export function withHold(result: SubmissionResult, words: string): SubmissionResult {
  return { ...result, held: result.held ?? words, review: [words, ...result.review] };
}

export function withoutHolds(result: SubmissionResult): SubmissionResult {
  if (!result.review.some((reason) => all.includes(reason))) return result;
  const held = all.includes(result.held ?? "") ? undefined : result.held;
  return { ...result, held, review: result.review.filter((reason) => !all.includes(reason)) };
}
