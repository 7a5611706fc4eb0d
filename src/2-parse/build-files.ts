import { textOfFile } from "../files/text.js";
import { isInPackage } from "../languages/index.js";
import type { RawFile } from "../model/submission.js";

const buildFile = /(^|\/)(makefile|cmakelists\.txt|package\.json|\.replit)$|\.(sh|bat|vcxproj|cbp|dev|pro)$/i;

/**
 * The words of the files that tell a tool how to build or start the program. Those tools are never run, but the names
 * and the flags in their files say what the student meant.
 */
export function wordsOfBuildFiles(files: RawFile[]): string[] {
  return files
    .filter(({ path }) => buildFile.test(path) && !isInPackage(path))
    .flatMap(({ bytes }) => textOfFile(bytes).split(/[\s"'()<>,;]+/));
}
