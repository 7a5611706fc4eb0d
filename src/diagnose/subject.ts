import type { Answers } from "../model/answers.js";
import type { AnyAssignment } from "../model/assignment.js";
import { type NamedCase, typedText } from "../model/case.js";
import type { Program, Script, Transcript } from "../model/transcript.js";

/** What a program did in one case. */
export interface Observation {
  kase: NamedCase;
  transcript: Transcript;
  answers: Answers;
}

/** A program together with the dialect that it speaks. */
export class Subject {
  constructor(
    private readonly assignment: AnyAssignment,
    private readonly program: Program,
    private readonly dialect: unknown,
  ) {}

  static async probe(assignment: AnyAssignment, program: Program): Promise<Subject> {
    return new Subject(assignment, program, await assignment.probe?.(program));
  }

  /** Another program that speaks the same way, such as the same one run cold. */
  runningAs(program: Program): Subject {
    return new Subject(this.assignment, program, this.dialect);
  }

  async observe(kase: NamedCase): Promise<Observation> {
    return this.read(kase, await this.program.play(this.scriptOf(kase)));
  }

  async *explore(group: string): AsyncIterable<Observation> {
    for await (const { kase, transcript } of this.assignment.groups[group]?.explore?.(this.program, this.dialect) ??
      []) {
      yield this.read({ ...kase, id: group, group, hidden: false }, transcript);
    }
  }

  private read(kase: NamedCase, transcript: Transcript): Observation {
    const answers = { ending: transcript.ending, ...this.assignment.read(transcript, kase, this.dialect) };
    return { kase, transcript, answers };
  }

  private scriptOf(kase: NamedCase): Script {
    const { assignment, dialect } = this;
    const script = fixedScriptOf(kase);
    return assignment.play
      ? { ...script, input: async (terminal) => assignment.play?.(terminal, kase, dialect) }
      : script;
  }
}

/** A case typed as it stands, and followed by end of file. */
export function fixedScriptOf(kase: NamedCase): Script {
  return { files: { ...kase.files, ...kase.binaryFiles }, input: typedText(kase), given: kase.given };
}
