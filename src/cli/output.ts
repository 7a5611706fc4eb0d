import { fstatSync } from "node:fs";
import { printable } from "../7-publish/formats/safe-text.js";

export const exitStatus = { done: 0, fellShort: 1, wrongCall: 2, graderFault: 3 } as const;

/** GitHub obeys ::name at the start of a line and ##[name anywhere. Azure Pipelines and TeamCity have the like. */
const commandStart = /(?=::+[a-z])(?<=^\s*)|(?=\[)(?<=##(?:vso|teamcity)?)/gim;

/** Breaks up what a CI log would obey. It does so everywhere, since a container hides that it is in one. */
function inert(text: string): string {
  return text.replace(commandStart, "\\");
}

/** Prints text for a person, on standard output. */
export function say(text: string): void {
  process.stdout.write(inert(printable(text.endsWith("\n") ? text : `${text}\n`)));
}

/** Prints a notice or an error, on standard error. */
export function complain(text: string): void {
  process.stderr.write(inert(`${printable(text)}\n`));
}

/** Returns the function that passes on a program's output as it comes. A file is no log, and gets it unchanged. */
export function relayTo(stream: NodeJS.WriteStream & { fd: number }): (output: string | Uint8Array) => void {
  if (fstatSync(stream.fd).isFile()) return (output) => void stream.write(output);
  let lineSoFar = "";
  return (output) => {
    const text = lineSoFar + Buffer.from(output).toString("latin1");
    stream.write(inert(text).slice(inert(lineSoFar).length), "latin1");
    lineSoFar = text.slice(text.lastIndexOf("\n") + 1).slice(-80);
  };
}
