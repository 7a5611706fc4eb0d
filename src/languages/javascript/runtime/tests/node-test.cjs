// Preloaded as a file of tests for node:test is run, and named as its reporter. Threads preload it too.
if (require("node:worker_threads").isMainThread) {
  // A process that a test forks is no test.
  process.execArgv = [];
  module.exports = require("./node-test-reporter.cjs");
}
