import type { LanguageId } from "./language.js";

export interface SourceFile {
  /** Relative, with forward slashes. */
  path: string;
  text: string;
}

export interface RawFile {
  path: string;
  bytes: Buffer;
  /** Its real size, where it was not read. */
  size?: number;
}

/** A submission after repair: one program, in UTF-8, under the names that it builds with. */
export interface Project {
  language: LanguageId;
  sources: SourceFile[];
  /** The source to start. Java's main class is found after compiling, and this is only the likeliest file. */
  entry: string;
  /** The student's own data files, put in the working directory unless a case has one of the same name. */
  data: RawFile[];
  /** Where each source was in the submission, by its repaired path. */
  originalPaths: Record<string, string>;
  /** The repairs, for the report. */
  notes: string[];
}

export type Platform = "canvas" | "moodle" | "blackboard" | "brightspace" | "gradescope" | "repositories" | "folder";

export interface Person {
  id: string;
  name?: string;
  email?: string;
}

/** What the download says about who handed a submission in. */
export interface Student {
  name?: string;
  group?: string;
  /** Everyone who handed it in, where the download lists them. */
  members?: Person[];
  /** ISO 8601. It has no offset where the download gives no time zone. */
  submittedAt?: string;
  late?: boolean;
  /** The start of the file name under which the LMS takes feedback back. */
  feedbackName?: string;
}
