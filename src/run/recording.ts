import { constants } from "node:os";
import { decodeOutput } from "../files/text.js";
import { linesOf, type Transcript } from "../model/transcript.js";
import type { Exit } from "../sandbox/process-tree.js";
import type { Input, Outcome } from "./invocation.js";

/** Why we ended a run. One that is `starved` never got its turn on the machine, which is not the program's fault. */
export type CutOff = (Outcome & { keptPrinting?: boolean }) | "starved";

/** How much is kept of a turn that was cut off for printing too much, and of standard error. */
const keptBytes = 16 * 1024;

function signalName(number: number): string | undefined {
  return Object.entries(constants.signals).find(([, value]) => value === number)?.[0];
}

/** The pieces in which a launcher hands a fixed input over. */
function* piecesOf({ text, byWords }: { text: string; byWords?: boolean }): Iterator<string> {
  if (!byWords) yield* linesOf(text);
  else for (const [piece] of text.matchAll(/[^ \n]*[ \n]|[^ \n]+/g)) yield piece.replace("\n", "");
}

/** What one run has printed and signalled so far. */
export class Recording {
  private readonly turns: { typed?: string; chunks: Buffer[] }[] = [{ chunks: [] }];
  private stderrTail: Buffer = Buffer.alloc(0);
  private streamsEnded = 0;
  private waitedAtEnd?: number;
  private wake: () => void = () => {};
  private readonly fixedLines?: Iterator<string>;
  bytes = 0;
  /** What the launcher said as it started; absent if it never did. */
  greeting?: string;
  doesNotBuild = false;
  leftProcesses = false;
  waiting = false;
  over = false;
  /** Set when we ended the run, and why. */
  cutOff?: CutOff;
  /** The launcher's signals, by letter. */
  readonly signals: Map<string, string> = new Map();
  fatalSignal?: string;
  exitStatus?: number;
  /** Told of each sleep that the launcher skipped. */
  onSleep: (seconds: number) => void = () => {};

  constructor(input: Input) {
    if (input.kind !== "dialog") this.fixedLines = piecesOf(input);
  }

  wrote(stream: "stdout" | "stderr", bytes: Buffer): void {
    if (this.over) return;
    this.bytes += bytes.length;
    if (stream === "stdout") {
      if (!this.cutOff) this.turns.at(-1)?.chunks.push(bytes);
      return;
    }
    // A trace says most at its start in Java, and at its end in Python.
    const all = Buffer.concat([this.stderrTail, bytes]);
    this.stderrTail =
      all.length <= 2 * keptBytes ? all : Buffer.concat([all.subarray(0, keptBytes), all.subarray(-keptBytes)]);
  }

  signalled(kind: string, payload: string): void {
    if (this.over) return;
    if (payload || kind !== "E") this.signals.set(kind, payload);
    // The student's code runs only after the greeting, so it cannot pass off a crash as a failed build.
    if (kind === "B") this.doesNotBuild ||= this.greeting === undefined;
    if (kind === "R") {
      this.greeting ??= payload;
      this.wake();
    }
    if (kind === "S") this.fatalSignal ??= signalName(Number.parseInt(payload, 10));
    if (kind === "E" && ++this.streamsEnded === 2) {
      const [status = 0, leftProcesses] = (this.signals.get("E") ?? "").split(" ").map(Number);
      this.leftProcesses = leftProcesses === 1;
      this.end(status >> 8, status & 0x7f ? signalName(status & 0x7f) : undefined);
    }
    if (kind === "Z" && Number(payload) > 0) this.onSleep(Number(payload) / 1e6);
    if (kind !== "W") return;
    const line = this.fixedLines?.next();
    // Past the end of its input a program waits for nobody, and its time must go on counting.
    if (!line && this.waitedAtEnd === undefined) this.pause();
    else if (line && !line.done) this.typed(line.value);
    else this.inputEnded();
  }

  /** The program has asked for a line, and there is none left. */
  inputEnded(): void {
    this.waiting = false;
    this.waitedAtEnd ??= this.lastPrinted.length;
  }

  typed(line: string): void {
    this.waiting = false;
    this.turns.push({ typed: line, chunks: [] });
  }

  pause(): void {
    this.waiting = true;
    this.wake();
  }

  exited({ code, signal }: Exit): void {
    if (this.over) return;
    // A sandbox reports a signal as 128 plus its number, and Windows a crash as a code from 0xC0000000.
    const unannounced = this.signals.has("Q") || code === null ? 0 : code;
    if (unannounced > 128 && unannounced < 160) this.fatalSignal ??= signalName(unannounced - 128);
    this.end(code, signal ?? (unannounced >= 0xc0000000 && unannounced < 0xd0000000 ? "SIGSEGV" : undefined));
  }

  /** Whether a supervisor has said that the run is over. */
  get isReported(): boolean {
    return this.streamsEnded === 2;
  }

  /** Resolves when the launcher has started, or the run has ended without that. */
  async started(): Promise<void> {
    while (!this.over && this.greeting === undefined) await this.next();
  }

  /** Resolves when the program waits for a line or is over. */
  async settled(): Promise<void> {
    while (!this.waiting && !this.over) await this.next();
  }

  async finished(): Promise<void> {
    while (!this.over) await this.next();
  }

  get turnCount(): number {
    return this.turns.length;
  }

  get lastPrinted(): string {
    return decode(this.turns.at(-1)?.chunks ?? []);
  }

  get stderr(): string {
    return decode([this.stderrTail]);
  }

  transcribe(): Pick<Transcript, "turns" | "stderr" | "waitedAtEnd"> {
    const flooded = typeof this.cutOff === "object" && this.cutOff.ending === "output-limit";
    const turns = this.turns.map(({ typed, chunks }) => ({
      ...(typed !== undefined && { typed }),
      printed: decode(flooded ? [Buffer.concat(chunks).subarray(0, keptBytes)] : chunks),
    }));
    return { turns, stderr: this.stderr, ...(this.waitedAtEnd !== undefined && { waitedAtEnd: this.waitedAtEnd }) };
  }

  private end(code: number | null, signal?: string): void {
    this.fatalSignal ??= signal;
    // A launcher catches an uncaught exception, where the runtime itself would have ended with 1.
    if (!this.fatalSignal && !this.cutOff) this.exitStatus = code || Number(this.signals.has("X"));
    this.over = true;
    this.waiting = false;
    this.wake();
  }

  private next(): Promise<void> {
    return new Promise<void>((resolve) => {
      this.wake = resolve;
    });
  }
}

function decode(chunks: Buffer[]): string {
  return decodeOutput(Buffer.concat(chunks)).replaceAll("\r\n", "\n");
}
