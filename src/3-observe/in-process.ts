import { Unpredictable } from "../model/answers.js";
import type { Io } from "../model/assignment.js";
import { type Ending, linesOf, type Program, type Script, type Transcript, type Turn } from "../model/transcript.js";

export type Solution = (io: Io, given?: string) => Promise<void>;

/** Unwinds a solution that wants a line when none will come. */
export const endOfInput: symbol = Symbol("end of input");

/** Runs a solution as a program, without a process. Any exception is the assignment's fault, and is passed on. */
export function inProcess(solution: Solution): Program {
  return { play: (script) => play(solution, script) };
}

/** The same, for a solution that plays a student: what its mistake cannot predict is a crash. */
export function asStudent(solution: Solution): Program {
  return { play: (script) => play(solution, script, "crashed") };
}

async function play(solution: Solution, script: Script, whenUnpredictable?: Ending): Promise<Transcript> {
  let turn: Turn = { printed: "" };
  const turns = [turn];
  const keyboard = new Keyboard(typeof script.input === "string" ? linesOf(script.input) : undefined);
  const io: Io = {
    write: (text) => {
      turn.printed += text;
    },
    print: (line = "") => io.write(`${line}\n`),
    readFile: (name) => {
      const content = script.files[name];
      if (content === undefined) throw new Error(`the case has no file named ${name}`);
      return typeof content === "string" ? content : Buffer.from(content).toString();
    },
    readLine: async () => {
      const typed = await keyboard.nextLine();
      turn = { typed, printed: "" };
      turns.push(turn);
      return typed;
    },
  };
  const run = async (): Promise<Ending> => {
    try {
      await solution(io, script.given);
      return "exited";
    } catch (error) {
      if (error === endOfInput) return typeof script.input === "string" ? "exited" : "still-waiting";
      if (error instanceof Unpredictable && whenUnpredictable) return whenUnpredictable;
      throw error;
    } finally {
      keyboard.programEnded();
    }
  };
  const converse = async (): Promise<void> => {
    if (typeof script.input === "string") return;
    try {
      await keyboard.settled;
      await script.input({
        opening: turn.printed,
        get waiting(): boolean {
          return keyboard.waiting;
        },
        type: async (line) => {
          if (!keyboard.waiting) return "";
          await keyboard.type(line);
          return turn.printed;
        },
      });
    } finally {
      keyboard.leave();
    }
  };
  const [ending] = await Promise.all([run(), converse()]);
  return { turns, ending, stderr: "" };
}

/** Hands lines to a solution, from a fixed list or from a player that takes turns with it. */
class Keyboard {
  private reader?: { resolve(line: string): void; reject(reason: symbol): void };
  private settle: () => void = () => {};
  /** Resolves when the program next waits or ends. */
  settled: Promise<void> = this.expectPause();

  constructor(private readonly fixed: string[] | undefined) {}

  get waiting(): boolean {
    return this.reader !== undefined;
  }

  nextLine(): Promise<string> {
    if (this.fixed) {
      const line = this.fixed.shift();
      return line === undefined ? Promise.reject(endOfInput) : Promise.resolve(line);
    }
    return new Promise((resolve, reject) => {
      this.reader = { resolve, reject };
      this.settle();
    });
  }

  type(line: string): Promise<void> {
    this.settled = this.expectPause();
    this.reader?.resolve(line);
    this.reader = undefined;
    return this.settled;
  }

  programEnded(): void {
    this.settle();
  }

  leave(): void {
    this.reader?.reject(endOfInput);
  }

  private expectPause(): Promise<void> {
    return new Promise((resolve) => {
      this.settle = resolve;
    });
  }
}
