const mark = Buffer.from("\0\x1bGG", "latin1");
const lineFeed = 10;
const maxPayload = 1024;

export interface SignalListener {
  text(bytes: Buffer): void;
  signal(kind: string, payload: string): unknown;
}

/** Separates a launcher's signals from what the program prints, however the bytes are cut into chunks. */
export function signalReader(listener: SignalListener): { push(chunk: Buffer): void; end(): void } {
  let held: Buffer = Buffer.alloc(0);
  const pass = (length: number): void => {
    if (length > 0) listener.text(held.subarray(0, length));
    held = held.subarray(length);
  };
  return {
    push(chunk: Buffer): void {
      held = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
      for (let start = held.indexOf(mark); start >= 0; start = held.indexOf(mark)) {
        pass(start);
        const end = held.indexOf(lineFeed);
        if (end < 0 && held.length < maxPayload) return;
        if (end < 0) {
          pass(mark.length);
          continue;
        }
        const body = held.toString("latin1", mark.length, end).replace(/\r$/, "");
        held = held.subarray(end + 1);
        listener.signal(body.slice(0, 1), body.slice(1));
      }
      const tail = held.lastIndexOf(0);
      const mayBeMark = tail >= 0 && held.subarray(tail).equals(mark.subarray(0, held.length - tail));
      pass(mayBeMark ? tail : held.length);
    },
    end: () => pass(held.length),
  };
}
