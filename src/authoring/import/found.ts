// What the readers of each form of test folder give.
import type { CaseSettings, Settings } from "../../assignment/settings-schema.js";
import { isHiddenName } from "../../model/case.js";
import type { RawFile } from "../../model/submission.js";

export type Files = Record<string, Buffer>;

export interface FoundTest {
  id: string;
  input: Buffer;
  output: Buffer;
  /** Those that need no file. */
  settings: Pick<CaseSettings, "title" | "program" | "args" | "exitStatus" | "compare">;
  /** Its path without the extension, where it has files of its own. */
  stem?: string;
  inputPath?: string;
  driverPaths: string[];
  stderrPath?: string;
  /** Every file that it is made of. */
  paths: string[];
}

export interface LeftOut {
  path: string;
  reason: string;
  /** It cannot be a test, so it need not be named where there are many of its kind. */
  isClutter?: boolean;
}

export interface Found {
  tests: FoundTest[];
  settings: Settings;
  /** Files of the assignment that belong to no one test, by their paths there. */
  extras: Files;
  /** The files that are accounted for, besides the tests' own. */
  placed: string[];
  notes: string[];
  leftOut: LeftOut[];
}

/** A folder called private is meant as one called hidden is. */
export function isHiddenPath(path: string): boolean {
  return isHiddenName(path) || /(^|\/)private[^/]*\//i.test(path);
}

export function rawFiles(files: Files): RawFile[] {
  return Object.entries(files).map(([path, bytes]) => ({ path, bytes }));
}

export function subset(files: Files, wanted: (path: string, bytes: Buffer) => boolean): Files {
  return Object.fromEntries(Object.entries(files).filter(([path, bytes]) => wanted(path, bytes)));
}

export function isNamedAsTest(path: string): boolean {
  return /test|driver|check|spec\b/i.test(path.split("/").at(-1) ?? "");
}
