// Reports on node:test. A reporter hears of a test too late to see it hang, so the functions that declare tests are
// wrapped too.
const { AsyncLocalStorage } = require("node:async_hooks");
const Module = require("node:module");
const { open, namer, lineIn } = require("./reports.cjs");

const real = require("node:test");
const reports = open();
const suites = new AsyncLocalStorage();
/** The names of the tests that were declared and have no result yet, by their titles. */
const waiting = new Map();
let file = process.argv.at(-1);
let nameOf = namer(file);
let running;

/** The name, the options and the function, of which any may be left out. */
function partsOf(given) {
  const body = given.find((each) => typeof each === "function");
  const options = given.find((each) => each && typeof each === "object") ?? {};
  return { title: (typeof given[0] === "string" && given[0]) || body?.name || "<anonymous>", options, body };
}

function declareSuite(given, mark) {
  const { title, options, body } = partsOf(given);
  const { titles = [], isSkipped } = suites.getStore() ?? {};
  const { skip, todo, ...rest } = { ...options, ...mark };
  const within = { titles: [...titles, title], isSkipped: isSkipped || skip || todo };
  return real.describe(title, { ...rest, concurrency: 1 }, (...context) =>
    suites.run(within, () => body?.(...context)),
  );
}

function declareTest(given, mark) {
  const { titles = [], isSkipped, isInTest } = suites.getStore() ?? {};
  const { title, options, body = () => {} } = partsOf(given);
  const settings = { ...options, ...mark };
  if (isInTest) return real(title, settings, body);
  const name = nameOf([...titles, title]);
  const key = JSON.stringify([...titles, title]);
  waiting.set(key, [...(waiting.get(key) ?? []), name]);
  const line = lineIn(new Error().stack, file);
  if (reports.isListing)
    reports.found(name, [...titles, title], file, line, isSkipped || settings.skip || settings.todo);
  function run(...context) {
    running = name;
    reports.report("start", name);
    return suites.run({ isInTest: true }, () => body.apply(this, context));
  }
  // A test with a second parameter is given a callback.
  Object.defineProperty(run, "length", { value: body.length });
  return real(title, { ...settings, skip: settings.skip || !reports.isWanted(name) }, run);
}

function withMarks(declare) {
  const marked = ["skip", "todo", "only"].map((mark) => [mark, (...given) => declare(given, { [mark]: true })]);
  return Object.assign((...given) => declare(given), Object.fromEntries(marked));
}

const [test, describe] = [withMarks(declareTest), withMarks(declareSuite)];
const wrapped = Object.assign(test, { ...real, ...test, test, it: test, describe, suite: describe });
const load = Module._load;
Module._load = (name, ...rest) => (name === "node:test" ? wrapped : load(name, ...rest));
const source = `const all = process[Symbol.for("gridgrade.test")]; export default all; export const { ${Object.keys(wrapped)} } = all;`;
process[Symbol.for("gridgrade.test")] = wrapped;
const asUrl = (code) => `data:text/javascript,${encodeURIComponent(code)}`;
// This takes a thread, which only an ES module needs.
if (process.env.GRIDGRADE_IMPORTS)
  Module.register(
    asUrl(`export const resolve = (name, context, next) =>
    name === "node:test" ? { url: ${JSON.stringify(asUrl(source))}, shortCircuit: true } : next(name, context);`),
  );

// A test that waits for what never comes would have all later ones cancelled.
process.prependListener("beforeExit", () => running && process.reallyExit(0));

module.exports = async function* (events) {
  const titles = [];
  const inner = [];
  reports.report("loaded");
  for await (const { type, data } of events) {
    if (type === "test:start") titles.splice(data.nesting, titles.length, data.name);
    if (type !== "test:pass" && type !== "test:fail") continue;
    const cause = data.details.error && (data.details.error.cause ?? data.details.error);
    const name =
      data.details.type === "suite"
        ? undefined
        : waiting.get(JSON.stringify(titles.slice(0, data.nesting + 1)))?.shift();
    if (!reports.isWanted(name)) {
      if (cause) inner.push(cause);
      continue;
    }
    // A test that fails by a subtest has that one's error.
    const error = cause && (data.details.error.failureType === "subtestsFailed" ? (inner.at(-1) ?? cause) : cause);
    if (error)
      reports.failed(name, error.name === "AssertionError" || !error.stack, error.message ?? error, error.stack);
    else if (data.skip) reports.report("skip", name, data.skip);
    reports.report("end", name);
    if (running === name) running = undefined;
  }
  reports.report("done");
  yield "";
};

module.exports.load = async (files) => {
  for (const each of files) {
    [file, nameOf] = [each, namer(each)];
    await import(require("node:url").pathToFileURL(each));
  }
};
