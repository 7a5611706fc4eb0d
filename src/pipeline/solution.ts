import { existsSync } from "node:fs";
import { join } from "node:path";
import { openSingle } from "../1-intake/download.js";
import { unpack } from "../1-intake/unpack.js";
import type { Expectations } from "../2-parse/choose-entry.js";
import { parse } from "../2-parse/project.js";
import type { LoadedAssignment } from "../assignment/load.js";
import { Ungradable, UsageError } from "../model/errors.js";
import { isProject, type Project } from "../model/project.js";

export async function projectAt(path: string, expected: Expectations, leaveOut: string[] = []): Promise<Project> {
  try {
    return await parse(await unpack((await openSingle(path, leaveOut)).entries), expected);
  } catch (error) {
    throw error instanceof Ungradable ? new UsageError(`${path}: ${error.message}`) : error;
  }
}

/** The instructor's own solution to an assignment without code. */
export async function solutionOf({ folder = "", settings, name, assignment }: LoadedAssignment): Promise<Project> {
  if (!settings.solution)
    throw new UsageError(
      `${name} names no solution: add a line such as "solution: solution.py" to its assignment.yaml.`,
    );
  const path = join(folder, settings.solution);
  if (!existsSync(path))
    throw new UsageError(
      `${join(folder, "assignment.yaml")}: solution: there is nothing at ${path}. Correct the path, which starts from that folder.`,
    );
  return asSolution(await projectAt(path, { ...assignment, language: undefined, languages: undefined }));
}

export function asSolution(project: Project): Project {
  const parts =
    project.parts && [...project.parts].map(([id, part]) => [id, isProject(part) ? asSolution(part) : part] as const);
  return { ...project, isSolution: true, ...(parts && { parts: new Map(parts) }) };
}
