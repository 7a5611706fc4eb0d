import { realpathSync } from "node:fs";
import { findPrograms, type Host } from "../../sandbox/host.js";
import type { Toolchain } from "../../sandbox/toolchain.js";
import { ask, partsOf } from "../installation.js";

const describeItself =
  "import sys; del sys.path[0]; import site; assert sys.version_info >= (3, 8); " +
  "print(sys.executable, sys.version.split()[0], sys.prefix, sys.base_prefix, " +
  "*([site.USER_BASE, site.USER_SITE] if site.USER_SITE in sys.path else ['', '']), sep='\\n')";

/** Windows has the `py` launcher, and often a `python` that only opens its store. */
export function pythonCommands(host: Host): string[][] {
  const names = host.platform === "win32" ? ["py", "python", "python3"] : ["python3", "python"];
  return names.flatMap((name) => findPrograms(name, host).map((path) => (name === "py" ? [path, "-3"] : [path])));
}

export async function* find(host: Host): AsyncIterable<Toolchain> {
  for (const [command = "", ...flags] of pythonCommands(host)) {
    const answer = await ask(host, command, [...flags, "-E", "-X", "utf8", "-c", describeItself]);
    const [program, version, prefix = "", basePrefix = "", userBase, userSite] = answer?.split("\n") ?? [];
    if (!program) continue;
    const name = `Python ${version}`;
    // A program has another home, so it must be told where `pip install --user` puts packages.
    const env = userBase ? { PYTHONUSERBASE: userBase } : undefined;
    // Real paths matter only to a sandbox. Windows has none, and its Store's Python has no real path that may be read.
    if (host.platform === "win32") {
      yield { program, version: name, paths: [], env };
      continue;
    }
    const paths = [...new Set([prefix, basePrefix, realpathSync(basePrefix)])].flatMap(partsOf);
    if (userSite) paths.push(userSite);
    yield { program: prefix === basePrefix ? realpathSync(program) : program, version: name, paths, env };
  }
}
