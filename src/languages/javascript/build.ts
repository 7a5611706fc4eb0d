import { join } from "node:path";
import {
  allSources,
  hasTrait,
  mentions,
  ownSources,
  type Project,
  type ProjectSource,
  placeIn,
} from "../../model/project.js";
import type { Problem } from "../../model/transcript.js";
import { runBuildStep } from "../../sandbox/build-step.js";
import type { Machine } from "../../sandbox/machine.js";
import type { Toolchain } from "../../sandbox/toolchain.js";
import type { Builder, BuildRequest } from "../language.js";
import { BuildFailure, type Crash, type Server } from "../launch.js";
import { buildProblem, crashProblem } from "../plain-words.js";
import { withCallRunner } from "./call-runner.js";
import { explainMissingImport } from "./imports.js";
import { rejectIfNodeTooOld } from "./novelties.js";
import { folderForNode, importsOnlySimpleModules, offerPackages } from "./packages.js";
import { throughFramework } from "./test-runner.js";

export interface Transpiled {
  /** The JavaScript for each file that is in another language, by that file's own path. */
  files: Map<string, string>;
  /** For runtime/resolve-transpiled.cjs. */
  env: Record<string, string>;
}

type Transpiler = (project: Project) => Promise<Transpiled>;

/** Most of the 8 MB that a process has for its stack on Linux. Node's own default is under 1 MB. */
const stackKilobytes = 7000;

function errorIn(stderr: string): string {
  return /^\w*Error\b.*/m.exec(stderr)?.[0] ?? "an uncaught exception";
}

async function explain({ stderr, signal, home }: Crash, project: Project, toolchain: Toolchain): Promise<Problem> {
  if (signal) return crashProblem(signal);
  const forward = (text: string): string => text.replaceAll("\\", "/");
  // An ES module is named by its URL.
  const trace = forward(stderr).replace(/file:\/\/\S+/g, (url) => decodeURI(url.replace(/%(?![\dA-F]{2})/g, "%25")));
  const places = [...trace.matchAll(/([^\n]*\.[cm]?[jt]s):(\d+)/g)].map(([, file = "", line]) =>
    placeIn(project, file.split(`${forward(home)}/`)[1] ?? "", Number(line)),
  );
  const place = places.find(({ file }) => file);
  const error = errorIn(stderr).replaceAll(join(home, "/"), "");
  // What a driver calls and does not find is the student's to write.
  const isGiven = allSources(project).some((source) => source.isGiven && source.handedInAs === place?.file);
  await rejectIfNodeTooOld(error, isGiven ? [] : ownSources(project), toolchain);
  return explainMissingImport(error, project) ?? { ...crashProblem(error), ...place };
}

/** Asks Node whether a file is valid. It checks a file only as the kind of module that its extension says. */
async function checkSyntax(
  source: ProjectSource,
  request: BuildRequest,
  toolchain: Toolchain,
  folder: string,
): Promise<void> {
  const { project, workspace } = request;
  const outputs: string[] = [];
  for (const name of source.outline.traits.has("es-module") ? ["file.mjs"] : ["file.cjs", "file.mjs"]) {
    workspace.fill(folder, new Map([[name, project.files.get(source.path) ?? ""]]));
    const { failed, output } = await runBuildStep(workspace, [toolchain.program, "--check", name], {
      toolchain,
      folder,
    });
    if (!failed) return;
    outputs.push(output.replaceAll(join(folder, name), () => source.handedInAs));
  }
  const words = outputs[0]?.split(/\n\s+at /)[0]?.trim() ?? "";
  await rejectIfNodeTooOld(errorIn(words), [source], toolchain);
  const line = Number(/^.*:(\d+)$/m.exec(words)?.[1]) || undefined;
  throw new BuildFailure(words, { ...buildProblem(errorIn(words)), file: source.handedInAs, line });
}

export function builder(toolchain: Toolchain, { scratch, host }: Machine, transpile?: Transpiler): Builder {
  return {
    async build(request) {
      const { project, workspace, limits, libraries } = request;
      // An error must be found in the student's own text, and not in what is added to it.
      const plain = await transpile?.(project);
      // Jest and Vitest read TypeScript themselves, and go by the suite's own package.json.
      const keepsSources = project.framework === "jest" || project.framework === "vitest";
      const started = project.calls ? await withCallRunner(project) : project;
      const { files: transpiled = new Map<string, string>(), env } =
        (project.calls ? await transpile?.(started) : plain) ?? {};
      const checkFolder = workspace.folder("check");
      for (const source of allSources(project).filter(({ path, eager }) => eager && !transpiled.has(path))) {
        // Each check takes a process, so a helper gets one only if the parser has doubts too.
        const isDoubtful =
          (source === project.entry && !project.framework) || source.outline.traits.has("has-syntax-errors");
        if (isDoubtful && request.purpose !== "trial") await checkSyntax(source, request, toolchain, checkFolder);
      }
      if (mentions(project, "main"))
        await rejectIfNodeTooOld(
          "",
          project.sources.filter(({ path }) => !transpiled.has(path)),
          toolchain,
        );
      const packages = offerPackages(project, workspace, libraries);
      const runtime = join(scratch.tools, "javascript");
      const isSimple = importsOnlySimpleModules(project);
      const node = [
        ...[toolchain.program, `--max-old-space-size=${Math.ceil(limits.memoryMb)}`, "--experimental-detect-module"],
        ...(host.platform === "linux" ? [`--stack-size=${stackKilobytes}`] : []),
        "--no-warnings",
      ];
      const launcher = [...node, "--require", join(runtime, "launch.cjs")];
      const start = transpile ? [join(runtime, "start-transpiled.cjs")] : [];
      const server: Server = {
        command: () => [...node, "--experimental-vm-modules", join(runtime, "warm", "serve.cjs")],
        order: ({ home }) => [join(home, project.entry.path)],
        reusesRuntime: true,
        repeatsCrashes: true,
      };
      return {
        toolchain,
        command: ({ home }) => [...launcher, ...start, join(home, project.entry.path)],
        server: host.platform !== "win32" && isSimple && !hasTrait(project, "needs-fresh-process") ? server : undefined,
        files: keepsSources ? project.files : new Map([...folderForNode(started), ...transpiled]),
        readable: [packages.folder, ...libraries],
        env: {
          ...env,
          ...(project.framework &&
            project.sources.some(({ text }) => /\bimport\b/.test(text)) && { GRIDGRADE_IMPORTS: "1" }),
        },
        skipsSleeps:
          mentions(project, "setTimeout") &&
          isSimple &&
          !project.framework &&
          (request.purpose === "trial" || !hasTrait(project, "notices-time")),
        paced: true,
        overhead: { cpuSeconds: 0.1, memoryMb: 384 },
        notes: packages.notes,
        explain: (crash) => explain(crash, project, toolchain),
        ...(project.framework &&
          throughFramework(project, libraries, { node: launcher, start, runtime, modules: packages.folder })),
      };
    },
  };
}
