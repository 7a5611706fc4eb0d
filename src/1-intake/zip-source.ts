import { closeSync, createReadStream, fstatSync, openSync, read, readSync } from "node:fs";
import type { Readable } from "node:stream";
import yauzl from "yauzl";

const options = { lazyEntries: true, autoClose: false, decodeStrings: false };
const endRecord = { signature: "PK\x05\x06", bytes: 22, commentLengthAt: 20 };
/** The end record is looked for in so many last bytes. */
const tailBytes = 1 << 20;

/** Mail programs and uploads leave bytes after a zip's end record. Other tools pass over them, and yauzl does not. */
function strayBytesIn(tail: Buffer): number {
  for (let at = tail.length - endRecord.bytes; at >= 0; at--) {
    at = tail.lastIndexOf(endRecord.signature, at, "latin1");
    if (at < 0) break;
    const end = at + endRecord.bytes + tail.readUInt16LE(at + endRecord.commentLengthAt);
    if (end <= tail.length) return tail.length - end;
  }
  return 0;
}

/** yauzl's own reader of files cannot be told where the zip ends. */
class FileReader extends yauzl.RandomAccessReader {
  constructor(private readonly file: number) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    // A stream would close the file as it is destroyed, and the other entries still need it.
    const fs = { read, close: (_: number, done: () => void): void => done() };
    return createReadStream("", { fd: this.file, start, end: end - 1, fs });
  }

  override read(
    into: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null) => void,
  ): void {
    read(this.file, into, offset, length, position, done);
  }

  override close(done: (error: Error | null) => void): void {
    closeSync(this.file);
    done(null);
  }
}

/** Opens a zip that is in a file or in memory. */
export function zipIn(source: string | Buffer): Promise<yauzl.ZipFile> {
  return new Promise((resolve, reject) => {
    const opened = (error: Error | null, zip: yauzl.ZipFile): void => (error ? reject(error) : resolve(zip));
    if (typeof source !== "string") {
      const size = source.length - strayBytesIn(source.subarray(-tailBytes));
      return yauzl.fromBuffer(source.subarray(0, size), options, opened);
    }
    const file = openSync(source, "r");
    const { size } = fstatSync(file);
    const tail = Buffer.alloc(Math.min(size, tailBytes));
    readSync(file, tail, 0, tail.length, size - tail.length);
    yauzl.fromRandomAccessReader(new FileReader(file), size - strayBytesIn(tail), options, (error, zip) => {
      if (error) closeSync(file);
      opened(error, zip);
    });
  });
}
