import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import { findPrograms, type Host } from "../../sandbox/host.js";
import type { Toolchain } from "../../sandbox/toolchain.js";
import { ask, partsOf } from "../installation.js";

export async function* find(host: Host): AsyncIterable<Toolchain> {
  for (const program of new Set([process.execPath, ...findPrograms("node", host)].map((path) => realpathSync(path)))) {
    const version =
      program === realpathSync(process.execPath) ? process.version : await ask(host, program, ["--version"]);
    if (version)
      yield { program, version: `Node.js ${version.trim()}`, paths: [program, ...partsOf(dirname(dirname(program)))] };
  }
}
