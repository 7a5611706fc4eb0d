// Reports on unit tests as ../../../README.md describes. A worker thread may use it too.
const fs = require("node:fs");
const { Console } = require("node:console");
const { basename } = require("node:path");
const { Readable, Writable } = require("node:stream");
const { stripVTControlCharacters } = require("node:util");
const { blocking, signal } = require("../signal.cjs");

const { readSync, readFileSync, writeSync } = fs;
const { kill, pid } = process;

function write(text) {
  for (let rest = Buffer.from(text); rest.length > 0; ) rest = rest.subarray(blocking(() => writeSync(1, rest)));
}

function readLine() {
  signal("W");
  const chunk = Buffer.alloc(65536);
  let line = "";
  while (!line.endsWith("\n")) {
    const size = blocking(() => readSync(0, chunk));
    line += chunk.toString("latin1", 0, size);
    if (size === 0 || line === "\0S\n") kill(pid, "SIGKILL");
  }
  return line.trim();
}

/** A program that reads its input finds that empty, and does not take the grader's lines. */
function emptyInput() {
  Object.defineProperty(process, "stdin", { value: Readable.from([]), configurable: true });
  fs.readSync = (file, ...rest) => (file === 0 ? 0 : readSync(file, ...rest));
  fs.readFileSync = (file, ...rest) =>
    readFileSync(file === 0 || file === "/dev/stdin" ? require("node:os").devNull : file, ...rest);
  require("node:module").syncBuiltinESMExports();
}

/** Returns a function that names each of a file's tests by its titles. It must be given the tests in their order. */
function namer(file) {
  const counts = new Map();
  return (titles) => {
    const name = [basename(file), ...titles]
      .map((title) => encodeURIComponent(title.toWellFormed()).replaceAll(".", "%2E"))
      .join(".");
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return counts.get(name) > 1 ? `${name}#${counts.get(name)}` : name;
  };
}

function open(request = readLine()) {
  const [secret, ...wanted] = request.split(" ");
  emptyInput();
  const report = (kind, name = "", text = "") => {
    write(`\n${secret} ${kind} ${name} ${Buffer.from(stripVTControlCharacters(String(text))).toString("base64")}\n`);
    readLine();
  };
  return {
    request,
    report,
    isListing: wanted[0] === "?",
    isWanted: (name) => wanted.includes(name),
    found(name, titles, file, line, isSkipped) {
      report("found", name, titles.join(" > "));
      if (line) report("place", name, `${file}\n${line}`);
      if (isSkipped) report("off", name);
    },
    failed(name, isAssertion, message, stack = "") {
      const words = stripVTControlCharacters(String(message)).split(/\n\s+at /)[0];
      if (isAssertion)
        report(
          "fail",
          name,
          words
            .replace(/^Error: /, "")
            .trim()
            .slice(0, 2000),
        );
      else report("error", name, String(stack || message).slice(0, 8000));
    },
  };
}

/** The line at which a trace first passes through a file. */
function lineIn(stack = "", file = "") {
  const frame = stack.split("\n").find((each) => each.includes(`${basename(file)}:`));
  return /:(\d+):\d+\)?$/.exec(frame ?? "")?.[1];
}

/** What it prints keeps its place among the reports. */
const plainConsole = new Console(
  new Writable({
    write(chunk, _, done) {
      write(chunk);
      done();
    },
  }),
);

module.exports = { open, namer, lineIn, plainConsole };
