import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import { findPrograms, type Host } from "../../sandbox/host.js";
import type { Toolchain } from "../../sandbox/toolchain.js";
import { ask, partsOf } from "../installation.js";

export const whereToGetIt = "build-essential on Debian or Ubuntu, xcode-select --install on macOS, MSYS2 on Windows";

export async function* findCompilers(names: string[], host: Host): AsyncIterable<Toolchain> {
  for (const found of names.flatMap((name) => findPrograms(name, host))) {
    const real = realpathSync(found);
    const version = real.endsWith("ccache") ? undefined : (await ask(host, found, ["--version"]))?.split("\n")[0];
    // clang picks its language from the name that it is called by, so the link is what runs.
    if (version) yield { program: found, version, paths: [dirname(found), ...partsOf(dirname(dirname(real)))] };
  }
}
