// What one warm run finds round it: new globals, and its own process, console, input and timers.
const { Console } = require("node:console");
const fs = require("node:fs");
const { Writable } = require("node:stream");
const { promisify } = require("node:util");
const vm = require("node:vm");
const keyboardOn = require("../keyboard.cjs");
const skippedTimers = require("../skipped-timers.cjs");

const sharedGlobals = { Buffer, URL, URLSearchParams, TextDecoder, TextEncoder, AbortController, atob, btoa };
Object.assign(sharedGlobals, { performance, queueMicrotask, clearTimeout, clearImmediate });
/** Thrown to leave the program, where a process would simply be gone. */
const exited = Symbol("exited");

class World {
  isOver = false;
  #timers = new Set();
  #input;
  #keyboard;
  #skipped;
  #modules;

  /** Without an input file among its settings it is a dialog. */
  constructor(entry, settings) {
    const inputFile = settings.GRIDGRADE_INPUT;
    const exit = () => {
      this.end();
      throw exited;
    };
    this.#input = inputFile === undefined ? 0 : fs.openSync(inputFile, "r");
    this.#keyboard = keyboardOn({
      source: this.#input,
      fromFile: inputFile !== undefined,
      pacedLines: Number(settings.GRIDGRADE_PACED),
      beforeRead: () => this.isOver && exit(),
      stop: exit,
    });
    const timers = { setTimeout: this.#ending(setTimeout), setImmediate: this.#ending(setImmediate), clearTimeout };
    const sleep = (delay, value) => new Promise((resolve) => timers.setTimeout(resolve, delay, value));
    timers.setTimeout[promisify.custom] = sleep;
    if (settings.GRIDGRADE_SKIP_SLEEPS) this.#skipped = skippedTimers(timers);

    const streams = { stdin: this.#keyboard.stdin, stdout: this.#screen(1), stderr: this.#screen(2) };
    const own = { ...streams, exit, exitCode: undefined, argv: [process.execPath, entry], env: { ...process.env } };
    const ownProcess = Object.create(process, Object.getOwnPropertyDescriptors(own));
    const console = new Console(streams.stdout, streams.stderr);
    this.#modules = {
      process: ownProcess,
      fs: { ...fs, ...this.#keyboard.functions, closeSync: (fd) => void (fd > 2 && fs.closeSync(fd)) },
      "timers/promises": { ...require("node:timers/promises"), setTimeout: sleep, ...this.#skipped?.promises },
    };
    // Where Node offers it, this kind of context looks up its globals as fast as the main one does.
    this.context = vm.createContext(vm.constants?.DONT_CONTEXTIFY);
    const global = vm.runInContext("globalThis", this.context);
    Object.assign(global, sharedGlobals, timers, this.#skipped?.globals, { process: ownProcess, console, global });
  }

  /** One of Node's own modules, as this run is to see it. */
  builtin(name) {
    return this.#modules[name.replace(/^node:/, "")] ?? require(name);
  }

  /** Called when the program has nothing to do. Says whether it was given something. */
  goOn() {
    try {
      return !this.isOver && (this.#skipped?.fireNext() || this.#keyboard.feed());
    } catch (error) {
      if (error !== exited) throw error;
      return false;
    }
  }

  /** From here on nothing that the program does counts, even if it catches what was thrown. */
  end() {
    this.isOver = true;
    for (const timer of this.#timers) timer.unref();
  }

  close() {
    this.isOver = true;
    if (this.#input !== 0) fs.closeSync(this.#input);
  }

  /** A function that sets a timer, changed so that the timer ends with the run. */
  #ending(set) {
    return (action, ...rest) => {
      const run = (...given) => {
        this.#timers.delete(timer);
        if (!this.isOver) action.apply(timer, given);
      };
      const timer = set(typeof action === "function" ? run : action, ...rest);
      if (this.isOver) timer.unref();
      this.#timers.add(timer);
      return timer;
    };
  }

  #screen(fd) {
    const write = (bytes, _encoding, done) => {
      if (!this.isOver) fs.writeFileSync(fd, bytes);
      done();
    };
    return Object.assign(new Writable({ write, highWaterMark: 2 ** 30 }), { fd });
  }
}

module.exports = { World };
