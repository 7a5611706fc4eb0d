import { type Answers, unansweredIn } from "../model/answers.js";
import type { Specification } from "../model/assignment.js";
import { type NamedCase, typedText } from "../model/case.js";
import type { Script } from "../model/transcript.js";
import type { Run } from "./runnable.js";

/** What a program did in one case. */
export interface Observation {
  kase: NamedCase;
  transcript: Run;
  answers: Answers;
  /** It rests on no shortcut. */
  confirmed?: boolean;
  /** It was stopped before the time limit. What it printed counts, but it cannot be said to have failed. */
  unfinished?: boolean;
  /** An allowance that was made, for the report. */
  note?: string;
}

/** A case typed as it stands, and followed by end of file. */
export function fixedScriptOf(kase: NamedCase): Script & { input: string } {
  return { files: { ...kase.files, ...kase.binaryFiles }, input: typedText(kase), given: kase.given };
}

/** How an assignment speaks to one program and reads it. The dialect is what the assignment's probe found out. */
export class Interpreter {
  constructor(
    private readonly assignment: Specification,
    readonly dialect: unknown,
  ) {}

  scriptOf(kase: NamedCase): Script {
    const { assignment, dialect } = this;
    const script = fixedScriptOf(kase);
    return assignment.play
      ? { ...script, input: async (terminal) => assignment.play?.(terminal, kase, dialect) }
      : script;
  }

  read(kase: NamedCase, transcript: Run): Observation {
    const answers = { ending: transcript.ending, ...this.assignment.read(transcript, kase, this.dialect) };
    return { kase, transcript, answers };
  }
}

/** The prompt at which the grader lost its way in a run, if it did. */
export function unansweredOf({ answers }: Observation): string | undefined {
  return unansweredIn(Object.values(answers));
}

export function wasCutOff({ transcript }: Observation): boolean {
  return transcript.ending === "timed-out" || transcript.ending === "memory-limit";
}
