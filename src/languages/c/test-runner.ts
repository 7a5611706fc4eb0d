// Finds a C++ test framework, and builds our runner for it once for a whole batch.
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, posix } from "node:path";
import { readTree } from "../../files/read.js";
import { GraderFault } from "../../model/errors.js";
import { hashOf } from "../../model/hash.js";
import type { Framework } from "../../model/start.js";
import { runBuildStep } from "../../sandbox/build-step.js";
import type { Machine } from "../../sandbox/machine.js";
import type { Toolchain } from "../../sandbox/toolchain.js";
import type { BuildRequest } from "../language.js";
import { testFrameworks } from "../test-frameworks.js";

/** A framework's own files, of which a suite may hold copies. */
export const frameworkFile: RegExp = /(^|\/)(catch\.hpp|catch_amalgamated\.[ch]pp|doctest\.h(pp)?)$/;
export const frameworkHeader: RegExp =
  /(^|\/)(catch\.hpp|catch_amalgamated\.hpp|doctest\.h(pp)?)$|^(catch2|gtest|gmock)\//;

/** What a file of tests is built with. */
export interface TestRunner {
  object: Buffer;
  flags: string[];
  linkFlags: string[];
  libraries: string[];
  /** Its header, if that is the system's own. */
  header?: string;
}

const newerCatch =
  "Catch2 3 is not installed here. Install it with: conda install -c conda-forge catch2, or with apt-get on Debian 13 or Ubuntu 24.04.";

/** The folder of headers that has one, and the folder of libraries beside that. */
export function installationOf(header: string, libraries: string[] = []): string[] | undefined {
  const { CONDA_PREFIX: conda = "", CMAKE_PREFIX_PATH: cmake = "" } = process.env;
  const prefixes = [...cmake.split(delimiter), conda, "/usr/local", "/opt/homebrew", "/usr"].filter(Boolean);
  const places = [
    ...libraries.map((path) => [path]),
    ...prefixes.map((path) => [join(path, "include"), join(path, "lib")]),
  ];
  return places.find(([include = ""]) => existsSync(join(include, header)));
}

export class TestRunners {
  private readonly objects = new Map<string, Promise<Buffer>>();

  constructor(
    private readonly toolchain: Toolchain,
    private readonly machine: Machine,
  ) {}

  async runnerFor(framework: Framework, { project, libraries }: BuildRequest): Promise<TestRunner> {
    const included = project.sources.flatMap(({ outline, isGiven }) =>
      isGiven ? outline.imports.map(({ name }) => name) : [],
    );
    const name = included.find((each) => frameworkHeader.test(each)) ?? "";
    const copy = [...project.files.keys()].find(
      (path) => frameworkFile.test(path) && posix.basename(path) === posix.basename(name),
    );
    if (copy) {
      const paths = [copy.replace("_amalgamated.hpp", "_amalgamated.cpp"), copy];
      const files = new Map(paths.map((path) => [posix.basename(path), project.files.get(path) ?? Buffer.of()]));
      const folders = [posix.dirname(copy), posix.join(copy, "../..")].filter((folder) => !folder.startsWith(".."));
      const object = await this.objectFor(framework, posix.basename(paths[0] ?? ""), files, []);
      return { object, flags: folders.map((folder) => `-I./${folder}`), linkFlags: [], libraries };
    }
    const isNewer = name.startsWith("catch2/") && name !== "catch2/catch.hpp";
    const { header = "", install, name: title } = testFrameworks[framework];
    const wanted = isNewer ? "catch2/catch_all.hpp" : header;
    const found = installationOf(wanted, libraries);
    if (!found)
      throw new GraderFault(isNewer ? newerCatch : `${title} is not installed here. Install it with: ${install}`);
    const [include = ""] = found;
    const all = [...new Set([...libraries, ...(include === "/usr/include" ? [] : found)])];
    const mocks = included.some((each) => each.startsWith("gmock/")) ? ["-lgmock"] : [];
    return {
      object: await this.objectFor(framework, wanted, new Map(), all),
      // A build file may put the framework's own folder on the include path.
      flags: [`-idirafter${join(include, posix.dirname(wanted))}`],
      linkFlags: framework === "googletest" ? [...mocks, "-lgtest"] : isNewer ? ["-lCatch2"] : [],
      libraries: all,
      header: all.length === 0 && name === wanted ? name : undefined,
    };
  }

  private objectFor(
    framework: Framework,
    header: string,
    files: Map<string, Buffer>,
    libraries: string[],
  ): Promise<Buffer> {
    const key = hashOf([framework, header, ...files.values(), ...libraries]);
    const object = this.objects.get(key) ?? this.compile(framework, header, files, libraries);
    this.objects.set(key, object);
    return object;
  }

  private async compile(
    framework: Framework,
    header: string,
    files: Map<string, Buffer>,
    libraries: string[],
  ): Promise<Buffer> {
    const { toolchain, machine } = this;
    const workspace = machine.newWorkspace();
    try {
      const folder = workspace.folder("runner");
      workspace.fill(
        folder,
        new Map([...Object.entries(readTree(join(machine.scratch.tools, "c", "tests"))), ...files]),
      );
      const command = [
        ...[toolchain.program, "-std=gnu++1z", "-w", "-pipe", `-DFRAMEWORK_HEADER="${header}"`],
        ...[...libraries.map((library) => `-I${library}`), "-c", `${framework}.cpp`, "-o", "runner.o"],
      ];
      const { failed, output } = await runBuildStep(workspace, command, { toolchain, folder, readable: libraries });
      if (!failed) return readFileSync(join(folder, "runner.o"));
      const error = output.split("\n").find((line) => /error/.test(line));
      throw new GraderFault(`this version of ${testFrameworks[framework].name} cannot be run: ${error}`);
    } finally {
      await workspace.close();
    }
  }
}
