import { MissingLibrary } from "../../model/errors.js";
import { allSources, type Import, type ProjectSource } from "../../model/project.js";
import type { Problem } from "../../model/transcript.js";
import { runBuildStep } from "../../sandbox/build-step.js";
import type { Toolchain } from "../../sandbox/toolchain.js";
import type { BuildRequest } from "../language.js";
import { missingError } from "../missing.js";
import { misspelling, nearestName } from "../spelling.js";
import { fieldText, withTree, words } from "../syntax.js";
import { missing } from "./missing.js";

const standardModules = words(`math random sys os time string re collections itertools functools datetime json csv copy
  statistics typing decimal fractions heapq bisect operator pathlib dataclasses enum abc argparse array ast asyncio base64
  builtins calendar cmath configparser contextlib difflib doctest fileinput getpass glob gzip hashlib html http inspect io
  logging multiprocessing numbers pickle platform pprint queue secrets shutil signal socket sqlite3 struct subprocess
  tempfile textwrap threading timeit tkinter traceback turtle types unicodedata unittest urllib uuid warnings xml zipfile`);

const hasAnyOf = "import sys; m = __import__(sys.argv[1]); sys.exit(not any(hasattr(m, n) for n in sys.argv[2:]))";

/** What a file takes from a module that it imports. */
function membersUsed({ text }: ProjectSource, { name, members }: Import): Promise<string[]> {
  return withTree("python", text, (root) => {
    const alias = root.descendantsOfType("aliased_import").find((each) => fieldText(each, "name") === name);
    const held = alias ? fieldText(alias, "alias") : name;
    const attributes = root.descendantsOfType("attribute").filter((each) => fieldText(each, "object") === held);
    return [...members, ...attributes.map((each) => fieldText(each, "attribute"))];
  });
}

/**
 * Says what a misspelt import was meant to be. Throws if a library or a file is missing instead. `source` and `line`
 * are where the error arose.
 */
export async function explainMissingImport(
  error: string,
  source: ProjectSource | undefined,
  line: number,
  { project, workspace }: BuildRequest,
  toolchain: Toolchain,
): Promise<Problem | undefined> {
  const unfound = /^ModuleNotFoundError: No module named '([^'.]+)'/.exec(error)?.[1];
  if (!unfound) return undefined;
  const topOf = ({ name }: Import): string => name.split(".")[0] ?? "";
  const sources = allSources(project);
  const importers = sources.filter(({ outline }) => outline.imports.some((each) => topOf(each) === unfound));
  const here = source?.outline.imports.filter((each) => each.line === line) ?? [];
  const [name] = importers.length > 0 ? [unfound] : here.map(topOf);
  if (!name || sources.some(({ stem }) => stem === name)) return undefined;
  // What it imports is there, and needs something that is not.
  if (name !== unfound) throw new MissingLibrary(name);

  const imported = here.find((each) => topOf(each) === name);
  const meant = nearestName(name, standardModules);
  if (!source || !imported || !meant || missing.libraries.test(name) || importers.some(({ isGiven }) => isGiven))
    throw missingError(name, missing);
  // `from queues import Ring` asks for a file of the student's own, since the standard queue has no Ring.
  const members = await membersUsed(source, imported);
  const step = { toolchain, folder: workspace.folder("imports") };
  const command = [toolchain.program, "-I", "-c", hasAnyOf, meant, ...members];
  if (members.length > 0 && (await runBuildStep(workspace, command, step)).failed) throw missingError(name, missing);
  return misspelling(name, meant);
}
