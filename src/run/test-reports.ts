// Talks to a runner of unit tests. src/languages/README.md has the protocol.
import { randomUUID } from "node:crypto";
import type { Launch } from "../languages/launch.js";
import { GraderFault } from "../model/errors.js";
import type { Project } from "../model/project.js";
import type { Invocation, Runnable, RunResult } from "./invocation.js";

/** One line from the runner, with what the program printed before it. */
export interface Report {
  kind: string;
  name: string;
  text: string;
  printed: string;
}

export interface Reported {
  reports: Report[];
  whole: RunResult;
  /** What was printed after the last report. */
  rest: string;
}

/** A runner reads its own input, whatever the student's code would do. */
export function forFramework(launch: Launch, { framework }: Project): Launch {
  return framework && framework !== "command" ? { ...launch, paced: true, timesEachTurn: true } : launch;
}

/** Asks for some tests by their names, or with "?" for the list of all. */
export async function askRunner(
  program: Runnable,
  names: string[],
  { files, kase }: Pick<Invocation, "files" | "kase">,
): Promise<Reported> {
  // It is typed before any of the student's code is loaded, so what that prints cannot pass for a report.
  const secret = randomUUID();
  const reports: Report[] = [];
  const whole = await program({
    files,
    kase,
    input: {
      kind: "dialog",
      async player(terminal) {
        for (let line = [secret, ...names].join(" "); terminal.waiting; line = "") {
          const [printed = "", report] = (await terminal.type(line)).split(`\n${secret} `);
          const [kind = "", name = "", text = ""] = report?.split(/\r?\n/)[0]?.split(" ") ?? [];
          if (!kind) return;
          reports.push({ kind, name, text: Buffer.from(text, "base64").toString(), printed });
          if (kind === "done" || kind === "unavailable") return;
        }
      },
    },
  });
  const last = reports.at(-1);
  if (last?.kind === "unavailable") throw new GraderFault(last.text);
  return { reports, whole, rest: whole.turns.at(-1)?.printed.split(secret)[0] ?? "" };
}
