import { existsSync } from "node:fs";
import { shellWord } from "../../7-publish/formats/safe-text.js";
import { listed, wrap } from "../../7-publish/formats/text/layout.js";
import { importTests } from "../../authoring/import-tests.js";
import { isFolder, namesIn, readTree } from "../../files/read.js";
import { writeFiles } from "../../files/write.js";
import { UsageError } from "../../model/errors.js";
import { installed } from "../../model/installation.js";
import { exitStatus, say } from "../output.js";

interface Flags {
  fromTests?: string;
  inputAs?: "stdin" | "file-name";
  yaml?: boolean;
}

export default async function init(folder: string, { fromTests, inputAs, yaml }: Flags): Promise<number> {
  if (namesIn(folder).length > 0 || (existsSync(folder) && !isFolder(folder)))
    throw new UsageError(`${folder} is not an empty folder; choose a new one.`);
  const name = shellWord(folder);
  if (fromTests === undefined) {
    if (inputAs) throw new UsageError("--input-as goes with --from-tests.");
    writeFiles(folder, readTree(installed("templates", yaml ? "yaml" : "typescript")));
    say(
      `Started an assignment in ${folder}. Edit its assignment.${yaml ? "yaml" : "ts"}, then:\n  gridgrade generate ${name}\n  gridgrade verify ${name}`,
    );
    return exitStatus.done;
  }
  if (!isFolder(fromTests)) throw new UsageError(`There is no folder at ${fromTests}.`);
  const { files, tests, hidden, dataFiles, notImported } = importTests(
    readTree(fromTests),
    fromTests,
    inputAs ?? "stdin",
  );
  writeFiles(folder, files);
  const lines = [
    ...wrap(`Imported ${tests.length} tests into ${folder}, with equal points that total 100: ${listed(tests, 20)}.`),
    ...(hidden.length > 0 ? wrap(`Hidden from students (${hidden.length}): ${listed(hidden, 20)}.`) : []),
    ...(dataFiles.length > 0 ? wrap(`Data files (${dataFiles.length}): ${listed(dataFiles, 20)}.`) : []),
    ...(notImported.length > 0
      ? ["Not imported:", ...notImported.flatMap(({ path, reason }) => wrap(`${path}: ${reason}`, "  - "))]
      : []),
    `Next: gridgrade grade ${name} <class>`,
  ];
  say(lines.join("\n"));
  return exitStatus.done;
}
