import { join } from "node:path";
import { isNamedAsAnswer } from "../assignment/answers.js";
import type { Assets } from "../assignment/assets.js";
import type { LoadedAssignment } from "../assignment/load.js";
import { solutionTexts } from "../assignment/solution-texts.js";
import { answersOf, mayOpen, textOfCase } from "../assignment/withholding.js";
import { isCompiled } from "../files/compiled.js";
import { isFolder } from "../files/read.js";
import { textOfFile } from "../files/text.js";
import { isSourceWith } from "../languages/index.js";

/** The solution's sources, less those that students are given in any case. */
function secretTexts({ folder = "", settings, assignment }: LoadedAssignment): string[] {
  const provided = assignment.provided?.map(({ bytes }) => textOfFile(bytes)) ?? [];
  const isWhole = isFolder(join(folder, settings.solution ?? ""));
  return solutionTexts(folder, settings).filter((text) => text.trim() !== "" && (!isWhole || !provided.includes(text)));
}

/** The assets, less the provided helpers that only hidden tests use. Each leaves an empty file, as the settings name it. */
function visibleAssets({ assets, fixedCases, assignment }: LoadedAssignment): Assets {
  const withheld = fixedCases.flatMap(({ start }) => start?.withheld ?? []);
  const secret = assignment.provided?.filter(({ path }) => withheld.includes(path)).map(({ bytes }) => bytes) ?? [];
  return Object.fromEntries(
    Object.entries(assets).map(([path, bytes]) => [path, secret.includes(bytes) ? Buffer.of() : bytes]),
  );
}

/** The assignment without any data file that may give away the solution or an answer, and the names of those. */
export function withoutSolutions(loaded: LoadedAssignment): { safe: LoadedAssignment; filesLeftOut: string[] } {
  const solution = secretTexts(loaded);
  const leftOut = new Set<string>();
  const visible = loaded.fixedCases.filter(({ hidden }) => !hidden);
  const isAnswer = answersOf(loaded.fixedCases);
  const needs = [
    ...visible.map(textOfCase),
    ...solution,
    ...(loaded.assignment.provided ?? []).map(({ bytes }) => bytes),
  ].join("\n");
  // An assignment's code may give its cases any file.
  const mayBeAnswer = (name: string, bytes: Buffer): boolean =>
    !loaded.reference &&
    loaded.shared[name] !== undefined &&
    !isSourceWith(loaded.assignment.commands, name) &&
    (isNamedAsAnswer(name) || isAnswer(bytes)) &&
    !mayOpen(needs, name);
  const safeOf = <T extends string | Uint8Array>(files: Record<string, T> = {}): Record<string, T> => {
    const entries = Object.entries(files).filter(([name, content]) => {
      const bytes = Buffer.from(content);
      const isUnsafe =
        isCompiled(name, bytes) ||
        mayBeAnswer(name, bytes) ||
        (solution.length > 0 && solution.includes(textOfFile(bytes)));
      if (isUnsafe) leftOut.add(name);
      return !isUnsafe;
    });
    return Object.fromEntries(entries);
  };
  const fixedCases = loaded.fixedCases.map((kase) =>
    kase.hidden ? kase : { ...kase, files: safeOf(kase.files), binaryFiles: safeOf(kase.binaryFiles) },
  );
  const shared = Object.entries(safeOf(loaded.shared)).filter(
    ([name]) => loaded.reference || visible.some(({ files, binaryFiles }) => name in files || binaryFiles?.[name]),
  );
  return {
    safe: { ...loaded, fixedCases, shared: Object.fromEntries(shared), assets: visibleAssets(loaded) },
    filesLeftOut: [...leftOut],
  };
}
