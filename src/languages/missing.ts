import { MissingFile, MissingLibrary } from "../model/errors.js";
import type { Source } from "../model/project.js";
import { words } from "./syntax.js";

/** How a language says that something is not there, and whose fault that is. */
export interface Missing {
  /** The well-known libraries. One that this machine lacks is our failure, unlike a file that was not handed in. */
  libraries: RegExp;
  /** Each finds the name in an error that says that a function, a class or a module is not there. */
  names: RegExp[];
  /** The file that an import asks for, if that is not just its name. */
  fileFor?(imported: string): string;
  /** An import of a package is written otherwise than one of a file, so a missing package is never the student's file. */
  tellsPackages?: boolean;
  /** Whether a driver that does not build is broken in itself, whatever the student's code lacks. */
  isBroken(driver: Source): boolean;
}

/** Matches a name that is one of these, or that goes on from one with `separator`. */
export function oneOf(list: string, separator: string): RegExp {
  return new RegExp(`^(${words(list).join("|")})(${separator}|$)`);
}

export function missingError(name: string, { libraries }: Missing): Error {
  return libraries.test(name) ? new MissingLibrary(name) : new MissingFile(name);
}
