import { parse } from "../../2-parse/project.js";
import { Runner } from "../../3-observe/process/runner.js";
import { wrap } from "../../7-publish/formats/text/layout.js";
import { tableText } from "../../7-publish/formats/text/table.js";
import { languages } from "../../languages/index.js";
import { Toolbox } from "../../languages/toolbox.js";
import { messageOf } from "../../model/errors.js";
import { type LanguageId, languageIds } from "../../model/language.js";
import { defaultLimits } from "../../model/limits.js";
import { printedText } from "../../model/transcript.js";
import { thisHost } from "../../sandbox/host.js";
import { Machine } from "../../sandbox/machine.js";
import { exitStatus, say } from "../output.js";

const sandboxWords = {
  bubblewrap: "bubblewrap. Programs have no network and see only their toolchain and their own files.",
  user: "an unprivileged user. Programs have resource limits, but can use the network and read what any user can.",
  none: "none. Programs have time and output limits, but can read and change whatever you can.",
};

async function tryLanguage(id: LanguageId, machine: Machine, toolbox: Toolbox): Promise<string[]> {
  const { name, sample } = languages[id];
  const workspace = machine.newWorkspace();
  try {
    const project = await parse([{ path: sample.path, bytes: Buffer.from(sample.text) }], {});
    const launch = await toolbox.build({ project, workspace, flags: [], limits: defaultLimits });
    const runner = new Runner({ workspace, launch, entry: project.entry.path, limits: defaultLimits, lanes: 1 });
    const transcript = await runner.run(
      { files: {}, input: async (terminal) => void (await terminal.type("21")) },
      { way: "typed" },
    );
    if (printedText(transcript).trim() !== "42")
      throw new Error(`A test program failed. ${transcript.problem?.message ?? ""}`);
    return [name, "works", launch.toolchain.version];
  } catch (error) {
    return [name, "no", messageOf(error)];
  } finally {
    await workspace.close();
  }
}

export default async function doctor(): Promise<number> {
  const machine = await Machine.open(thisHost, "auto", []);
  const toolbox = new Toolbox(machine);
  try {
    say(
      tableText(
        ["Language", "Tried", "Details"],
        await Promise.all(languageIds.map((id) => tryLanguage(id, machine, toolbox))),
      ),
    );
    const { kind, shortfall } = machine.sandbox;
    const remedy =
      thisHost.platform === "linux"
        ? "Install it (apt install bubblewrap); on Ubuntu 24.04, AppArmor must also allow it user namespaces."
        : "To confine programs, grade in a Linux virtual machine or WSL 2.";
    say(wrap(sandboxWords[kind] + (shortfall ? ` The reason: ${shortfall}. ${remedy}` : ""), "Sandbox: ").join("\n"));
    return exitStatus.done;
  } finally {
    await toolbox.close();
    machine.close();
  }
}
