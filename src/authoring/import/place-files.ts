import { posix } from "node:path";
import { answerFinder, names } from "../../assignment/answers.js";
import type { CaseSettings } from "../../assignment/settings-schema.js";
import { isInside } from "../../files/paths.js";
import { under } from "../../files/read.js";
import { textOfFile } from "../../files/text.js";
import { isSource } from "../../languages/index.js";
import { caseFolderOf } from "./case-folders.js";
import { whyUnplaced } from "./data-files.js";
import { type Files, type Found, isHiddenPath, type LeftOut } from "./found.js";

export interface Placed {
  /** What goes under cases/ and files/. */
  result: Files;
  cases: [id: string, settings: CaseSettings][];
  dataFiles: string[];
  notImported: LeftOut[];
}

/**
 * Makes the cases' folders and the shared files, and says what of the test folder has no place among them. `programs`
 * are the solution and the provided code.
 */
export function placeFiles({ tests, placed }: Found, files: Files, typesName: boolean, programs: Files = {}): Placed {
  const used = new Set([...placed, ...tests.flatMap(({ paths }) => paths)]);
  const rest = Object.keys(files).filter((path) => !used.has(path));
  const candidates = rest.filter((path) => !/\.(files|writes)\//.test(path));
  const code = tests.flatMap(({ driverPaths }) => driverPaths);
  const codeFolders = [...new Set([".", ...code.map((path) => posix.dirname(path))])];
  const result: Files = {};
  const data = new Set<string>();
  /** Code may look for a file from the top of the test folder, or from its own place. */
  const put = (target: string, path: string): void => {
    const others = codeFolders.flatMap((folder) => (isInside(path, folder) ? posix.relative(folder, path) : []));
    for (const each of [path, ...others]) result[`${target}/${each}`] ??= files[path] ?? Buffer.of();
    data.add(path);
  };

  const hasBothKinds = tests.some(({ inputPath }) => inputPath && !inputPath.endsWith(".stdin"));
  const cases = tests.map((test): [string, CaseSettings] => {
    const isDriven = test.driverPaths.length > 0;
    const folder = caseFolderOf(
      test,
      files,
      isDriven && test.inputPath ? [...candidates, test.inputPath] : candidates,
      // Where a folder has both kinds, a .stdin file is typed as it is.
      typesName && !(hasBothKinds && test.inputPath?.endsWith(".stdin")),
    );
    Object.assign(result, under(`cases/${test.id}`, folder.files));
    for (const path of folder.data.values()) {
      data.add(path);
      if (isDriven) put(`cases/${test.id}`, path);
      // Another driver may put the same name together from parts.
      const isOpen = !isHiddenPath(test.stem ?? test.id) && candidates.includes(path) && !isSource(path);
      if (code.length > 0 && isOpen) put("files", path);
    }
    for (const path of folder.writtenPaths) used.add(path);
    return [test.id, folder.settings];
  });
  const isAnswer = answerFinder(
    tests.map(({ id, stem, input, output, settings, driverPaths }) => ({
      expected: textOfFile(output),
      mayPrintFile:
        String(input).trim() === "" && !settings.args && driverPaths.length === 0 && !isHiddenPath(stem ?? id),
    })),
  );
  const programText = Object.values(programs).join("\n");
  const notImported = rest
    .filter((path) => !used.has(path) && !data.has(path))
    .flatMap((path) => {
      const reason = whyUnplaced(path, files[path] ?? Buffer.of(), isAnswer, names(programText, path));
      if (!reason) put("files", path);
      return reason ? { path, reason } : [];
    });
  return { result, cases, dataFiles: [...data].filter((path) => !used.has(path)), notImported };
}
