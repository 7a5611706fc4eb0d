/** A wrong call or a bad assignment: one sentence for the user, exit status 2, and no stack trace. */
export class UsageError extends Error {}

/** This submission cannot be graded as it was handed in; a person must look at it. */
export class Ungradable extends Error {}

/** The grader or its machine fell short, through no fault of the student. */
export class GraderFault extends Error {}

/** The program is in a newer version of its language than this machine has. */
export class OldToolchain extends GraderFault {}

/** The program needs a library that this machine lacks. The name always comes from its source, never from a run. */
export class MissingLibrary extends GraderFault {
  constructor(readonly library: string) {
    super(
      `It needs ${library}, which is neither among its own files nor installed here. The instructor can add it under ` +
        "libraries in assignment.yaml.",
    );
  }
}

/** It imports what is not there and is no library that we know, so most likely a file that was not handed in. */
export class MissingFile extends Ungradable {
  constructor(readonly library: string) {
    super(
      `It needs ${library}, which is neither among its own files nor installed here. Check the spelling, and that every ` +
        "file was handed in. If it is a library, the instructor can add it under libraries in assignment.yaml.",
    );
  }
}

export function isMissing(error: unknown): error is MissingLibrary | MissingFile {
  return error instanceof MissingLibrary || error instanceof MissingFile;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}
