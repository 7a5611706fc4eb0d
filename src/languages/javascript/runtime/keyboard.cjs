// A standard input that hands over a line at a time, and signals each time that the program waits.
const fs = require("node:fs");
const { Readable } = require("node:stream");
const { blocking, signal } = require("./signal.cjs");

const { readSync, readFileSync, openSync, createReadStream } = fs;
const stopLine = Buffer.from("\0S\n");
const chunk = Buffer.allocUnsafe(65536);

const isStdin = (file) => file === 0 || file === "/dev/stdin";

/** Gives up to one line of input at each call, and nothing at its end. */
function lineReader({ source, fromFile, pacedLines, beforeRead, stop }) {
  let pending = Buffer.alloc(0);
  let midLine = false;
  let lines = 0;
  return (room = Number.POSITIVE_INFINITY) => {
    beforeRead?.();
    const bulk = fromFile && lines >= pacedLines;
    if (!midLine && !bulk) signal("W");
    if (pending.length === 0) {
      const size = blocking(() => readSync(source, chunk));
      pending = Buffer.from(chunk.subarray(0, size));
    }
    if (pending.equals(stopLine)) stop?.();
    const line = pending.subarray(0, Math.min(room, (bulk ? 0 : pending.indexOf(10) + 1) || pending.length));
    pending = pending.subarray(line.length);
    midLine = line.length > 0 && line.at(-1) !== 10;
    if (!midLine) lines++;
    return line;
  };
}

/** What takes the place of the functions of `fs` that can read standard input. */
function readingFunctions(nextLine, stdin) {
  return {
    openSync: (file, ...rest) => (isStdin(file) ? 0 : openSync(file, ...rest)),
    createReadStream: (file, options) => (isStdin(file) || options?.fd === 0 ? stdin : createReadStream(file, options)),
    readSync(fd, buffer, ...rest) {
      if (fd !== 0) return readSync(fd, buffer, ...rest);
      const { offset = 0, length } =
        typeof rest[0] === "object" ? (rest[0] ?? {}) : { offset: rest[0], length: rest[1] };
      const line = nextLine(length ?? buffer.byteLength - offset);
      buffer.set(line, offset);
      return line.length;
    },
    readFileSync(file, options) {
      if (!isStdin(file)) return readFileSync(file, options);
      const parts = [];
      for (let line = nextLine(); line.length > 0; line = nextLine()) parts.push(line);
      const encoding = typeof options === "string" ? options : options?.encoding;
      return encoding ? Buffer.concat(parts).toString(encoding) : Buffer.concat(parts);
    },
  };
}

/**
 * `source` is the descriptor to read. A stream asks for data long before the program needs it, so the program is taken
 * to wait only once it has nothing else to do. `feed` is for that moment, and says whether it was waiting.
 */
module.exports = function keyboardOn(options) {
  const nextLine = lineReader(options);
  let wanted = false;
  const stdin = Object.assign(
    new Readable({
      read() {
        wanted = true;
      },
    }),
    { fd: 0, ref: () => stdin, unref: () => stdin },
  );
  const isWanted = () => wanted && !stdin.destroyed && (stdin.readableFlowing || stdin.listenerCount("readable") > 0);
  const feed = () => {
    if (!isWanted()) return false;
    wanted = false;
    const line = nextLine();
    if (line.length === 0) options.onEnd?.();
    setImmediate(() => stdin.push(line.length > 0 ? line : null));
    return true;
  };
  return { stdin, functions: readingFunctions(nextLine, stdin), isWanted, feed };
};
