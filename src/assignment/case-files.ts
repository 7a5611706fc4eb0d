import { join } from "node:path";
import { isFolder, namesIn, readTree } from "../files/read.js";
import { isBinary, textOfFile } from "../files/text.js";
import type { FileSet } from "../files/write.js";
import { type Case, isHiddenName, type NamedCase, typedText } from "../model/case.js";
import { UsageError } from "../model/errors.js";
import { linesOf } from "../model/transcript.js";

export const inputFile = "stdin.txt";
export const expectedFile = "stdout.txt";
const givenFile = "given.txt";

/** A case as its folder holds it. */
export interface StoredCase extends Omit<NamedCase, "group"> {
  folder: string;
  /** The files that its settings name, which are no data. */
  named?: FileSet;
}

/** Some files as programs are given them. */
export function dataOf(files: Record<string, Buffer>): Pick<NamedCase, "files" | "binaryFiles"> {
  const data = Object.entries(files);
  const binaries = data.filter(([name, bytes]) => isBinary(name, bytes));
  return {
    files: Object.fromEntries(
      data.flatMap(([name, bytes]) => (isBinary(name, bytes) ? [] : [[name, textOfFile(bytes)]])),
    ),
    ...(binaries.length > 0 && { binaryFiles: Object.fromEntries(binaries) }),
  };
}

/** Reads each folder in `casesFolder` as a case. `shared` files go to every case that has none of that name. */
export function readCases(
  casesFolder: string,
  shared: Record<string, Buffer> = {},
  needsInput: (id: string) => boolean = () => true,
): StoredCase[] {
  const loose = namesIn(casesFolder).find(
    (name) => /\.(in|stdin|out|ans)$/.test(name) && !isFolder(join(casesFolder, name)),
  );
  if (loose)
    throw new UsageError(
      `${join(casesFolder, loose)} is not in a case's folder; gridgrade init --from-tests imports such files.`,
    );
  return namesIn(casesFolder)
    .filter((id) => isFolder(join(casesFolder, id)))
    .map((id) => {
      const folder = join(casesFolder, id);
      const { [inputFile]: input, [expectedFile]: expected, [givenFile]: given, ...own } = readTree(folder);
      if (!input && needsInput(id))
        throw new UsageError(`${join(folder, inputFile)} is missing; if nothing is typed, leave it empty.`);
      const typed = input ? textOfFile(input) : "";
      return {
        id,
        folder,
        hidden: isHiddenName(id),
        input: linesOf(typed),
        ...dataOf({ ...shared, ...own }),
        ...(typed !== "" && !typed.endsWith("\n") && { unterminated: true }),
        ...(expected && { expected: textOfFile(expected) }),
        ...(given && { given: textOfFile(given) }),
      };
    });
}

/** The files of a folder that `readCases` would read as this case. */
export function filesOfCase(kase: Case & Pick<NamedCase, "binaryFiles" | "unterminated">, expected: string): FileSet {
  return { ...kase.files, ...kase.binaryFiles, [inputFile]: typedText(kase), [expectedFile]: expected };
}
