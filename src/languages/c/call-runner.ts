// Builds a student's C or C++ files with a main that carries out calls.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { Ungradable } from "../../model/errors.js";
import { installed } from "../../model/installation.js";
import { ownSources, type Project, type ProjectSource } from "../../model/project.js";
import type { BuildRequest } from "../language.js";
import { BuildFailure, type Launch } from "../launch.js";
import { withTree } from "../syntax.js";
import { dispatchOf } from "./dispatch.js";
import { isUnit } from "./outline.js";
import { type NativeSignature, nativeSignaturesIn } from "./signatures.js";

const header = (name: string): string => readFileSync(installed("dist", "runtime", "c", "calls", name), "utf8");

/** The project with an entry of ours, which includes the student's files so that it sees their static functions too. */
function including(project: Project, before: string, after: string): Project {
  const { entry, sources, calls, language } = project;
  const folder = posix.dirname(entry.path);
  const held = sources.filter(({ handedInAs }) => calls?.holders.includes(handedInAs));
  // One that another includes would be there twice.
  const included = held.filter((source) => source === entry || !source.imported);
  const includes = included.map(
    ({ path }, at) =>
      `#define main gridgrade_unused_main_${at}\n#include "${posix.relative(folder, path)}"\n#undef main\n`,
  );
  const text = `${before}${includes.join("")}${after}`;
  const path = posix.join(folder, language === "c" ? ".calls.c" : ".calls.cpp");
  const driver: ProjectSource = { ...entry, path, handedInAs: path, text, isGiven: true, imported: false };
  // An included file is not compiled on its own, as one with a main is not.
  const asIncluded = (source: ProjectSource): ProjectSource => ({
    ...source,
    imported: true,
    outline: { ...source.outline, traits: new Set([...source.outline.traits, "starts" as const]) },
  });
  return {
    ...project,
    entry: driver,
    sources: [
      driver,
      ...sources.map((source) => (included.includes(source) && isUnit(source.path) ? asIncluded(source) : source)),
    ],
    files: new Map(project.files).set(path, Buffer.from(text)),
  };
}

export async function buildForCalls(
  request: BuildRequest,
  build: (request: BuildRequest) => Promise<Launch>,
): Promise<Launch> {
  const { project, purpose } = request;
  const isCpp = project.language === "cpp";
  const signatures: NativeSignature[] = [];
  let isSound = true;
  for (const { path, language } of project.sources) {
    await withTree(language, String(project.files.get(path)), (root) => {
      signatures.push(...nativeSignaturesIn(root));
      isSound &&= !root.hasError;
    });
  }
  // Where a brace is left open, what follows would be blamed. So the student's files get the last word, alone.
  const alone = (): Promise<Launch> =>
    build({ ...request, project: including(project, "int main(void) { return 0; }\n", "") });
  if (!isSound && purpose !== "trial") await alone();
  const [start, end] = [
    header("values.h") + (isCpp ? header("convert.hpp") : ""),
    dispatchOf(project.calls?.wanted ?? [], signatures, isCpp),
  ];
  try {
    return await build({ ...request, project: including(project, start, end) });
  } catch (error) {
    if (!(error instanceof BuildFailure) || purpose === "trial") throw error;
    const isOwn = ownSources(project).some(({ handedInAs }) => handedInAs === error.problem.file);
    if (isOwn && isSound && error.problem.cause !== "undefined-function") throw error;
    await alone();
    throw new Ungradable(
      `It builds, but the tests could not be fitted to the types of its functions (${error.problem.error}).`,
    );
  }
}
