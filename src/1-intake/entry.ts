import { megabyte } from "../model/limits.js";
import type { Student } from "../model/submission.js";

/** A file or folder of a download. Nothing is read until it is needed. */
export interface Entry {
  /** Relative, with forward slashes. A folder's ends with one. */
  path: string;
  size: number;
  read(): Promise<Buffer>;
  /** Why the submission that holds it is refused. */
  refusal?: string;
  /** Why we cannot look into it, which is no fault of the student's. */
  unreadable?: string;
  /** For a folder whose content was not listed with the rest: lists it, by paths within it. */
  list?(): Promise<Entry[]>;
}

/** What one student handed in. */
export interface Delivery {
  id: string;
  student: Student;
  entries: Entry[];
  /** The attempts before this one, the oldest first. */
  earlier?: Pick<Delivery, "student" | "entries">[];
}

export const intakeLimits = {
  /** For one submission, with all its zips unpacked. */
  entries: 50_000,
  bytes: 500 * megabyte,
  /** Zips within zips. */
  nesting: 4,
  zipBytes: 200 * megabyte,
  sourceBytes: 2 * megabyte,
  sources: 500,
  allSourceBytes: 16 * megabyte,
  /** Other files beyond these are left out, the largest first, and the submission is still graded. */
  dataBytes: 32 * megabyte,
  dataFiles: 2000,
  /** For the whole download. */
  classEntries: 2_000_000,
} as const;

/** Folders that tools make, and that never hold a student's program. */
const toolFolders = [
  ...["__MACOSX", "__pycache__", "node_modules", "site-packages", "venv", "CMakeFiles", "cmake-build-*", "nbproject"],
  ...[".git", ".github", ".idea", ".vscode", ".vs", ".venv", ".gradle", ".mvn", ".settings", ".metadata", ".history"],
  ...[".ipynb_checkpoints", ".gridgrade"],
];
const toolFolder = new RegExp(`(^|/)(${toolFolders.join("|").replaceAll(".", "\\.").replaceAll("*", "[^/]*")})/`);

export function isClutter(path: string): boolean {
  return toolFolder.test(path) || /(^|\/)(\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini|\.git)$/.test(path);
}

export function isZip(path: string): boolean {
  return /\.zip$/i.test(path);
}

export function withPath(entry: Entry, path: string): Entry {
  return { ...entry, path };
}
