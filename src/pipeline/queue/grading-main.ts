// The process in which a worker grades. It knows one assignment, and nothing of Redis.
import { parse } from "../../2-parse/project.js";
import { loadAssignment } from "../../assignment/load.js";
import { writeFiles } from "../../files/write.js";
import type { Assessment } from "../../model/assessment.js";
import { notGraded } from "../assessor.js";
import { Grader } from "../grader.js";
import { prove } from "../proof/prove.js";
import type { Answer, Brief, Task } from "./grading-process.js";
import { decodeFiles } from "./protocol.js";

async function open({ assignment, options }: Brief, folder: string): Promise<Grader> {
  const files = decodeFiles(assignment);
  if (files.some(({ path }) => /(^|[/\\])\.\.([/\\]|$)/.test(path)))
    throw new Error("the assignment names a file outside its folder");
  writeFiles(folder, Object.fromEntries(files.map(({ path, bytes }) => [path, bytes])));
  return Grader.open((await prove(await loadAssignment(folder))).loaded, options);
}

async function assess(opening: Promise<Grader>, files: Buffer): Promise<Assessment> {
  try {
    const grader = await opening;
    return await grader.assess(await parse(decodeFiles(files), grader.loaded.assignment));
  } catch (error) {
    return notGraded(error, "a worker failed");
  }
}

let grader: Promise<Grader> | undefined;
process.on("message", async ({ id, files, brief, folder }: Task) => {
  if (brief) grader = open(brief, folder);
  if (grader) process.send?.({ id, result: Buffer.from(JSON.stringify(await assess(grader, files))) } satisfies Answer);
});
