import type { Purpose } from "../languages/language.js";
import type { Warning } from "../languages/launch.js";
import type { Statement } from "../model/calls.js";
import type { NamedCase } from "../model/case.js";
import type { Project } from "../model/project.js";
import type { Runnable } from "../run/invocation.js";

/** What the explainers that point into the source need of the machine. */
export interface Workbench {
  /** Another build of the submission or of an edited copy. It is made at its first run, which throws if that fails. */
  programOf(project: Project, purpose?: Purpose): Runnable;
  /** Slips have a cost, so a failure of ours while looking for them would cost the student. */
  decidesPoints: boolean;
  warnings(): Promise<Warning[]>;
  /** Inputs like the visible tests', with the solution's answers. There are none without a solution. */
  derivedCases(): Promise<NamedCase[]>;
  /** A case with other calls, if there is a solution here and it takes them. */
  answered(statements: Statement[], like: NamedCase): Promise<NamedCase | undefined>;
}
