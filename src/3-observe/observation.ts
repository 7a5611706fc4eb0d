import { type Answers, unansweredIn } from "../model/answers.js";
import type { Look, Specification } from "../model/assignment.js";
import { type NamedCase, typedText } from "../model/case.js";
import type { Script } from "../model/transcript.js";
import { invocationOf, type RunResult } from "../run/invocation.js";

/** What was answered as a person would, at no cost: a last "Press Enter", or pauses and questions between the lines. */
export type Allowance = "closing-pause" | "asides";

/** What a program did in one case. */
export interface Observation {
  kase: NamedCase;
  transcript: RunResult;
  answers: Answers;
  /** It was stopped before the time limit. What it printed counts, but it cannot be said to have failed. */
  unfinished?: boolean;
  allowance?: Allowance;
}

/** An observation as one look sees it: what a failure, or a mistake, is shown by. */
export interface Sample {
  observation: Observation;
  look: Look;
}

/** How an assignment speaks to one program and reads it. The dialect is what the assignment's probe found out. */
export class Interpreter {
  constructor(
    private readonly assignment: Specification,
    readonly dialect: unknown,
  ) {}

  scriptOf(kase: NamedCase): Script {
    const { assignment, dialect } = this;
    const script = { files: invocationOf(kase).files, given: kase.given, input: typedText(kase) };
    return assignment.play
      ? { ...script, input: async (terminal) => assignment.play?.(terminal, kase, dialect) }
      : script;
  }

  read(kase: NamedCase, transcript: RunResult): Observation {
    const answers = { ending: transcript.ending, ...this.assignment.read(transcript, kase, this.dialect) };
    return { kase, transcript, answers };
  }
}

/** With no launcher to report a crash, an error status is all that shows one. It costs nothing where the output is right. */
export function endedInError({ kase, transcript }: Observation): boolean {
  return transcript.ending === "exited" && transcript.problem !== undefined && kase.exitStatus === undefined;
}

/** The prompt at which the grader lost its way in a run, if it did. */
export function unansweredOf({ answers }: Observation): string | undefined {
  return unansweredIn(Object.values(answers));
}

export function wasCutOff({ transcript }: Observation): boolean {
  return transcript.ending === "timed-out" || transcript.ending === "memory-limit";
}
