import { UsageError } from "../../model/errors.js";
import type { Results } from "../../model/results.js";
import type { Platform, Student } from "../../model/submission.js";
import type { Entry } from "../entry.js";

/** Whose an entry is, and its path within their submission. */
export interface Claim {
  id: string;
  student: Student;
  path: string;
  /** Why the entry is not the file that was handed in. */
  unreadable?: string;
}

/** Says whose an entry is, why it is nobody's, or nothing if its name is not of this layout. */
export interface Claimer extends Pick<Results, "canvas"> {
  (path: string): Claim | { ignored: string } | undefined;
}

/** The download is of a known layout, but what says whose each entry is cannot be read. */
export class DamagedDownload extends UsageError {}

export interface Layout {
  platform: Platform;
  /** `folderName` is that of the folder which holds the entries. */
  claimer(entries: Entry[], folderName: string): Promise<Claimer>;
}
