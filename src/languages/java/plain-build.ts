import { delimiter, dirname, join, posix } from "node:path";
import { foldersAbove } from "../../files/paths.js";
import { allSources, type Project, placeIn } from "../../model/project.js";
import { runBuildStep } from "../../sandbox/build-step.js";
import type { Toolchain } from "../../sandbox/toolchain.js";
import type { BuildRequest } from "../language.js";
import { BuildFailure } from "../launch.js";
import { missingError } from "../missing.js";
import { rejectIfTooOld } from "../novelties.js";
import { buildProblem } from "../plain-words.js";
import { leanJvm } from "./compiler.js";
import { misspeltImportIn } from "./imports.js";
import { missing } from "./missing.js";
import { noveltiesIn } from "./novelties.js";

/** A package that the source imports, and that is neither Java's own nor the student's. */
function missingLibraryOf(output: string, project: Project): string | undefined {
  const sources = allSources(project);
  const topOf = (name = ""): string => name.split(".")[0]?.toLowerCase() ?? "";
  const own = new Set(["java", ...sources.map(({ outline }) => topOf(outline.namespace))]);
  const imports = sources.flatMap(({ outline }) => outline.imports.filter(({ eager }) => eager));
  return [...output.matchAll(/: error: package (\S+) does not exist/g)]
    .map(([, name = ""]) => name)
    .find(
      (name) =>
        // Unrelated packages share such first parts as "org" and "com".
        (!own.has(topOf(name)) || ["org", "com", "edu", "net", "io"].includes(topOf(name))) &&
        imports.some((each) => `${each.name}.`.startsWith(`${name}.`)),
    );
}

function failureOf(output: string, project: Project): Error {
  const misspelt = misspeltImportIn(output, project);
  const library = !misspelt && missingLibraryOf(output, project);
  if (library) return missingError(library, missing);
  const errorLine = /^(?:\.[/\\])?(.+?):(\d+): error: (.*)/gm;
  const placeOf = (path: string, line: string): ReturnType<typeof placeIn> =>
    placeIn(project, path.replaceAll("\\", "/"), Number(line));
  const [[, path = "", line = "", message = output] = []] = output.matchAll(errorLine);
  const symbol = /^ +symbol: +(.*)/m.exec(output)?.[1];
  const words = output.replace(
    errorLine,
    (_, file, at, text) => `${placeOf(file, at).file ?? file}:${at}: error: ${text}`,
  );
  return new BuildFailure(
    words.trim(),
    misspelt ?? {
      ...buildProblem(symbol && message === "cannot find symbol" ? `${message}: ${symbol}` : message),
      ...placeOf(path, line),
    },
  );
}

/** Eclipse puts one in every new project. The program is run from the class path, where it has no part to play. */
export function isModuleInfo(path: string): boolean {
  return posix.basename(path) === "module-info.java";
}

/** The jars that were handed in, by their paths under `home`. */
export function jarsOf({ files }: Project, home: string): string[] {
  return [...files.keys()].filter((path) => posix.extname(path) === ".jar").map((path) => join(home, path));
}

/** Builds as a student would: javac, in the whole folder. Returns the folder of classes, or throws what went wrong. */
export async function buildPlainly(request: BuildRequest, toolchain: Toolchain, jars: string[]): Promise<string> {
  const { project, workspace, flags, libraries } = request;
  const folder = workspace.folder("javac");
  workspace.fill(folder, new Map([...project.files].filter(([path]) => !isModuleInfo(path))));
  const classes = join(folder, ".classes");
  const command = [
    join(dirname(toolchain.program), "javac"),
    ...[...leanJvm, "-XX:TieredStopAtLevel=1", "-Xmx1g", "-Duser.language=en"].map((flag) => `-J${flag}`),
    ...["-proc:none", "-g", "-nowarn", "-encoding", "UTF-8", "-Xmaxerrs", "20", "-d", classes],
    ...["-sourcepath", foldersAbove(project.entry.path).join(delimiter)],
    ...["-cp", [classes, ...jars, ...jarsOf(project, ".")].join(delimiter), ...flags],
    // The leading "./" keeps a file name from being taken for a flag.
    ...project.sources.map(({ path }) => `./${path}`),
  ];
  const { failed, output } = await runBuildStep(workspace, command, { toolchain, folder, readable: libraries });
  if (!failed) return classes;
  const ownNames = allSources(project).flatMap(
    ({ text }) => text.match(/(?<=\b(class|interface|record|enum) +)\w+/g) ?? [],
  );
  const failure = { toolchain, error: output, grammar: "java", sources: project.sources, ownNames };
  await rejectIfTooOld(noveltiesIn(failure), failure);
  throw failureOf(output, project);
}
