import { join } from "node:path";
import type { LoadedAssignment } from "../assignment/load.js";
import { solutionTexts } from "../assignment/solution-texts.js";
import { isCompiled } from "../files/compiled.js";
import { isFolder } from "../files/read.js";
import { textOfFile } from "../files/text.js";

/** The solution's sources, less those that students are given in any case. */
function secretTexts({ folder = "", settings, assignment }: LoadedAssignment): string[] {
  const provided = assignment.provided?.map(({ bytes }) => textOfFile(bytes)) ?? [];
  const isWhole = isFolder(join(folder, settings.solution ?? ""));
  return solutionTexts(folder, settings).filter((text) => text.trim() !== "" && (!isWhole || !provided.includes(text)));
}

/** The assignment without any data file that is compiled code or a copy of the solution, and the names of those. */
export function withoutSolutions(loaded: LoadedAssignment): { safe: LoadedAssignment; filesLeftOut: string[] } {
  const solution = secretTexts(loaded);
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
