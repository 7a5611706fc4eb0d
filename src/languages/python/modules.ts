// Settles which of a student's files are the modules that a driver imports.
import { posix } from "node:path";
import type { Node } from "web-tree-sitter";
import { handedIn, type Source } from "../../model/project.js";
import type { Adaptation } from "../adaptation.js";
import { fieldText, hasAny, liesWithin, withTree, words } from "../syntax.js";
import { missing } from "./missing.js";
import { isBlank } from "./superseded.js";

export const standardLibrary: string[] =
  words(`__future__ abc argparse array ast asyncio atexit base64 bdb binascii bisect builtins bz2
  cProfile calendar cmath cmd code codecs codeop collections colorsys compileall concurrent configparser contextlib
  contextvars copy copyreg csv ctypes dataclasses datetime decimal difflib dis doctest email encodings enum errno
  faulthandler filecmp fileinput fnmatch fractions ftplib functools gc getopt getpass gettext glob graphlib gzip hashlib
  heapq hmac html http imaplib importlib inspect io ipaddress itertools json keyword linecache locale logging lzma mailbox
  marshal math mimetypes mmap modulefinder multiprocessing netrc ntpath numbers opcode operator optparse os pathlib pdb
  pickle pickletools pkgutil platform plistlib posix posixpath pprint profile pstats py_compile pyclbr pydoc queue quopri
  random re reprlib runpy sched secrets select selectors shelve shlex shutil signal site smtplib socket socketserver stat
  statistics string struct subprocess symtable sys sysconfig tarfile tempfile textwrap threading time timeit token tokenize
  tomllib trace traceback tracemalloc types typing unicodedata unittest urllib uuid warnings wave weakref webbrowser xml
  zipfile zipimport zlib zoneinfo`);

/** A driver that imports "tests.helpers" or ".helpers" was written for a folder of its own. */
export function driverFolder({ outline }: Source): string {
  return outline.imports.some(({ name }) => /^(\.|tests(\.|$))/.test(name)) ? "tests/" : "";
}

/** The functions and classes at the top of a file. */
export function definitionsIn(root: Node): Node[] {
  return root.namedChildren
    .map((each) => each.childForFieldName("definition") ?? each)
    .filter(({ type }) => type === "function_definition" || type === "class_definition");
}

function namesOfferedBy({ text }: Source): Promise<string[]> {
  return withTree("python", text, (root) => [
    ...definitionsIn(root).map((each) => fieldText(each, "name")),
    ...root
      .descendantsOfType("assignment")
      .filter((each) => !liesWithin(each, "function_definition", "class_definition"))
      .map((each) => fieldText(each, "left")),
  ]);
}

/** What some files take from a module. With `import *`, that may be anything that they call. */
async function namesTakenFrom(module: string, users: Source[]): Promise<Set<string>> {
  const taken = users.map(({ text, outline }) =>
    withTree("python", text, (root) => {
      const alias = root.descendantsOfType("aliased_import").find((each) => fieldText(each, "name") === module);
      const held = alias ? fieldText(alias, "alias") : module;
      const attributes = root.descendantsOfType("attribute").filter((each) => fieldText(each, "object") === held);
      const stars = root.descendantsOfType("wildcard_import").map(({ parent }) => fieldText(parent, "module_name"));
      return [
        ...outline.imports.flatMap(({ name, members }) => (name === module ? members : [])),
        ...attributes.map((each) => fieldText(each, "attribute")),
        ...(stars.includes(module) ? outline.calls : []),
      ];
    }),
  );
  return new Set((await Promise.all(taken)).flat());
}

async function offers(source: Source, module: string, users: Source[]): Promise<boolean> {
  return hasAny(await namesTakenFrom(module, users), await namesOfferedBy(source));
}

/** A module that the driver imports, and that is missing or an empty starter, is the one file that could be it. */
export const renameModule: Adaptation = async ({ driver, given, own, used, isAskedFor }) => {
  const unused = own.filter((source) => !used.includes(source) && source.stem !== "__init__");
  if (unused.length === 0) return {};
  const isElsewhere = (name: string): boolean =>
    standardLibrary.includes(name) ||
    missing.libraries.test(name) ||
    given.some(({ stem }) => stem === name) ||
    [...given, ...own].some(({ path }) => path.split("/").includes(name));
  const wanted = [...new Set(driver.outline.imports.map(({ name }) => name))].filter(
    (name) => /^\w+$/.test(name) && !isElsewhere(name),
  );
  const renamings: { source: Source; module: string; starter?: Source }[] = [];
  for (const module of wanted) {
    const starter = used.find(({ stem }) => stem === module);
    if (starter && ((await namesOfferedBy(starter)).length > 0 || !(await isBlank(starter)))) continue;
    const spare = unused.filter((source) => !isAskedFor(source));
    const fitting: Source[] = [];
    for (const source of spare) if (await offers(source, module, [driver])) fitting.push(source);
    const [source, rival] = fitting.length === 0 && own.length === 1 && wanted.length === 1 ? spare : fitting;
    if (source && !rival && !renamings.some((each) => each.source === source))
      renamings.push({ source, module, starter });
  }
  return {
    changes: renamings.flatMap(({ source, module, starter }) => [
      { source, path: starter?.path ?? posix.join(posix.dirname(source.path), `${module}.py`) },
      ...(starter ? [{ source: starter, isLeftOut: true }] : []),
    ]),
    notes: renamings.map(
      ({ source, module }) =>
        `The tests import ${module}, so ${handedIn(source).path} was graded under the name ${module}.py.`,
    ),
  };
};

/**
 * A stray random.py would be loaded by whatever wants the standard one. A file that may be the assignment's own queue.py
 * stays, however wrong it is, or the standard module would pass the tests for it.
 */
export const leaveOutShadows: Adaptation = async ({ given, own, used }) => {
  const strays: Source[] = [];
  for (const source of own.filter(({ stem }) => standardLibrary.includes(stem))) {
    const { stem, path, outline } = source;
    const others = used.filter((each) => each !== source);
    const isInPackage = own.some((each) => each.path === posix.join(posix.dirname(path), "__init__.py"));
    const isNamed = given.some((each) => hasAny(each.outline.strings, [stem, `${stem}.py`]));
    if (others.length === 0 || isInPackage || isNamed) continue;
    const importsIt = ({ outline }: Source): boolean => outline.imports.some(({ name }) => name === stem);
    const users = [...given, ...others].filter(importsIt);
    const isScript = outline.traits.has("starts") || outline.traits.has("reads-input");
    const isMeant = users.length === 0 || (given.some(importsIt) && !isScript) || (await offers(source, stem, users));
    if (!used.includes(source) || !isMeant) strays.push(source);
  }
  return {
    changes: strays.map((source) => ({ source, isLeftOut: true })),
    notes: strays.map(
      (source) =>
        `${handedIn(source).path} has the name of one of Python's own modules and would hide it, so tests that do not need the file ran without it.`,
    ),
  };
};
