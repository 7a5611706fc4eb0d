// The supervisor: one process, with a new context for each run. The argument of an order is the path of the file to start.
const fs = require("node:fs");
const { inspect } = require("node:util");
const { blocking, signal, writeAtOnce } = require("../signal.cjs");
const { start } = require("./modules.cjs");
const { World } = require("./world.cjs");

if (process.env.GRIDGRADE_ALIASES) require("../resolve-transpiled.cjs");

const command = Buffer.alloc(4096);
let world;

function fail(error) {
  if (!world) throw error;
  if (world.isOver) return;
  fs.writeFileSync(2, `${inspect(error)}\n`);
  signal("X");
  world.end();
}

function serveNext() {
  let line = "";
  while (!/\0O\w*\n$/.test(line)) {
    const size = blocking(() => fs.readSync(0, command));
    if (size === 0) process.exit();
    line += command.toString("latin1", 0, size);
  }
  const words = String(Buffer.from(line.slice(line.lastIndexOf("\0O") + 2, -1), "hex")).split("\0");
  const entry = words.at(-1);
  world = new World(entry, Object.fromEntries(words.slice(1, -2).map((word) => word.split(/=(.*)/s))));
  signal("R");
  setImmediate(() => start(entry, world));
}

// A run is over when it leaves nothing to do, so none of its callbacks can reach into the next.
process.on("beforeExit", () => {
  if (world.goOn()) return;
  world.close();
  signal("E", 2);
  signal("E0");
  serveNext();
});
process.on("uncaughtException", fail);
process.on("unhandledRejection", fail);
writeAtOnce();
serveNext();
