// Starts a TypeScript program. Its files keep their names, and hold CommonJS by now.
const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");

const extensions = [".ts", ".mts", ".cts"];
for (const extension of extensions) {
  Module._extensions[extension] = (module, file) => module._compile(fs.readFileSync(file, "utf8"), file, "commonjs");
}

// TypeScript imports "./grid.js" or "./grid" and means grid.ts, even if an old grid.js lies beside it.
const resolveFilename = Module._resolveFilename;
Module._resolveFilename = (name, parent, ...rest) => {
  const base = name.startsWith(".") && parent?.path && path.join(parent.path, name.replace(/\.[cm]?js$/, ""));
  const source = base && extensions.map((extension) => base + extension).find((file) => fs.existsSync(file));
  return source || resolveFilename(name, parent, ...rest);
};

process.argv.splice(1, 1);
Module._load(process.argv[1], null, true);
