// The suite's own environment, which also skips the tests that are not asked for and says when each begins and ends.
const { namer, lineIn, plainConsole } = require("./reports.cjs");
const { reports, environment } = require("./jest-shared.cjs");

const loaded = require(environment);

function testsIn(block, titles = []) {
  return block.children.flatMap((child) =>
    child.type === "test" ? { test: child, titles: [...titles, child.name] } : testsIn(child, [...titles, child.name]),
  );
}

const modesOf = (node) => (node ? [node.mode, ...modesOf(node.parent)] : []);

module.exports = class extends (loaded.default ?? loaded) {
  #names = new Map();
  #file;

  constructor(config, context) {
    super(config, context);
    this.#file = context.testPath;
  }

  async handleTestEvent(event, state) {
    await super.handleTestEvent?.(event, state);
    if (event.name === "setup") this.global.console = plainConsole;
    if (event.name === "run_start") this.#choose(state);
    const name = this.#names.get(event.test);
    if (name && event.name === "test_start") reports.report("start", name);
    if (name && event.name === "test_done") reports.report("end", name);
  }

  #choose({ rootDescribeBlock, hasFocusedTests }) {
    const file = this.#file;
    const nameOf = namer(file);
    for (const { test, titles } of testsIn(rootDescribeBlock)) {
      const [name, modes] = [nameOf(titles), modesOf(test)];
      const isSkipped =
        modes.includes("skip") || modes.includes("todo") || (hasFocusedTests && !modes.includes("only"));
      if (reports.isListing) reports.found(name, titles, file, lineIn(test.asyncError.stack, file), isSkipped);
      if (reports.isWanted(name)) this.#names.set(test, name);
      else test.mode = "skip";
      test.concurrent = false;
    }
    reports.report("loaded");
  }
};
