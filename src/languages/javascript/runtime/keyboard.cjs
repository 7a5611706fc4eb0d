// Replaces standard input with one that hands over a line at a time, and signals each time that the program waits.
const fs = require("node:fs");
const { Readable } = require("node:stream");
const { blocking, signal } = require("./signal.cjs");

const pacedLines = Number(process.env.GRIDGRADE_PACED);
const fromFile = process.env.GRIDGRADE_INPUT !== undefined;
const quietMilliseconds = 200;
const { readSync, readFileSync, openSync, createReadStream } = fs;
let pending = Buffer.alloc(0);
let midLine = false;
let lines = 0;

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

const isListening = () => !keyboard.destroyed && (keyboard.readableFlowing || keyboard.listenerCount("readable") > 0);

function feed() {
  if (!wanted || !isListening()) return;
  wanted = false;
  const line = nextLine();
  if (line.length === 0) for (const interval of intervals) interval.ref();
  setImmediate(() => keyboard.push(line.length > 0 ? line : null));
}
process.on("beforeExit", feed);

// A repeating timer keeps that moment from ever coming. One that ticks on in silence while a line is wanted is set
// aside until the input ends.
const intervals = new Set();
const { setInterval } = globalThis;
globalThis.setInterval = (...given) => {
  const interval = setInterval(...given);
  intervals.add(interval);
  return interval;
};
let printedBefore = -1;
setInterval(() => {
  const printed = wanted && isListening() ? process.stdout.bytesWritten : -1;
  if (printed >= 0 && printed === printedBefore) for (const interval of intervals) interval.unref();
  printedBefore = printed;
}, quietMilliseconds).unref();
