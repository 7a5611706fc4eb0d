import { posix } from "node:path";
import { placeIn } from "../../model/project.js";
import type { Problem } from "../../model/transcript.js";
import { runBuildStep } from "../../sandbox/build-step.js";
import { findPrograms } from "../../sandbox/host.js";
import type { Crash } from "../launch.js";
import { crashProblem } from "../plain-words.js";
import type { Compilation } from "./compile.js";

const maxLookups = 20;

/** Turns a crash's addresses into the student's line, asking addr2line once for each distinct crash. */
export function crashExplainer({
  request,
  toolchain,
  folder,
  program,
}: Compilation): (crash: Crash) => Promise<Problem> {
  const { project, workspace } = request;
  const addr2line = findPrograms("addr2line", workspace.machine.host).find((path) => path.startsWith("/usr/"));
  const places = new Map<string, Promise<Partial<Problem>>>();
  const locate = async (addresses: string[]): Promise<Partial<Problem>> => {
    if (!addr2line || addresses.length === 0 || !addresses.every((address) => /^[0-9a-f]+$/.test(address))) return {};
    const step = { toolchain, folder: workspace.folder(`lines${places.size}`), readable: [folder] };
    const { output } = await runBuildStep(workspace, [addr2line, "-i", "-e", program, ...addresses], step);
    const lines = [...output.matchAll(/^(.+):(\d+)/gm)];
    return (
      lines
        .map(([, file = "", line]) => placeIn(project, posix.relative(folder, file), Number(line)))
        .find(({ file }) => file) ?? {}
    );
  };
  return async ({ stderr, signal = "", addresses, ranOutOfStack }) => {
    const key = addresses.join();
    if (!places.has(key) && places.size < maxLookups)
      places.set(
        key,
        locate(addresses).catch(() => ({})),
      );
    const thrown = /throwing an instance of '(.+)'/.exec(stderr)?.[1];
    return {
      ...(await places.get(key)),
      ...crashProblem(ranOutOfStack ? "stack overflow" : (thrown ?? signal)),
    };
  };
}
