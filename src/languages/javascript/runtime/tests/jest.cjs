// Runs files of tests through Jest. Its arguments are Jest's folder, "plain" if no source needs Babel, and the files.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { tmpdir } = require("node:os");
const { basename, dirname, join } = require("node:path");
const { open, namer } = require("./reports.cjs");
const shared = require("./jest-shared.cjs");

const [folder, sources, ...files] = process.argv.splice(2);
const reports = open();
/** The grader's own limits stop a test that hangs, and do not depend on how busy the machine is. */
const patience = 600_000;

function reportResults({ testFilePath, testResults, testExecError, failureMessage }) {
  const nameOf = namer(testFilePath);
  if (testResults.length === 0 && testExecError && !/must contain at least one test/.test(testExecError.message)) {
    const { message, stack } = testExecError;
    reports.failed(
      "",
      false,
      "",
      `${/^\w*Error\b/.test(stack) ? "" : `Error: ${message}\n`}${stack ?? failureMessage}`,
    );
  }
  for (const { ancestorTitles, title, status, failureMessages, failureDetails = [] } of testResults) {
    const name = nameOf([...ancestorTitles, title]);
    if (!reports.isWanted(name) || status === "passed") continue;
    const [message = ""] = failureMessages;
    const isAssertion =
      failureDetails[0]?.matcherResult || !/^\w*Error\b/.test(message) || /^Error: .{0,9}expect\b/.test(message);
    if (status === "failed") reports.failed(name, isAssertion, message);
    else reports.report("off", name);
  }
}

/** Jest 30 has changed the link in a snapshot file's first line, and each version refuses the other's. */
function fitSnapshots(version) {
  const link = Number.parseInt(version, 10) >= 30 ? "https://jestjs.io/docs/snapshot-testing" : "https://goo.gl/fbAQLP";
  for (const path of files
    .map((file) => join(dirname(file), "__snapshots__", `${basename(file)}.snap`))
    .filter(existsSync))
    writeFileSync(path, readFileSync(path, "utf8").replace(/^(\/\/ Jest Snapshot v1, )\S+/, `$1${link}`));
}

async function main() {
  const fromJest = createRequire(join(folder, "package.json"));
  fitSnapshots(fromJest("./package.json").version);
  const { readConfig } = createRequire(fromJest.resolve("jest-cli"))("jest-config");
  const { projectConfig, globalConfig } = await readConfig({}, process.cwd());
  const isUsual = projectConfig.transform.every(
    ([, path, options = {}]) => /babel-jest/.test(path) && !Object.keys(options).length,
  );
  Object.assign(shared, { reports, environment: projectConfig.testEnvironment });
  const { results } = await fromJest(folder).runCLI(
    {
      _: files,
      ...{ runTestsByPath: true, runInBand: true, ci: true, passWithNoTests: true, bail: 0 },
      ...{ watchman: false, coverage: false, collectCoverage: false, notify: false, randomize: false },
      env: join(__dirname, "jest-environment.cjs"),
      reporters: [join(__dirname, "jest-shared.cjs")],
      cacheDirectory: join(tmpdir(), "jest"),
      testTimeout: Math.max(globalConfig.testTimeout ?? 0, patience),
      // Loading Babel takes as long as all the rest.
      ...(sources === "plain" && isUsual && { transform: "{}" }),
    },
    [process.cwd()],
  );
  if (results.testResults.length === 0) reports.report("unasked", "", "Jest's configuration leaves it out");
  for (const result of results.testResults) reportResults(result);
  reports.report("done");
}

main().catch((error) =>
  reports.report("unavailable", "", `Jest cannot run the suite: ${String(error.message).trim().slice(0, 400)}`),
);
