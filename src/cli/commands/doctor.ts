import { parse } from "../../2-parse/project.js";
import { problemOf } from "../../4-explain/run-words.js";
import { wrap } from "../../7-publish/formats/text/layout.js";
import { tableText } from "../../7-publish/formats/text/table.js";
import { askWithoutProgram } from "../../authoring/suite/without-program.js";
import { installationOf } from "../../languages/c/test-runner.js";
import { languages } from "../../languages/index.js";
import { testFrameworks } from "../../languages/test-frameworks.js";
import { Toolbox } from "../../languages/toolbox.js";
import { messageOf } from "../../model/errors.js";
import { defaultLimits } from "../../model/limits.js";
import type { Project } from "../../model/project.js";
import { type Framework, frameworkIds } from "../../model/start.js";
import type { SourceFile } from "../../model/submission.js";
import { type Player, printedText } from "../../model/transcript.js";
import type { Runnable, RunResult } from "../../run/invocation.js";
import { Runner } from "../../run/runner.js";
import { thisHost } from "../../sandbox/host.js";
import { Machine } from "../../sandbox/machine.js";
import { confines, howToGetSandbox, type Sandbox } from "../../sandbox/sandbox.js";
import { exitStatus, say } from "../output.js";

const sandboxWords = {
  bubblewrap: "bubblewrap. Programs have no network and see only their toolchain and their own files.",
  namespaces: "namespaces. Programs have no network and see only their toolchain and their own files.",
  landlock:
    "Landlock. Programs have no network and can open only their toolchain and their own files. They have no /tmp and no shared memory.",
  user: "none, but for an unprivileged user. Programs have resource limits, but can use the network and read what any user can.",
  none: "none. Programs have time and output limits, but can read and change whatever you can.",
};

/** Builds a sample, lends it to a trial, and returns its row of the table. */
async function tryOut(
  name: string,
  project: Project,
  { machine, toolbox }: { machine: Machine; toolbox: Toolbox },
  trial: (program: Runnable) => Promise<RunResult & { works: boolean }>,
): Promise<string[]> {
  const workspace = machine.newWorkspace();
  try {
    const launch = await toolbox.build({ project, workspace, flags: [], limits: defaultLimits });
    const runner = new Runner(workspace, defaultLimits);
    const run = await trial(runner.programOf(launch, project));
    if (!run.works) throw new Error(`A test program failed. ${problemOf(run)?.message ?? ""}`);
    return [name, "works", launch.toolchain.version];
  } catch (error) {
    return [name, "no", messageOf(error)];
  } finally {
    await workspace.close();
  }
}

function projectOf({ path, text }: SourceFile): Promise<Project> {
  return parse([{ path, bytes: Buffer.from(text) }], {});
}

async function doubles(program: Runnable): Promise<RunResult & { works: boolean }> {
  const player: Player = async (terminal) => void (await terminal.type("21"));
  const run = await program({ files: {}, input: { kind: "dialog", player } });
  return { ...run, works: printedText(run).trim() === "42" };
}

/** A framework is asked for the one test of a sample. One for C++ takes long to build, and is only looked for. */
async function frameworkRow(framework: Framework, toolbox: Toolbox): Promise<string[][]> {
  const { name, sample, header, install = "It comes with its language." } = testFrameworks[framework];
  if (header) return [[name, installationOf(header) ? "found" : "no", install]];
  if (!sample) return [];
  const suite = {
    files: [{ path: sample.path, bytes: Buffer.from(sample.text) }],
    testFiles: [sample.path],
    expects: [],
  };
  try {
    const told = await askWithoutProgram({ path: sample.path, framework }, { toolbox, suite });
    return [[name, typeof told !== "string" && told.length === 1 ? "works" : "no", install]];
  } catch (error) {
    const why = messageOf(error);
    return [[name, "no", why.includes(install) ? install : `${install}\n${why}`]];
  }
}

function sandboxText({ kind, shortfall }: Sandbox): string {
  const sentences = [
    sandboxWords[kind],
    ...(shortfall ? [`Nothing better works here (${shortfall}).`] : []),
    ...(confines(kind)
      ? []
      : [
          "So grade refuses a class, unless you agree at a terminal or choose --sandbox none.",
          howToGetSandbox(thisHost),
        ]),
  ];
  return wrap(sentences.join(" "), "Sandbox: ").join("\n");
}

export default async function doctor(flags: { sandbox?: boolean }): Promise<number> {
  const machine = await Machine.open(thisHost, "auto", []);
  const toolbox = new Toolbox(machine);
  try {
    if (flags.sandbox) {
      say(sandboxText(machine.sandbox));
      return confines(machine.sandbox.kind) ? exitStatus.done : exitStatus.fellShort;
    }
    const tools = { machine, toolbox };
    const languageRows = Object.values(languages).map(async ({ name, sample }) =>
      tryOut(name, await projectOf(sample), tools, doubles),
    );
    const frameworkRows = frameworkIds.map((framework) => frameworkRow(framework, toolbox));
    say(tableText(["Language", "Tried", "Details"], await Promise.all(languageRows)));
    say(tableText(["Unit tests", "Tried", "To install it"], (await Promise.all(frameworkRows)).flat()));
    say(sandboxText(machine.sandbox));
    return exitStatus.done;
  } finally {
    await toolbox.close();
  }
}
