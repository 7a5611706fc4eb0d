// Runs in Vitest's worker: it skips the tests that are not asked for, and says when each of the others begins and ends.
const { open, namer, plainConsole } = require("./reports.cjs");

function namedTests(module) {
  const nameOf = namer(module.filepath);
  const walk = (suite, around) =>
    suite.tasks.flatMap((task) => {
      if (task.tasks) return walk(task, [task, ...around]);
      const titles = [task, ...around.slice(0, -1)].map(({ name }) => name).reverse();
      return { task, titles, around, name: nameOf(titles) };
    });
  return walk(module, [module]);
}

function attach({ inject, beforeEach }) {
  const reports = open(inject("gridgrade"));
  globalThis.console = plainConsole;
  let names;
  beforeEach(({ task, skip, onTestFinished }) => {
    if (!names) reports.report("loaded");
    names ??= new Map(namedTests(task.file).map(({ task, name }) => [task.id, name]));
    const name = names.get(task.id);
    if (!reports.isWanted(name)) skip();
    reports.report("start", name);
    onTestFinished(() => reports.report("end", name));
  });
}

module.exports = { attach, namedTests };
