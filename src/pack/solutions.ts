import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { LoadedAssignment } from "../assignment/load.js";
import { isCompiled } from "../files/compiled.js";
import { isFolder, readTree } from "../files/read.js";
import { textOfFile } from "../files/text.js";
import { isSource } from "../languages/index.js";

/** The solution's sources, less those that students are given in any case. */
function solutionTexts({ folder = "", settings, assignment }: LoadedAssignment): string[] {
  const path = join(folder, settings.solution ?? "");
  if (!settings.solution || !existsSync(path)) return [];
  const files = isFolder(path) ? readTree(path) : { [path]: readFileSync(path) };
  const provided = assignment.provided?.map(({ bytes }) => textOfFile(bytes)) ?? [];
  return Object.entries(files)
    .flatMap(([name, bytes]) => (isSource(name) ? textOfFile(bytes) : []))
    .filter((text) => text.trim() !== "" && (!isFolder(path) || !provided.includes(text)));
}

/** The assignment without any data file that is compiled code or a copy of the solution, and the names of those. */
export function withoutSolutions(loaded: LoadedAssignment): { safe: LoadedAssignment; filesLeftOut: string[] } {
  const solution = solutionTexts(loaded);
  const leftOut = new Set<string>();
  const safeOf = <T extends string | Uint8Array>(files: Record<string, T> = {}): Record<string, T> => {
    const entries = Object.entries(files).filter(([name, content]) => {
      const bytes = Buffer.from(content);
      const isUnsafe = isCompiled(name, bytes) || (solution.length > 0 && solution.includes(textOfFile(bytes)));
      if (isUnsafe) leftOut.add(name);
      return !isUnsafe;
    });
    return Object.fromEntries(entries);
  };
  const fixedCases = loaded.fixedCases.map((kase) =>
    kase.hidden ? kase : { ...kase, files: safeOf(kase.files), binaryFiles: safeOf(kase.binaryFiles) },
  );
  return { safe: { ...loaded, fixedCases, shared: safeOf(loaded.shared) }, filesLeftOut: [...leftOut] };
}
