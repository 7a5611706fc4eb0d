// Starts several files of tests for node:test in one process.
require("./node-test-reporter.cjs").load(process.argv.splice(2));
