// Tests whose files lie beside each other under one name: NAME.out with NAME.in, NAME.py, NAME.run and so on.
import { posix } from "node:path";
import { textOfFile } from "../../files/text.js";
import { languageOf } from "../../languages/index.js";
import { plainCommand, programOf, wordsOf } from "./command-line.js";
import type { Files, FoundTest, LeftOut } from "./found.js";

export const inputName: RegExp = /\.(in|stdin)$/i;
export const outputName: RegExp = /\.(out|ans)$/i;

const stemOf = (path: string): string => path.slice(0, path.length - posix.extname(path).length);

/** The PROGRAM of test-PROGRAM-NN. */
function programIn(stem: string): string | undefined {
  const name = posix.basename(stem);
  return (/^test-(\D.*?)-\d/.exec(name) ?? /^test-(\D[^-]*)-./.exec(name))?.[1];
}

/** A test from the files that share a stem, or why they make none. */
function testOf(stem: string, paths: string[], files: Files, notDrivers: string[]): FoundTest | string | undefined {
  const find = (...extensions: string[]): string | undefined =>
    extensions.flatMap((extension) => paths.filter((path) => path.toLowerCase().endsWith(extension)))[0];
  const text = (path?: string): string | undefined =>
    path ? textOfFile(files[path] ?? Buffer.of()).trim() : undefined;
  const [output, run, args, rc, stderrPath, about] = [
    [".ans", ".out"],
    [".run"],
    [".args"],
    [".rc"],
    [".err"],
    [".desc"],
  ].map((each) => find(...each));
  const driverPaths = paths.filter((path) => languageOf(path) && !notDrivers.includes(path));
  // Where a test has both, .stdin is what is typed, and .in is a file that it may name.
  let inputPath = find(".stdin", ".in");
  if (!output || !(inputPath || run || args || driverPaths.length > 0)) return undefined;
  if (find(".pre", ".post", ".sh")) return "it needs a script to be run";

  const command = run ? plainCommand(text(run) ?? "") : undefined;
  const words = command?.args ?? (args ? wordsOf(`program ${text(args)}`)?.slice(1) : undefined);
  if ((run || args) && !words) return "its command is more than one program with its arguments";
  if (rc && !/^\d{1,3}$/.test(text(rc) ?? "")) return "its .rc file should hold one number";
  if (command?.inputFile) {
    const places = [command.inputFile, posix.basename(command.inputFile)].map((name) =>
      posix.join(posix.dirname(stem), name),
    );
    inputPath = places.find((place) => files[place]);
    if (!inputPath) return `its input, ${command.inputFile}, is not there`;
  } else if (words?.some((word) => posix.basename(word) === posix.basename(inputPath ?? ""))) {
    inputPath = undefined;
  }
  const ownInput = inputPath && paths.includes(inputPath) ? inputPath : undefined;
  return {
    id: posix.basename(stem),
    input: files[inputPath ?? ""] ?? Buffer.of(),
    output: files[output] ?? Buffer.of(),
    settings: {
      title: text(about)?.split("\n")[0] || undefined,
      program: driverPaths.length > 0 ? undefined : command ? programOf(command) : programIn(stem),
      args: words,
      exitStatus: rc ? Number(text(rc)) : undefined,
    },
    ...{ stem, inputPath, driverPaths, stderrPath },
    paths: [output, ownInput, run, args, rc, stderrPath, about, ...driverPaths].flatMap((path) => path ?? []),
  };
}

/** `notDrivers` are sources that only share a test's name. */
export function testsBeside(
  paths: string[],
  files: Files,
  notDrivers: string[],
): { tests: FoundTest[]; leftOut: LeftOut[]; refused: string[] } {
  const byStem = new Map<string, string[]>();
  for (const path of paths) byStem.set(stemOf(path), [...(byStem.get(stemOf(path)) ?? []), path]);
  const found: ReturnType<typeof testsBeside> = { tests: [], leftOut: [], refused: [] };
  for (const [stem, own] of byStem) {
    const test = testOf(stem, own, files, notDrivers);
    if (typeof test === "object") found.tests.push(test);
    if (typeof test !== "string") continue;
    found.leftOut.push({ path: own.find((path) => path.endsWith(".run")) ?? `${stem}.*`, reason: test });
    found.refused.push(...own);
  }
  // A test keeps its own name, unless tests in two folders share it.
  if (new Set(found.tests.map(({ id }) => id.toLowerCase())).size < found.tests.length)
    for (const test of found.tests) test.id = test.stem?.replace(/^data\//, "").replaceAll("/", "-") ?? test.id;
  return found;
}
