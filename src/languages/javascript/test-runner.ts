// Starts Jest, Vitest or node:test on a file of tests.
import { existsSync, realpathSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, posix } from "node:path";
import { GraderFault } from "../../model/errors.js";
import { allSources, type Project } from "../../model/project.js";
import type { Launch, Place } from "../launch.js";
import { testFrameworks } from "../test-frameworks.js";

/** The node_modules that has a package: the assignment's, one that Node searches from here, or npm's global one. */
export function modulesWith(name: string, libraries: string[] = []): string | undefined {
  const prefixes = [
    process.env.npm_config_prefix ?? [],
    dirname(process.execPath),
    dirname(dirname(process.execPath)),
    "/usr/local",
  ];
  const places = [
    ...libraries,
    ...(createRequire(import.meta.url).resolve.paths(name) ?? []),
    ...prefixes.flat().flatMap((prefix) => [join(prefix, "lib", "node_modules"), join(prefix, "node_modules")]),
  ];
  const found = places.find((place) => existsSync(join(place, name, "package.json")));
  return found && realpathSync(found);
}

function jestSettings(project: Project): { isPlain: boolean; usesModules: boolean } {
  const manifest = String(project.files.get(posix.join(project.suiteRoot ?? ".", "package.json")) ?? "");
  const hasBabel =
    /"babel"\s*:/.test(manifest) ||
    [...project.files.keys()].some((path) => /(^|\/)(\.babelrc|babel\.config)/.test(path));
  // Babel moves these calls above the imports.
  const hoists = allSources(project).some(({ text }) => /\bjest\s*\.\s*(un)?mock\b|[aA]utomock/.test(text));
  return {
    isPlain: !hasBabel && !hoists,
    usesModules:
      manifest.includes("--experimental-vm-modules") || (/"type"\s*:\s*"module"/.test(manifest) && !hasBabel),
  };
}

/** `modules` is the node_modules above the submission's folder, and `start` is how Node starts one of its files. */
export function throughFramework(
  project: Project,
  libraries: string[],
  { node, start, runtime, modules }: { node: string[]; start: string[]; runtime: string; modules: string },
): Pick<Launch, "command" | "readable" | "overhead" | "server" | "pacesItself" | "mapsAllMemory"> {
  const { framework = "node-test", entry } = project;
  const runner = join(runtime, "tests", `${framework}.cjs`);
  const common = {
    server: undefined,
    pacesItself: true,
    mapsAllMemory: true,
    overhead: { cpuSeconds: framework === "node-test" ? 0.5 : 3, memoryMb: 768 },
  };
  const file = ({ home }: Place): string => join(home, entry.path);
  const { name, npmPackage, install } = testFrameworks[framework];
  if (!npmPackage) {
    const flags = ["--require", runner, `--test-reporter=${runner}`];
    return {
      ...common,
      readable: [modules, ...libraries],
      command: (place) => [...node, ...flags, ...start, file(place)],
    };
  }
  const found = modulesWith(npmPackage, libraries);
  if (!found) throw new GraderFault(`${name} is not installed here. Install it with: ${install}`);
  // A suite's configuration imports its framework.
  if (!existsSync(join(modules, npmPackage)))
    symlinkSync(join(found, npmPackage), join(modules, npmPackage), "junction");
  const { isPlain, usesModules } = jestSettings(project);
  const folder = realpathSync(join(found, npmPackage));
  return {
    ...common,
    readable: [...new Set([modules, ...libraries, found])],
    command: (place) => [
      ...[...node, ...(framework === "jest" && usesModules ? ["--experimental-vm-modules"] : [])],
      ...[runner, file(place), folder, ...(isPlain ? ["plain"] : [])],
    ],
  };
}
