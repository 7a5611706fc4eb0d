import type { ProcessTree } from "../../sandbox/process-tree.js";
import { type CutOff, cutOffs } from "./cut-offs.js";
import type { Recording } from "./recording.js";
import { signalReader } from "./signals.js";

/** A launcher's process. A cold one serves one run; a warm one serves them one after another. */
export class Session {
  private recording?: Recording;
  private outputLimit = 0;
  private announce: () => void = () => {};
  /** Resolves when the launcher has started, or has ended without starting. */
  readonly started: Promise<void> = new Promise((resolve) => {
    this.announce = resolve;
  });
  /** What the launcher said as it started; absent if it never did. */
  greeting?: string;
  doesNotBuild = false;
  alive = true;

  constructor(readonly tree: ProcessTree) {
    const signal = (kind: string, payload: string): void => {
      // The student's code runs only after the greeting, so it cannot pass off a crash as a failed build.
      if (kind === "B") this.doesNotBuild ||= this.greeting === undefined;
      if (kind === "R") {
        this.greeting = payload;
        this.announce();
      }
      this.recording?.signalled(kind, payload);
    };
    const readers = (["printed", "complained"] as const).map((record) =>
      signalReader({
        signal,
        text: (bytes) => {
          this.recording?.[record](bytes);
          if ((this.recording?.bytes ?? 0) > this.outputLimit) this.cutOff(cutOffs.printedTooMuch);
        },
      }),
    );
    tree.stdout.on("data", (chunk: Buffer) => readers[0]?.push(chunk));
    tree.stderr.on("data", (chunk: Buffer) => readers[1]?.push(chunk));
    void tree.done.then((exit) => {
      this.alive = false;
      for (const reader of readers) reader.end();
      this.recording?.exited(exit);
      this.announce();
    });
  }

  record(recording: Recording, outputLimit: number): void {
    this.recording = recording;
    this.outputLimit = outputLimit;
  }

  send(line: string): void {
    this.tree.stdin?.write(`${line}\n`);
  }

  cutOff(cause: CutOff): void {
    if (!this.recording || this.recording.over || !this.alive) return;
    this.recording.cutOff ??= cause;
    this.alive = false;
    this.tree.kill();
  }
}
