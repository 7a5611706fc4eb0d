import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { shellWord } from "../../7-publish/formats/safe-text.js";
import { wrap } from "../../7-publish/formats/text/layout.js";
import { loadAssignment } from "../../assignment/load.js";
import { otherLanguagesOf } from "../../authoring/import/import-suite.js";
import { type Imported, importTests } from "../../authoring/import/import-tests.js";
import { filesAt, namedFiles, starterFiles } from "../../authoring/import/named-files.js";
import { rejectSolutionInSuite, solutionsAmongDrivers } from "../../authoring/import/try-out.js";
import { isFolder, namesIn, readTree } from "../../files/read.js";
import { writeFiles } from "../../files/write.js";
import { UsageError } from "../../model/errors.js";
import { groupBy } from "../../model/group-by.js";
import { installed } from "../../model/installation.js";
import { counted, listed } from "../../model/words.js";
import { hasSoundTests, prove } from "../../pipeline/proof/prove.js";
import { proofWords, solutionWords } from "../../pipeline/proof/words.js";
import { complain, exitStatus, say } from "../output.js";

interface Flags {
  fromTests?: string;
  inputAs?: "stdin" | "file-name";
  provide?: string[];
  solution?: string[];
  example?: string[];
  starter?: string[];
  command?: string;
  report?: string;
  runSkipped?: boolean;
  yaml?: boolean;
}

function importLines({ tests, hidden, dataFiles, notes, notImported }: Imported, folder: string): string[] {
  return [
    ...wrap(
      `Imported ${counted(tests.length, "test")} into ${folder}, for 100 points: ${listed(tests, tests.join().length > 400 ? 5 : 20)}.`,
    ),
    ...(hidden.length > 0 ? wrap(`Hidden from students (${hidden.length}): ${listed(hidden, 20)}.`) : []),
    ...(dataFiles.length > 0 ? wrap(`Data files (${dataFiles.length}): ${listed(dataFiles, 20)}.`) : []),
    ...notes.flatMap((note) => wrap(note)),
    ...(notImported.length > 0 ? ["Not imported:"] : []),
    ...[...groupBy(notImported, ({ reason }) => reason)].flatMap(([reason, alike]) => {
      const paths = alike.map(({ path }) => path);
      // A repository's build output and documents would bury the rest.
      const lines = paths.length > 3 ? [listed(paths, alike[0]?.isClutter ? 5 : paths.length)] : paths;
      return lines.flatMap((line) => wrap(`${line}: ${reason}`, "  - "));
    }),
  ];
}

/** `fallsShort` says that the solution of a suite does not get 100, or that none of the suite's tests is sound. */
async function proofOf(folder: string): Promise<{ lines: string[]; fallsShort: boolean }> {
  const proven = await prove(await loadAssignment(folder));
  const { solution } = proven;
  const isFlawless = solution && !solution.obstacle && solution.failures.size === 0;
  const lines = [
    ...(isFlawless ? ["Your solution passes every test, and gets 100."] : []),
    ...proofWords(proven),
    ...(hasSoundTests(proven) ? [] : ["No other test is left, so nobody can be graded yet."]),
  ].flatMap((line) => wrap(line));
  const fallsShort = solutionWords(proven).length > 0 || !hasSoundTests(proven);
  return { lines, fallsShort: fallsShort && proven.loaded.settings.suite !== undefined };
}

async function fromSolution(folder: string, flags: Flags): Promise<number> {
  const [{ makeAssignment }, { madeLines }] = await Promise.all([
    import("../../authoring/make/make.js"),
    import("../../authoring/make/words.js"),
  ]);
  const { provided, solution } = namedFiles(".", {}, flags.provide, flags.solution);
  const made = await makeAssignment(
    { solution, provided, starter: starterFiles(".", flags.starter), examples: flags.example ?? [] },
    complain,
  );
  writeFiles(folder, made.files);
  say([...madeLines(made, folder), `Next: gridgrade grade ${shellWord(folder)} <class>`].join("\n"));
  return exitStatus.done;
}

export default async function init(folder: string, flags: Flags): Promise<number> {
  const { fromTests, inputAs, yaml, command, report, runSkipped } = flags;
  if (namesIn(folder).length > 0 || (existsSync(folder) && !isFolder(folder)))
    throw new UsageError(`${folder} is not an empty folder. Delete it, or choose a new name.`);
  const name = shellWord(folder);
  const forImport = (inputAs && "--input-as") ?? (command && "--command") ?? (runSkipped && "--run-skipped");
  if (forImport && fromTests === undefined) throw new UsageError(`${forImport} goes with --from-tests.`);
  if (report && !command) throw new UsageError("--report goes with --command.");
  if (report && /^[/\\]|\.\./.test(report)) throw new UsageError("--report takes a path within the folder of tests.");
  if (command && !flags.solution && !flags.starter)
    throw new UsageError("--command needs a --solution or a --starter, since only a run shows what its tests are.");
  if (flags.example && (fromTests !== undefined || !flags.solution))
    throw new UsageError("--example goes with --solution, and without --from-tests.");
  if (fromTests === undefined && flags.solution) return fromSolution(folder, flags);
  if (fromTests === undefined) {
    const stray = (flags.provide && "--provide") ?? (flags.starter && "--starter");
    if (stray) throw new UsageError(`${stray} goes with --from-tests or --solution.`);
    writeFiles(folder, readTree(installed("templates", yaml ? "yaml" : "typescript")));
    say(
      `Started an assignment in ${folder}. Edit its assignment.${yaml ? "yaml" : "ts"}, then:\n  gridgrade generate ${name}\n  gridgrade verify ${name}`,
    );
    return exitStatus.done;
  }
  if (!existsSync(fromTests))
    throw new UsageError(`There is no folder at ${fromTests}. Give --from-tests the folder that has your tests.`);
  const tests = filesAt(fromTests);
  const { provided, solution, compiled } = namedFiles(
    fromTests,
    tests,
    flags.provide,
    flags.solution,
    Boolean(command),
  );
  const starter = starterFiles(fromTests, flags.starter, Boolean(command));
  const modules = resolve(fromTests, "node_modules");
  const options = {
    ...{ inputAs, provided, solution, starter, runSkipped },
    ...(command && { command: { run: command, report }, commands: otherLanguagesOf({ ...solution, ...starter }) }),
    ...(isFolder(modules) && { nodeModules: realpathSync(modules) }),
  };
  const first = await importTests(tests, fromTests, options);
  const notDrivers = await solutionsAmongDrivers(first);
  const imported = notDrivers.length > 0 ? await importTests(tests, fromTests, { ...options, notDrivers }) : first;
  await rejectSolutionInSuite(imported);
  writeFiles(folder, imported.files);
  say(importLines({ ...imported, notImported: [...imported.notImported, ...compiled] }, folder).join("\n"));
  const { lines, fallsShort } = await proofOf(folder);
  const next = fallsShort
    ? `Before you grade anybody, mend that and run: gridgrade verify ${name}`
    : `Next: gridgrade grade ${name} <class>`;
  say([...lines, next].join("\n"));
  return fallsShort ? exitStatus.fellShort : exitStatus.done;
}
