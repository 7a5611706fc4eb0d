import { projectOf } from "../../intake/project.js";
import { Toolbox } from "../../languages/toolbox.js";
import { messageOf } from "../../model/errors.js";
import { type LanguageId, languageIds, languageNames } from "../../model/language.js";
import { defaultLimits } from "../../model/limits.js";
import { printedText } from "../../model/transcript.js";
import { wrap } from "../../report/text/layout.js";
import { tableText } from "../../report/text/table.js";
import { thisHost } from "../../run/host.js";
import { Machine } from "../../run/machine.js";
import { Runner } from "../../run/runner.js";
import { exitStatus, say } from "../output.js";

/** Each reads a number and prints it doubled. */
const programs: Record<LanguageId, [string, string]> = {
  python: ["main.py", "print(2 * int(input()))"],
  java: [
    "Main.java",
    "class Main { public static void main(String[] a) { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }",
  ],
  c: ["main.c", '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); printf("%d", 2 * n); }'],
  cpp: ["main.cpp", "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n; }"],
  javascript: ["main.js", 'process.stdin.once("data", (n) => console.log(2 * Number(String(n))));'],
  typescript: ["main.ts", 'process.stdin.once("data", (n: Buffer) => console.log(2 * Number(String(n))));'],
};

const sandboxWords = {
  bubblewrap: "bubblewrap. Programs have no network and see only their toolchain and their own files.",
  user: "an unprivileged user. Programs have resource limits, but can use the network and read what any user can.",
  none: "none. Programs have time and output limits, but can read and change whatever you can.",
};

async function tryLanguage(id: LanguageId, machine: Machine, toolbox: Toolbox): Promise<string[]> {
  const [path, text] = programs[id];
  const workspace = machine.newWorkspace();
  try {
    const project = projectOf([{ path, bytes: Buffer.from(text) }], {});
    const launch = await toolbox.build({ project, workspace, flags: [], limits: defaultLimits });
    const transcript = await new Runner(workspace, launch, defaultLimits, 1).cold.play({
      files: {},
      input: async (terminal) => void (await terminal.type("21")),
    });
    if (printedText(transcript).trim() !== "42")
      throw new Error(`A test program failed. ${transcript.problem?.message ?? ""}`);
    return [languageNames[id], "works", launch.toolchain.version];
  } catch (error) {
    return [languageNames[id], "no", messageOf(error)];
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
