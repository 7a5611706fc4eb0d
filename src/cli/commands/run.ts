import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { endOfInput } from "../../3-observe/in-process.js";
import { type LoadedAssignment, loadAssignment } from "../../assignment/load.js";
import { textOfFile } from "../../files/text.js";
import type { Reference } from "../../model/assignment.js";
import { codeOf, messageOf, UsageError } from "../../model/errors.js";
import { exitStatus, relayTo } from "../output.js";

async function runReference({ reference, steps }: Reference): Promise<void> {
  const keyboard = createInterface({ input: process.stdin, crlfDelay: Infinity });
  const lines = keyboard[Symbol.asyncIterator]();
  const write = relayTo(process.stdout);
  const readLine = async (): Promise<string> => {
    const { done, value } = await lines.next();
    return done ? Promise.reject(endOfInput) : value;
  };
  try {
    await reference(
      { write, print: (line = "") => write(`${line}\n`), readLine, readFile: (name) => textOfFile(readFileSync(name)) },
      steps,
    );
  } catch (error) {
    if (error === endOfInput) return;
    const missing = codeOf(error) === "ENOENT" && error instanceof Error && "path" in error && error.path;
    throw new UsageError(
      missing
        ? `The program reads ${missing}, and there is no such file here. Put one in this folder, or run it from a folder that has one.`
        : `The solution stopped: ${messageOf(error)}.`,
    );
  } finally {
    keyboard.close();
  }
}

async function runSolution(loaded: LoadedAssignment): Promise<void> {
  const { playSolution } = await import("../../authoring/play-solution.js");
  await playSolution(loaded, relayTo(process.stdout), relayTo(process.stderr));
}

export default async function run(name: string): Promise<number> {
  const loaded = await loadAssignment(name, { generating: true });
  await (loaded.reference ? runReference(loaded.reference) : runSolution(loaded));
  return exitStatus.done;
}
