import { existsSync } from "node:fs";
import { shellWord } from "../../7-publish/formats/safe-text.js";
import { listed, wrap } from "../../7-publish/formats/text/layout.js";
import { type Imported, importTests } from "../../authoring/import/import-tests.js";
import { namedFiles } from "../../authoring/import/named-files.js";
import { solutionFailures, solutionsAmongDrivers } from "../../authoring/import/try-out.js";
import { isFolder, namesIn, readTree } from "../../files/read.js";
import { writeFiles } from "../../files/write.js";
import { UsageError } from "../../model/errors.js";
import { installed } from "../../model/installation.js";
import { exitStatus, say } from "../output.js";

interface Flags {
  fromTests?: string;
  inputAs?: "stdin" | "file-name";
  provide?: string[];
  solution?: string[];
  yaml?: boolean;
}

function importLines({ tests, hidden, dataFiles, notes, notImported }: Imported, folder: string): string[] {
  return [
    ...wrap(`Imported ${tests.length} tests into ${folder}, for 100 points: ${listed(tests, 20)}.`),
    ...(hidden.length > 0 ? wrap(`Hidden from students (${hidden.length}): ${listed(hidden, 20)}.`) : []),
    ...(dataFiles.length > 0 ? wrap(`Data files (${dataFiles.length}): ${listed(dataFiles, 20)}.`) : []),
    ...notes.flatMap((note) => wrap(note)),
    ...(notImported.length > 0 ? ["Not imported:"] : []),
    ...notImported.flatMap(({ path, reason }) => wrap(`${path}: ${reason}`, "  - ")),
  ];
}

async function solutionLines(folder: string): Promise<string[]> {
  const failures = await solutionFailures(folder);
  if (typeof failures === "string") return wrap(`Your solution could not be run on the tests. ${failures}`);
  if (failures.length === 0) return ["Your solution passes every test."];
  return [
    ...wrap(`Your solution fails ${failures.length} of the tests, and so may a correct student. Mend or remove these:`),
    ...failures.flatMap(({ id, why }) => wrap(`${id}: ${why}`, "  - ")),
  ];
}

export default async function init(folder: string, flags: Flags): Promise<number> {
  const { fromTests, inputAs, yaml } = flags;
  if (namesIn(folder).length > 0 || (existsSync(folder) && !isFolder(folder)))
    throw new UsageError(`${folder} is not an empty folder; choose a new one.`);
  const name = shellWord(folder);
  if (fromTests === undefined) {
    const [stray] = [inputAs && "--input-as", flags.provide && "--provide", flags.solution && "--solution"].filter(
      Boolean,
    );
    if (stray) throw new UsageError(`${stray} goes with --from-tests.`);
    writeFiles(folder, readTree(installed("templates", yaml ? "yaml" : "typescript")));
    say(
      `Started an assignment in ${folder}. Edit its assignment.${yaml ? "yaml" : "ts"}, then:\n  gridgrade generate ${name}\n  gridgrade verify ${name}`,
    );
    return exitStatus.done;
  }
  if (!isFolder(fromTests)) throw new UsageError(`There is no folder at ${fromTests}.`);
  const tests = readTree(fromTests);
  const { provided, solution, compiled } = namedFiles(fromTests, tests, flags.provide, flags.solution);
  const options = { inputAs, provided, solution };
  const first = await importTests(tests, fromTests, options);
  const notDrivers = await solutionsAmongDrivers(first);
  const imported = notDrivers.length > 0 ? await importTests(tests, fromTests, { ...options, notDrivers }) : first;
  writeFiles(folder, imported.files);
  say(importLines({ ...imported, notImported: [...imported.notImported, ...compiled] }, folder).join("\n"));
  if (flags.solution) say((await solutionLines(folder)).join("\n"));
  say(`Next: gridgrade grade ${name} <class>`);
  return exitStatus.done;
}
