// Preloaded into a student's JavaScript or TypeScript program.
const fs = require("node:fs");
const { Readable } = require("node:stream");

const pacedLines = 200;
const fromFile = process.env.GRIDGRADE_INPUT !== undefined;
const { readSync, readFileSync, writeSync, openSync, createReadStream } = fs;
let pending = Buffer.alloc(0);
let midLine = false;
let lines = 0;

/** Retries while a descriptor that Node made non-blocking is not ready. */
function blocking(action) {
  for (;;) {
    try {
      return action();
    } catch (error) {
      if (error.code === "EOF") return 0;
      if (error.code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

function signal(kind) {
  blocking(() => writeSync(1, `\0\x1bGG${kind}\n`));
}

/** Up to one line of input, and nothing at its end. */
function nextLine(room = Number.POSITIVE_INFINITY) {
  const bulk = fromFile && lines >= pacedLines;
  if (!midLine && !bulk) signal("W");
  if (pending.length === 0) {
    const chunk = Buffer.allocUnsafe(65536);
    pending = chunk.subarray(
      0,
      blocking(() => readSync(0, chunk)),
    );
  }
  const line = pending.subarray(0, Math.min(room, (bulk ? 0 : pending.indexOf(10) + 1) || pending.length));
  pending = pending.subarray(line.length);
  midLine = line.length > 0 && line.at(-1) !== 10;
  if (!midLine) lines++;
  return line;
}

const isStdin = (file) => file === 0 || file === "/dev/stdin";

fs.openSync = (file, ...rest) => (isStdin(file) ? 0 : openSync(file, ...rest));
fs.createReadStream = (file, options) =>
  isStdin(file) || options?.fd === 0 ? process.stdin : createReadStream(file, options);
fs.readSync = (fd, buffer, ...rest) => {
  if (fd !== 0) return readSync(fd, buffer, ...rest);
  const { offset = 0, length } = typeof rest[0] === "object" ? (rest[0] ?? {}) : { offset: rest[0], length: rest[1] };
  const line = nextLine(length ?? buffer.byteLength - offset);
  buffer.set(line, offset);
  return line.length;
};
fs.readFileSync = (file, options) => {
  if (!isStdin(file)) return readFileSync(file, options);
  const parts = [];
  for (let line = nextLine(); line.length > 0; line = nextLine()) parts.push(line);
  const encoding = typeof options === "string" ? options : options?.encoding;
  return encoding ? Buffer.concat(parts).toString(encoding) : Buffer.concat(parts);
};
require("node:module").syncBuiltinESMExports();

// A stream asks for data long before the program needs it. The program waits only once it has nothing else to do.
let wanted = false;
const keyboard = Object.assign(
  new Readable({
    read() {
      wanted = true;
    },
  }),
  { fd: 0, ref: () => keyboard, unref: () => keyboard },
);
Object.defineProperty(process, "stdin", { value: keyboard, configurable: true });

function feed() {
  const listening = keyboard.readableFlowing || keyboard.listenerCount("readable") > 0;
  if (!wanted || !listening || keyboard.destroyed) return;
  wanted = false;
  const line = nextLine();
  setImmediate(() => keyboard.push(line.length > 0 ? line : null));
}
process.on("beforeExit", feed);

// Signals must keep their place among the program's output, so that output may not be queued.
for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);
process.on("uncaughtExceptionMonitor", () => process.listenerCount("uncaughtException") === 0 && signal("X"));
process.on("exit", () => signal("Q"));
signal("R");
