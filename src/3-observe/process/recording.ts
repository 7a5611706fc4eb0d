import { constants } from "node:os";
import { decodeOutput } from "../../files/text.js";
import type { Transcript } from "../../model/transcript.js";
import type { Exit } from "../../sandbox/process-tree.js";
import type { CutOff } from "./cut-offs.js";

/** How much is kept of a turn that was cut off for printing too much, and of standard error. */
const keptBytes = 16 * 1024;

function signalName(number: number): string | undefined {
  return Object.entries(constants.signals).find(([, value]) => value === number)?.[0];
}

/** What one run has printed and signalled so far. */
export class Recording {
  private readonly turns: { typed?: string; chunks: Buffer[] }[] = [{ chunks: [] }];
  private stderrTail: Buffer = Buffer.alloc(0);
  private streamsEnded = 0;
  private waitedAtEnd?: number;
  private wake: () => void = () => {};
  bytes = 0;
  /** The most time that has been counted against a limit. */
  neededSeconds = 0;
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

  /** `fixedLines` are those that the launcher hands over by itself. */
  constructor(private readonly fixedLines?: Iterator<string>) {}

  printed(bytes: Buffer): void {
    this.bytes += bytes.length;
    if (!this.cutOff) this.turns.at(-1)?.chunks.push(bytes);
  }

  complained(bytes: Buffer): void {
    this.bytes += bytes.length;
    // A trace says most at its start in Java, and at its end in Python.
    const all = Buffer.concat([this.stderrTail, bytes]);
    this.stderrTail =
      all.length <= 2 * keptBytes ? all : Buffer.concat([all.subarray(0, keptBytes), all.subarray(-keptBytes)]);
  }

  signalled(kind: string, payload: string): void {
    this.signals.set(kind, payload);
    if (kind === "S" || (kind === "E" && payload)) this.fatalSignal ??= signalName(Number.parseInt(payload, 10));
    if (kind === "E" && ++this.streamsEnded === 2) this.finish();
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
    this.fatalSignal ??= signal ?? (unannounced >= 0xc0000000 && unannounced < 0xd0000000 ? "SIGSEGV" : undefined);
    if (unannounced > 128 && unannounced < 160) this.fatalSignal ??= signalName(unannounced - 128);
    // A launcher catches an uncaught exception, where the runtime itself would have ended with 1.
    if (!this.fatalSignal && !this.cutOff) this.exitStatus = code || Number(this.signals.has("X"));
    this.finish();
  }

  /** Resolves when the program waits for a line or is over. */
  async settled(): Promise<void> {
    if (!this.waiting) await this.next();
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
    const flooded = this.cutOff?.ending === "output-limit";
    const turns = this.turns.map(({ typed, chunks }) => ({
      ...(typed !== undefined && { typed }),
      printed: decode(flooded ? [Buffer.concat(chunks).subarray(0, keptBytes)] : chunks),
    }));
    return { turns, stderr: this.stderr, ...(this.waitedAtEnd !== undefined && { waitedAtEnd: this.waitedAtEnd }) };
  }

  private finish(): void {
    this.over = true;
    this.waiting = false;
    this.wake();
  }

  private async next(): Promise<void> {
    if (this.over) return;
    await new Promise<void>((resolve) => {
      this.wake = resolve;
    });
  }
}

function decode(chunks: Buffer[]): string {
  return decodeOutput(Buffer.concat(chunks)).replaceAll("\r\n", "\n");
}
