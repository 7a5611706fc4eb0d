// Starts Jest, Vitest or node:test on a file of tests.
import { existsSync, realpathSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, posix } from "node:path";
import { GraderFault, Ungradable } from "../../model/errors.js";
import { allSources, ownSources, type Project, testFilesOf } from "../../model/project.js";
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

function settingsOf(project: Project): { isPlain: boolean; usesModules: boolean } {
  const manifest = String(project.files.get(posix.join(project.suiteRoot ?? ".", "package.json")) ?? "");
  const hasBabel =
    /"babel"\s*:/.test(manifest) ||
    [...project.files.keys()].some((path) => /(^|\/)(\.babelrc|babel\.config)/.test(path));
  // Jest needs Babel to move a mock above the imports, and Vitest a worker for each file to keep it from the others.
  const mocks = allSources(project).some(({ text }) =>
    /\b(jest|vi)\s*\.\s*((un|do)?[mM]ock\b|stub)|[aA]utomock/.test(text),
  );
  return {
    isPlain: !hasBabel && !mocks,
    usesModules:
      manifest.includes("--experimental-vm-modules") || (/"type"\s*:\s*"module"/.test(manifest) && !hasBabel),
  };
}

/** An object that matches anything, or a replaced assertion, would pass every test. */
function rejectMeddling(project: Project): void {
  const meddling =
    /\b(asymmetricMatch|addEqualityTesters|expect\.extend|(global(This)?\.expect|assert\.\w+)(?=\s*=[^=>]))/;
  for (const { text, handedInAs } of project.isSolution ? [] : ownSources(project)) {
    const [name] = meddling.exec(text) ?? [];
    if (name)
      throw new Ungradable(
        `${handedInAs} has ${name}, which can change what the tests' assertions do, so a person must look at it.`,
      );
  }
}

/** `modules` is the node_modules above the submission's folder, and `start` is how Node starts one of its files. */
export function throughFramework(
  project: Project,
  libraries: string[],
  { node, start, runtime, modules }: { node: string[]; start: string[]; runtime: string; modules: string },
): Pick<Launch, "command" | "readable" | "overhead" | "server" | "pacesItself" | "mapsAllMemory"> {
  const { framework = "node-test" } = project;
  rejectMeddling(project);
  const runner = join(runtime, "tests", `${framework}.cjs`);
  const common = {
    server: undefined,
    pacesItself: true,
    mapsAllMemory: true,
    overhead: { cpuSeconds: framework === "node-test" ? 0.5 : 3, memoryMb: 768 },
  };
  const files = ({ home }: Place): string[] => testFilesOf(project).map((path) => join(home, path));
  const { name, npmPackage, install } = testFrameworks[framework];
  if (!npmPackage) {
    const flags = ["--require", runner, `--test-reporter=${runner}`];
    return {
      ...common,
      readable: [modules, ...libraries],
      command: (place) => [
        ...node,
        ...flags,
        ...(start.length === 0 && project.moreTestFiles ? [join(runtime, "tests", "node-test-files.cjs")] : start),
        ...files(place),
      ],
    };
  }
  const found = modulesWith(npmPackage, libraries);
  if (!found) throw new GraderFault(`${name} is not installed here. Install it with: ${install}`);
  // A suite's configuration imports its framework.
  if (!existsSync(join(modules, npmPackage)))
    symlinkSync(join(found, npmPackage), join(modules, npmPackage), "junction");
  const { isPlain, usesModules } = settingsOf(project);
  const folder = realpathSync(join(found, npmPackage));
  return {
    ...common,
    readable: [...new Set([modules, ...libraries, found])],
    command: (place) => [
      // A framework makes much garbage as it starts.
      ...[
        ...node,
        "--min-semi-space-size=16",
        ...(framework === "jest" && usesModules ? ["--experimental-vm-modules"] : []),
      ],
      ...[runner, folder, isPlain ? "plain" : "other", ...files(place)],
    ],
  };
}
