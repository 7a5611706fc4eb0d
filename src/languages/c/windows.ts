import { existsSync } from "node:fs";
import { join, posix, win32 } from "node:path";
import { allSources, hasTrait, type Project } from "../../model/project.js";
import type { Files } from "../../sandbox/mirror.js";
import type { BuildRequest } from "../language.js";
import { words } from "../syntax.js";

/** The headers in runtime/windows that a program may include by name. */
const standInHeaders = [
  "conio.h",
  "windows.h",
  "stdafx.h",
  "pch.h",
  "tchar.h",
  "targetver.h",
  "sdkddkver.h",
  "process.h",
];
/** Microsoft's own names for types and limits. */
const windowsNames = { __int64: "long long", __int32: "int", __int16: "short", _MAX_PATH: "260" };

/** The functions that runtime/windows/microsoft.h stands in for. */
const windowsFunctions = words(`scanf_s fscanf_s sscanf_s printf_s fprintf_s sprintf_s gets_s fopen_s strcpy_s strncpy_s
  strcat_s strtok_s _stricmp stricmp strcmpi _strdup itoa _itoa strrev strlwr strupr _countof clrscr`);

/** What a program that was written on Windows needs in order to build and run elsewhere. */
export interface WindowsSupport {
  flags: string[];
  /** The folder to run in, and headers to add to the one that is built. */
  files: Files;
  headers: Files;
  notes: string[];
}

/** On Windows a file that is opened as text loses its carriage returns as it is read. */
function withTextAsWindowsReadsIt({ files, sources }: Project): { files: Files; changed: string[] } {
  const isOpened = (path: string): boolean =>
    sources.some(({ outline }) => [...outline.strings].some((text) => text.endsWith(posix.basename(path))));
  const readsBytes = sources.some(({ outline }) => outline.strings.has("rb") || outline.names.has("binary"));
  const changed = [...files].filter(
    ([path, bytes]) => !readsBytes && /\.(txt|csv|cfg|ini)$/i.test(path) && bytes.includes("\r\n") && isOpened(path),
  );
  const converted = changed.map(([path, bytes]): [string, Buffer] => [
    path,
    Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1"),
  ]);
  return { files: new Map([...files, ...converted]), changed: changed.map(([path]) => posix.basename(path)) };
}

/** Holds a header for each misspelt name. It is searched last, so a header that really has capitals still wins. */
const forwardingFolder = ".forwarding";

/** Windows finds <Stdio.h> and <sys\types.h>. Gives each such name with the one that it means. */
function misspeltHeaders(project: Project, libraries: string[]): [name: string, meant: string][] {
  const isThere = (name: string): boolean =>
    allSources(project).some(({ path }) => posix.basename(path).toLowerCase() === win32.basename(name).toLowerCase()) ||
    libraries.some((library) => existsSync(join(library, name)));
  const names = new Set(project.sources.flatMap(({ outline }) => outline.imports.map(({ name }) => name)));
  return [...names]
    .map((name): [string, string] => [name, name.replaceAll("\\", "/").toLowerCase()])
    .filter(([name, meant]) => name !== meant && !/[/:]/.test(name) && !isThere(name));
}

export function windowsSupport({ project, libraries, workspace }: BuildRequest): WindowsSupport {
  const { scratch, host } = workspace.machine;
  const runtime = join(scratch.tools, "c");
  // macOS ignores letter case itself.
  const misspelt = host.platform === "linux" ? misspeltHeaders(project, libraries) : [];
  const sources = allSources(project);
  const isOwnFile = (name: string): boolean => sources.some(({ path }) => posix.basename(path).toLowerCase() === name);
  const included = new Set(
    project.sources.flatMap(({ outline }) => outline.imports.map(({ name }) => name.toLowerCase())),
  );
  const headers = standInHeaders.filter((name) => included.has(name) && !isOwnFile(name));
  const functions = windowsFunctions.filter(
    (name) =>
      sources.some(({ outline }) => outline.calls.has(name)) &&
      !sources.some(({ outline }) => outline.defines.includes(name)),
  );
  const { files, changed } = withTextAsWindowsReadsIt(project);
  const names = Object.entries(windowsNames).filter(([name]) =>
    sources.some(({ outline }) => outline.names.has(name) && !outline.defines.includes(name)),
  );
  const standIns = [...headers, ...functions, ...names.map(([name]) => name)];
  return {
    files,
    headers: new Map(misspelt.map(([name, meant]) => [`${forwardingFolder}/${name}`, `#include <${meant}>\n`])),
    flags: [
      `-idirafter./${forwardingFolder}`,
      `-idirafter${join(runtime, "windows")}`,
      ...(functions.length > 0 ? ["-include", join(runtime, "windows", "microsoft.h")] : []),
      ...functions.map((name) => `-D${name}=gridgrade_${name}`),
      ...names.map(([name, meaning]) => `-D${name}=${meaning}`),
      ...(hasTrait(project, "reads-keys") ? ["-DGRIDGRADE_READS_KEYS"] : []),
    ],
    notes: [
      ...misspelt.map(([name, meant]) => `The header ${name} was taken to mean ${meant}.`),
      ...(standIns.length > 0 ? [`Only Windows has ${standIns.join(", ")}, so a stand-in was used.`] : []),
      ...[...new Set(changed)].map((name) => `${name} was read without its carriage returns, as on Windows.`),
    ],
  };
}
