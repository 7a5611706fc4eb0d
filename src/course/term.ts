// What a course comes to.
import type { FollowUpLine } from "../7-publish/formats/follow-ups.js";
import type { Enrolled } from "./roster.js";

/** One student on one assignment. */
export interface Score {
  /** `missing` counts as zero, `excused` is left out, and `open` leaves the total open too. */
  state: "scored" | "missing" | "excused" | "open";
  /** Out of 100, after lateness. */
  percent: number | null;
  /** Why it is open, for the instructor. */
  why?: string;
  slipDaysSpent: number;
  /** Why a penalty was taken. */
  late?: string;
  /** The titles of the mistakes that cost points, and of the slips. */
  mistakes: string[];
  slips: string[];
  /** The student's page in the assignment's folder, without its extension. */
  page?: string;
}

export interface TermAssignment {
  name: string;
  title: string;
  out: string;
  weight: number;
  /** Work by someone whom the roster lacks. It is in no total. */
  strangers: { id: string; name?: string; percent: number | null }[];
  followUps: FollowUpLine[];
}

export interface TermStudent {
  student: Enrolled;
  /** In the order of the assignments. */
  scores: Score[];
  total: number | null;
  slipDaysLeft: number;
}

export interface Term {
  title: string;
  hasSlipDays: boolean;
  /** In the order of their due dates. */
  assignments: TermAssignment[];
  students: TermStudent[];
}
