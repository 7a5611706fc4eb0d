import { join } from "node:path";
import { patternIn } from "../compare/pattern.js";
import { commandsFor, descriptorOf, languageOf } from "../languages/index.js";
import { messageOf, UsageError } from "../model/errors.js";
import { hashOf } from "../model/hash.js";
import type { Start } from "../model/start.js";
import { expectedFile, type StoredCase } from "./case-files.js";
import { comparisonOf, keysOfCase, matchesPattern, settingsOfCase } from "./case-settings.js";
import { commandsIn } from "./commands.js";
import type { SettingsFile } from "./settings.js";

function rejectBadPattern({ comparison, expected, folder }: StoredCase): void {
  if (comparison?.mode !== "pattern" || expected === undefined) return;
  try {
    patternIn(expected);
  } catch (error) {
    throw new UsageError(`${join(folder, expectedFile)} should hold a pattern: ${messageOf(error)}.`);
  }
}

function withSetup(kase: StoredCase, { settings, errorAt }: SettingsFile, generating: boolean): StoredCase {
  const { title, program, driver, args, exitStatus, stderr, writes } = settingsOfCase(settings, kase.id);
  const fault = (key: string, message: string): Error => {
    const owner = keysOfCase(settings, kase.id).findLast((each) => key in (settings.cases?.[each] ?? {}));
    return errorAt(["cases", owner ?? "", key], message);
  };
  const data = { ...kase.files, ...kase.binaryFiles };
  const named: Record<string, Buffer> = {};
  /** A file that a setting names is no data, so programs do not get it. */
  const take = (key: string, pattern: string): string => {
    const [name, other] = Object.keys(data).filter((each) => matchesPattern(each, pattern));
    if (name !== undefined && other === undefined) named[name] = Buffer.from(data[name] ?? "");
    else if (!generating || key === "driver")
      throw fault(key, `expected one file in ${kase.folder}, but ${pattern} matches ${name ? "several" : "none"}`);
    return name ?? pattern;
  };
  const bytesOf = (key: string, name: string): Buffer => named[take(key, name)] ?? Buffer.of();

  const drivers = [driver ?? []].flat().map((pattern) => {
    const path = take("driver", pattern);
    const commands = commandsFor(path, commandsIn(settings));
    if (!commands && !languageOf(path))
      throw fault("driver", `expected a source file in a supported language, and not ${path}`);
    return { path, bytes: named[path] ?? Buffer.of(), commands };
  });
  if (program && driver) throw fault("program", `the case ${kase.id} has a driver, and that is what it starts`);
  const sample = { input: kase.input, expected: kase.expected };
  const start: Start | undefined = driver
    ? { id: hashOf(drivers.flatMap(({ path, bytes }) => [path, bytes])), drivers, sample }
    : program === undefined
      ? undefined
      : { id: program, program };
  const printsSets = drivers.length > 0 && drivers.every(({ path }) => descriptorOf(path).printsSets);
  const comparison = { ...comparisonOf(settings, kase.id), ...(printsSets && { printsSets }) };
  const setup = {
    ...{ title, comparison, start, args, exitStatus },
    stderr: stderr && String(bytesOf("stderr", stderr)),
    writes: writes && Object.fromEntries(Object.entries(writes).map(([name, file]) => [name, bytesOf("writes", file)])),
  };
  const isData = ([name]: [string, unknown]): boolean => !Object.hasOwn(named, name);
  return {
    ...kase,
    ...setup,
    // A checker may need no answer.
    expected: kase.expected ?? (comparison.mode === "checker" && !generating ? "" : undefined),
    files: Object.fromEntries(Object.entries(kase.files).filter(isData)),
    binaryFiles: kase.binaryFiles && Object.fromEntries(Object.entries(kase.binaryFiles).filter(isData)),
    named,
  };
}

/** Gives each case what assignment.yaml says of it. Only `generate` allows an expected file to be missing. */
export function withSetups(cases: StoredCase[], file: SettingsFile, generating: boolean): StoredCase[] {
  const unused = Object.keys(file.settings.cases ?? {}).find((key) => !cases.some(({ id }) => matchesPattern(id, key)));
  if (unused !== undefined) throw file.errorAt(["cases", unused], "expected a folder in cases/, but it matches none");
  const all = cases.map((kase) => (kase.steps ? kase : withSetup(kase, file, generating)));
  for (const kase of all) rejectBadPattern(kase);
  return all;
}
