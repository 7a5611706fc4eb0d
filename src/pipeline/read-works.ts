// Reads the programs of a class without an assignment, and runs none of them.
import { setImmediate } from "node:timers/promises";
import type { Delivery } from "../1-intake/entry.js";
import { unpack } from "../1-intake/unpack.js";
import type { Folder } from "../2-parse/given.js";
import { readGiven } from "../2-parse/given.js";
import { readSubmission } from "../2-parse/notebooks.js";
import { ownProgram } from "../2-parse/own-program.js";
import { messageOf, Ungradable } from "../model/errors.js";
import { groupBy } from "../model/group-by.js";
import { hasTrait } from "../model/project.js";
import type { RawFile } from "../model/submission.js";
import { familyOf, type Work } from "../similarity/cohorts.js";

export interface ReadWork extends Work {
  name?: string;
  /** Why it has no program. */
  reason?: string;
}

type Program = Omit<Work, "id">;

/** The files that `grade` would choose, if the folder holds one program that can start. */
async function onlyProgram(own: Folder): Promise<Program | undefined> {
  try {
    const project = ownProgram(own, await readGiven(), {});
    if (!hasTrait(project, "starts") && !hasTrait(project, "may-start")) return undefined;
    const sources = project.sources.map(({ handedInAs, text }) => ({ path: handedInAs, text }));
    return { language: project.language, sources };
  } catch (error) {
    if (error instanceof Ungradable) return undefined;
    throw error;
  }
}

/** All the files in the folder's main language. Only an assignment could say which of them its tests use. */
function everyFile({ sources }: Folder): Program {
  const sizeOf = (files: Folder["sources"]): number => files.reduce((sum, { text }) => sum + text.length, 0);
  const families = [...groupBy(sources, ({ language }) => familyOf(language)).values()];
  const [largest = []] = families.sort((a, b) => sizeOf(b) - sizeOf(a));
  // The grammars of C++ and TypeScript take in the rest of their families.
  const widest = largest.find(({ language }) => language !== familyOf(language)) ?? largest[0];
  return { language: widest?.language, sources: largest.map(({ path, text }) => ({ path, text })) };
}

async function programIn(files: RawFile[]): Promise<Program> {
  const own = await readSubmission(files);
  if (own.sources.length === 0) throw new Ungradable("There is no source file in a supported language.");
  return (await onlyProgram(own)) ?? everyFile(own);
}

/** One submission that cannot be read does not stop the others. */
export async function readWorks(deliveries: Delivery[]): Promise<ReadWork[]> {
  const works: ReadWork[] = [];
  for (const { id, student, entries } of deliveries) {
    const program = await unpack(entries)
      .then(programIn)
      .catch((error: unknown) => ({ sources: [], reason: messageOf(error) }));
    works.push({ id, name: student.name, ...program });
    // Lets Ctrl-C be heard.
    await setImmediate();
  }
  return works;
}
