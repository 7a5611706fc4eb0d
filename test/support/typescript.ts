import { mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";

/** Type-checks and compiles a user's scripts in a folder, against the built package. */
export async function compileScripts(cwd, files) {
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(resolve("."), join(cwd, "node_modules/gridgrade"), "junction");
  const types = ["--skipLibCheck", "--types", "node", "--typeRoots", resolve("node_modules/@types")];
  await execa(
    process.execPath,
    [resolve("node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext", ...types, ...files],
    { cwd },
  );
}
