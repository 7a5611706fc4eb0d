// Preloaded into a student's JavaScript or TypeScript program.
const { isMainThread } = require("node:worker_threads");
const { signal } = require("./signal.cjs");

// A worker thread preloads this file too.
if (isMainThread) {
  if (Number(process.env.GRIDGRADE_PACED) > 0) require("./keyboard.cjs");
  // Signals must keep their place among the program's output, so that output may not be queued.
  for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);
  process.on("uncaughtExceptionMonitor", () => process.listenerCount("uncaughtException") === 0 && signal("X"));
  process.on("exit", () => signal("Q"));
  signal("R");
}
