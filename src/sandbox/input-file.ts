import { closeSync, fchmodSync, ftruncateSync, openSync, writeSync } from "node:fs";

/** The file that a program reads as its fixed input. It is rewritten in place, which costs far less than making it anew. */
export class InputFile {
  private readonly descriptor: number;

  constructor(readonly path: string) {
    this.descriptor = openSync(path, "wx");
    fchmodSync(this.descriptor, 0o644);
  }

  fill(text: string): void {
    const bytes = Buffer.from(text);
    for (let at = 0; at < bytes.length; ) at += writeSync(this.descriptor, bytes, at, bytes.length - at, at);
    ftruncateSync(this.descriptor, bytes.length);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
