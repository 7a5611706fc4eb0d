// Runs files of tests through Vitest. Its arguments are Vitest's folder, "plain" if no source mocks anything, and the files.
const { writeFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { tmpdir } = require("node:os");
const { dirname, join } = require("node:path");
const { pathToFileURL } = require("node:url");
const { open } = require("./reports.cjs");
const { namedTests } = require("./vitest-hooks.cjs");

const [folder, sources, ...files] = process.argv.splice(2);
const reports = open();
/** The grader's own limits stop a test that hangs, and do not depend on how busy the machine is. */
const patience = 600_000;

/** Vitest runs a set-up file only from within the project. */
function writeSetUp() {
  const path = join(process.cwd(), ".gridgrade-setup.mjs");
  const hooks = JSON.stringify(join(__dirname, "vitest-hooks.cjs"));
  writeFileSync(
    path,
    `import { createRequire } from "node:module"; import * as vitest from "vitest";
createRequire(${hooks})(${hooks}).attach(vitest);`,
  );
  return path;
}

function reportResults(module) {
  const tests = namedTests(module);
  const failed = (name, { name: kind, message, stack, expected, actual }) => {
    const values =
      expected === undefined || /^[^…]*$/.test(message) ? "" : `\nExpected: ${expected}\nReceived: ${actual}`;
    reports.failed(name, kind === "AssertionError" || expected !== undefined, message + values, stack);
  };
  const [error] = module.result?.errors ?? [];
  if (error && tests.length === 0 && !/No test (suite )?found/.test(error.message)) failed("", error);
  for (const { task, name, titles, around } of tests) {
    const isSkipped = ["skip", "todo"].some((mode) => [task, ...around].some((each) => each.mode === mode));
    if (reports.isListing) reports.found(name, titles, module.filepath, task.location?.line, isSkipped);
    if (!reports.isWanted(name) || task.result?.state === "pass") continue;
    const [cause] = [task, ...around].flatMap(({ result }) => result?.errors ?? []);
    if (cause) failed(name, cause);
    else reports.report("off", name);
  }
}

async function main() {
  const api = join(dirname(createRequire(join(folder, "x")).resolve("vitest/package.json")), "dist", "node.js");
  const { createVitest } = await import(pathToFileURL(api));
  const setUp = writeSetUp();
  const vitest = await createVitest(
    "test",
    {
      ...{ watch: false, cache: false, reporters: [{}], coverage: { enabled: false }, bail: 0, update: false },
      // A thread shares this process's input and output.
      ...{ pool: "threads", maxWorkers: 1, maxConcurrency: 1, disableConsoleIntercept: true },
      ...{
        globals: true,
        allowOnly: true,
        includeTaskLocation: reports.isListing,
        testTimeout: patience,
        hookTimeout: patience,
      },
      ...(sources === "plain" && { isolate: false }),
      provide: { gridgrade: reports.request },
    },
    { cacheDir: join(tmpdir(), "vite"), logLevel: "silent", server: { host: "127.0.0.1" } },
  );
  for (const { config } of vitest.projects) config.setupFiles.unshift(setUp);
  const specifications = (await vitest.globTestSpecifications(files)).filter(
    ({ moduleId }, at, all) => files.includes(moduleId) && all.findIndex((other) => other.moduleId === moduleId) === at,
  );
  if (specifications.length === 0) reports.report("unasked", "", "Vitest's configuration leaves it out");
  else await vitest[reports.isListing ? "collectTests" : "runTestSpecifications"](specifications);
  for (const module of vitest.state.getFiles()) reportResults(module);
  reports.report("done");
}

main().catch((error) =>
  reports.report("unavailable", "", `Vitest cannot run the suite: ${String(error.message).trim().slice(0, 400)}`),
);
