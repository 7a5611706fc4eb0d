import type { Evidence } from "../3-observe/evidence.js";
import type { CheckOutcome, Finding, Hint } from "../model/evaluation.js";
import type { Mend } from "../model/mend.js";
import type { Project } from "../model/project.js";
import type { Problem } from "../model/transcript.js";
import type { Hypothesis } from "./hypothesis.js";
import type { Oracle } from "./oracle.js";
import type { FormFaults } from "./output/form-faults.js";
import type { Examine } from "./slips/mender.js";
import type { SmallestFailures } from "./smallest.js";
import type { Workbench } from "./workbench.js";

/** What an explainer has to go on. */
export interface Material {
  /** What the program did. Its observer can run it on more cases, and has the plan with the assignment. */
  evidence: Evidence;
  oracle: Oracle;
  smallest: SmallestFailures;
  /** Absent for a program that has no source, such as a variant of the reference. */
  project?: Project;
  /** Absent where nothing can be built, or no hints are wanted. */
  bench?: Workbench;
  examine?: Examine;
}

/** What the explainers have found out so far. */
export interface Explanation {
  /** What is wrong in the source, by check id. */
  sourceFaults: ReadonlyMap<string, Problem>;
  /** The mistakes that the program is taken to have. The checks are judged as if they were the specification. */
  hypothesis: Hypothesis;
  findings: Finding[];
  /** By case id: the general findings that together say why it fails. */
  causes?: ReadonlyMap<string, string[]>;
  formFaults?: FormFaults;
  /** By case id: what it printed, less its faults of form. */
  plainOutputs?: ReadonlyMap<string, string>;
  /** Words that were taken for a fault of form, and that a person should read. */
  rewording?: string;
  /** Why a person must decide the score. */
  held?: string;
  hints: Hint[];
  mend?: Mend;
  /** For the report, beside those of the runs. */
  notes?: string[];
  /** The search for some of them broke off. */
  lacksHints?: boolean;
  checks: CheckOutcome[];
  /** Equal for programs that fail for the same cause. */
  signature?: string;
  /** A failure rests on a run in which the grader lost its way, at this prompt. */
  unanswered?: string;
}

/** Returns what it has to add. Lists are appended to those so far, a check replaces the one of its id, and anything else replaces what was there. */
export type Explainer = (material: Material, soFar: Explanation) => Promise<Partial<Explanation>>;
