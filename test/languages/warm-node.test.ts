import { describe, expect, test } from "vitest";
import { withGrader } from "../support/runs.js";

const lines = 'const rl = require("readline").createInterface({ input: process.stdin, output: process.stdout });';
const imitated = {
  "globals and prototypes": {
    "a.js": `if (typeof n === "undefined") n = 0; Array.prototype.k = ([].k ?? 0) + 1; console.log(++n, [].k);
      const fs = require("fs"); console.log(fs.k, process.k, process.env.K); fs.k = process.k = process.env.K = 1;
      console.log = () => {}; process.stdout.write = () => {};`,
  },
  "printed values": {
    "a.js": `class P { x = [1, { y: null }]; } console.log(new P(), new Map([[1, new Set("a")]]), -0, "%d", [[1], []]);
      console.table([{ a: 1 }]); console.group("g"); console.count(); require("fs").writeSync(1, "é");`,
  },
  "modules with state": {
    "main.js": `if (require.main === module && !module.parent) console.log(require("./count")(), require("./count")(),
      require("./data.json").a instanceof Array, require("path").basename(__filename));`,
    "count.js": "let n = 0; module.exports = () => ++n;",
    "data.json": '{ "a": [] }',
  },
  questions: {
    "a.js": `${lines} rl.question("a? ", (a) => rl.question("b? ", (b) => { console.log(a * b); rl.close(); }));`,
  },
  "an exit that is caught": {
    "a.js": `${lines} setTimeout(() => console.log("early"), 1); rl.on("line", (line) => {
      setTimeout(() => console.log("late"), 3000 + 0 * Date.now());
      try { console.log(line); process.exit(3); } catch { console.log("caught"); } finally { console.log("finally"); } });`,
  },
  "an exit in a promise": {
    "a.js": "(async () => { await 0; console.log(1); process.exit(); })().catch(console.log);",
  },
  "a closed input": {
    "a.js": `const fs = require("fs"); const fd = fs.openSync("/dev/stdin", "r"); console.log(fs.readFileSync(fd, "utf8")); fs.closeSync(fd);`,
  },
  "more on standard error than a pipe holds": { "a.js": 'console.error("x".repeat(500000)); console.log(1);' },
  "a stand-in package": { "a.js": 'const ask = require("prompt-sync")(); console.log(ask("a? ") + ask("b? "));' },
  "ES modules": {
    "main.js": `import { createInterface } from "node:readline/promises"; import { stdin, stdout } from "node:process";
      import { next } from "./count.js"; import old from "./old.cjs";
      const rl = createInterface({ input: stdin, output: stdout });
      console.log(await rl.question("a? "), next(), old.k, import.meta.url.endsWith("/main.js")); rl.close();`,
    "count.js": "let n = 0; export const next = () => ++n;",
    "old.cjs": "exports.k = 5;",
  },
  TypeScript: {
    "main.ts":
      'import { twice } from "./twice.js";\nfor await (const chunk of process.stdin) console.log(twice(+chunk));',
    "twice.ts": "export const twice = (n: number): number => 2 * n;",
  },
};
const seen = ({ turns, ending, problem, waitedAtEnd }) => ({ turns, ending, problem, waitedAtEnd });

describe.skipIf(process.platform === "win32")("Node's reused runtime", () => {
  test.each(Object.entries(imitated))("gives what a fresh process gives, run after run: %s", (_, files) =>
    withGrader(async (runsOf) => {
      const [cold, ...warm] = await runsOf(files, "2\n3\n", ["typed", "trial", "trial"]);
      expect([cold.ending, ...[cold, ...warm].map((run) => run.startedSlowly)]).toEqual([
        "exited",
        true,
        undefined,
        undefined,
      ]);
      expect(warm.map(seen)).toEqual([seen(cold), seen(cold)]);
    }),
  );

  test.each([
    ["an exit hook", 'process.on("exit", () => console.log(1));'],
    ["a repeating timer", "const id = setInterval(() => { console.log(1); clearInterval(id); }, 1);"],
    ["a read in the background", 'require("fs").readFile(0, () => console.log(1));'],
    ["another process", 'console.log(require("child_process").execSync("echo 1").toString().trim());'],
  ])("is not used for %s", (_, text) =>
    withGrader(async (runsOf) => {
      const [run] = await runsOf({ "a.js": text }, "", ["trial"]);
      expect([run.startedSlowly, run.turns[0].printed]).toEqual([true, "1\n"]);
    }),
  );

  test("stops a dialog that still waits, and reports a crash in one", () =>
    withGrader(async (runsOf) => {
      const text = `${lines}\nrl.on("line", (line) => console.log(line.match(/\\d/)[0]));`;
      const typing = (line) => async (terminal) => void (await terminal.type(line));
      const waiting = await runsOf({ "a.js": text }, typing("a7"), ["typed", "typed"]);
      const [crashed] = await runsOf({ "a.js": text }, typing("x"), ["typed"]);
      expect(waiting.map(({ startedSlowly, ending, turns }) => [startedSlowly, ending, turns[1].printed])).toEqual(
        Array(2).fill([undefined, "still-waiting", "7\n"]),
      );
      expect([crashed.startedSlowly, crashed.ending, crashed.problem.line]).toEqual([undefined, "crashed", 2]);
    }));
});
