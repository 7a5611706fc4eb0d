// Preloaded into a fresh process of a student's JavaScript or TypeScript program.
const { isMainThread } = require("node:worker_threads");
const { signal, writeAtOnce } = require("./signal.cjs");

function attachKeyboard() {
  const keyboard = require("./keyboard.cjs")({
    source: 0,
    pacedLines: Number(process.env.GRIDGRADE_PACED),
    stop: () => process.reallyExit(0),
    fromFile: process.env.GRIDGRADE_INPUT !== undefined,
    onEnd: require("./intervals.cjs")(() => keyboard.isWanted()),
  });
  Object.assign(require("node:fs"), keyboard.functions);
  Object.defineProperty(process, "stdin", { value: keyboard.stdin, configurable: true });
  return keyboard;
}

function skipSleeps() {
  const timers = require("./skipped-timers.cjs")({ setTimeout, clearTimeout });
  Object.assign(globalThis, timers.globals);
  Object.assign(require("node:timers/promises"), timers.promises);
  return timers;
}

// A worker thread preloads this file too.
if (isMainThread) {
  const keyboard = Number(process.env.GRIDGRADE_PACED) > 0 ? attachKeyboard() : undefined;
  const timers = process.env.GRIDGRADE_SKIP_SLEEPS ? skipSleeps() : undefined;
  if (keyboard || timers) {
    require("node:module").syncBuiltinESMExports();
    process.on("beforeExit", () => timers?.fireNext() || keyboard?.feed());
  }
  writeAtOnce();
  process.on("uncaughtExceptionMonitor", () => process.listenerCount("uncaughtException") === 0 && signal("X"));
  process.on("exit", () => signal("Q"));
  signal("R");
}
