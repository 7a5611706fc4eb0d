import type { Commands } from "./language.js";

export interface SourceFile {
  /** Relative, with forward slashes. */
  path: string;
  text: string;
  /** Present if the text is the code of a notebook, or a script that was exported from one. */
  cells?: Cell[];
}

/** A notebook's cell of code. */
export interface Cell {
  number: number;
  /** Where it starts in its file's text. */
  firstLine: number;
  /** A comment marks it in an exported script, so the file's own line numbers hold too. */
  inScript?: boolean;
}

/** A line within a cell. */
export interface CellPlace extends Omit<Cell, "firstLine"> {
  line: number;
}

/** A file as it was handed in. */
export interface RawFile {
  path: string;
  bytes: Buffer;
  /** Why it was not read, in which case `bytes` is empty. */
  leftOut?: "build-output" | "past-limit";
  /** Its real size, where it was not read. */
  size?: number;
  /** Set if the assignment's commands claim it. */
  commands?: Commands;
}

export type Platform =
  "canvas" | "moodle" | "moodle-vpl" | "blackboard" | "brightspace" | "gradescope" | "repositories" | "folder";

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
  /** The due date that the platform gave this student, and whether it is later than the class's. */
  dueAt?: string;
  hasExtension?: boolean;
  late?: boolean;
  /** The start of the file name under which the LMS takes feedback back. */
  feedbackName?: string;
}
