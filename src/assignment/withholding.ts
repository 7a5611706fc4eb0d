// Keeps what only hidden tests use from the runs that students see, where a program could read it and print it.
import { posix } from "node:path";
import { textOfFile } from "../files/text.js";
import { isSource, isSourceWith } from "../languages/index.js";
import { isHiddenName } from "../model/case.js";
import type { Start } from "../model/start.js";
import { answerFinder, asPattern, isNamedAsAnswer, names } from "./answers.js";
import { type Assets, providedFiles } from "./assets.js";
import type { StoredCase } from "./case-files.js";
import { isHidden } from "./case-settings.js";
import { commandsIn } from "./commands.js";
import type { Settings } from "./settings-schema.js";
import { solutionTexts } from "./solution-texts.js";

const listsFolders = /\b(listdir|scandir|iterdir|r?glob|walk|listFiles|Files\.list|newDirectoryStream|readdir\w*)\b/;

/** Sources that are plainly there for the tests. Any other may be the solution, and is never provided unasked. */
export function isTestHelper(path: string): boolean {
  return (
    isSource(path) &&
    /(^|\/)src\/test\/|(^|\/)(conftest|test_?(util|help|lib|supp|common|tool|harness)|\w*_test_?(util|help))[^/]*$/i.test(
      path,
    )
  );
}

/** All in which a case can name a file. */
export function textOfCase({ input, args = [], start }: StoredCase): string {
  return [...input, ...args, ...(start?.drivers ?? []).map(({ bytes }) => String(bytes))].join("\n");
}

export function answersOf(cases: StoredCase[]): (bytes: Buffer) => boolean {
  return answerFinder(
    cases.map((kase) => ({
      expected: kase.expected ?? "",
      mayPrintFile: !kase.hidden && textOfCase(kase).trim() === "",
    })),
  );
}

/** It may also put the name together, as in f"map{n}.txt" or name + ".txt", or list the file's folder. */
export function mayOpen(text: string, path: string): boolean {
  const { dir, name, ext } = posix.parse(path);
  const start = /^[a-z]+[_-]?/i.exec(name)?.[0] ?? name;
  const inParts = new RegExp(`["'/](${asPattern(start)}(\\{|%|\\*|["'] *\\+)|${asPattern(name)}["'])`);
  const lists = listsFolders.test(text) && (dir === "" ? text.includes(`*${ext}`) : names(text, dir));
  return names(text, path) || (inParts.test(text) && text.includes(ext)) || lists;
}

function mayUse(text: string, path: string): boolean {
  if (!isSource(path)) return mayOpen(text, path);
  return new RegExp(`\\b${asPattern(posix.parse(path).name)}\\b`).test(text);
}

/** The files that some texts may use, directly or through one another. */
export function usedBy(texts: string[], files: [string, Buffer][]): Set<string> {
  const used = new Set<string>();
  const open = [[...new Set(texts)].join("\n")];
  for (const text of open) {
    for (const [path, bytes] of files.filter(([each]) => !used.has(each) && mayUse(text, each))) {
      used.add(path);
      open.push(String(bytes));
    }
  }
  return used;
}

interface Folder {
  folder: string;
  settings: Settings;
  assets: Assets;
  shared: Assets;
}

/**
 * The visible cases lose the shared data and the tests' helpers that only hidden ones name. All cases lose a file that
 * none of them names, and that both its name and its text show to be an answer.
 */
export function withholding(all: StoredCase[], { folder, settings, assets, shared }: Folder): StoredCase[] {
  const isSecret = (kase: StoredCase): boolean => kase.hidden || (!kase.steps && isHidden(settings, kase.id));
  const provided = providedFiles(settings, assets, shared);
  // Other provided code may be what students' own programs import. pytest loads its conftest.py unasked.
  const helpers = provided.filter(
    ({ path }) =>
      (isTestHelper(path) || isHiddenName(path) || path.startsWith("tests/")) && !/(conftest|__init__)\.py$/.test(path),
  );
  const files: [string, Buffer][] = [
    ...Object.entries(shared).filter(([path]) => !isSourceWith(commandsIn(settings), path)),
    ...helpers.map(({ path, bytes }): [string, Buffer] => [path, bytes]),
  ];
  if (files.length === 0) return all;
  const open = usedBy(
    [
      ...all.filter((kase) => !isSecret(kase)).map(textOfCase),
      ...solutionTexts(folder, settings),
      ...provided.filter((file) => !helpers.includes(file)).map(({ bytes }) => String(bytes)),
    ],
    files,
  );
  const rest = files.filter(([path]) => !open.has(path));
  const secret = usedBy(all.filter(isSecret).map(textOfCase), rest);
  const isAnswer = answersOf(all);
  const answers = rest.flatMap(([path, bytes]) =>
    !secret.has(path) && isNamedAsAnswer(path) && isAnswer(bytes) ? path : [],
  );
  if (secret.size + answers.length === 0) return all;

  const withheld = helpers.map(({ path }) => path).filter((path) => secret.has(path));
  const starts = new Map<Start, Start>();
  return all.map((kase) => {
    const lost = isSecret(kase) ? answers : [...answers, ...secret];
    // A case may have a file of its own under the same name.
    const isKept = ([name, content]: [string, string | Uint8Array]): boolean => {
      const bytes = lost.includes(name) ? shared[name] : undefined;
      return !bytes || (typeof content === "string" ? content !== textOfFile(bytes) : !bytes.equals(content));
    };
    const { start, binaryFiles } = kase;
    if (start && !isSecret(kase) && withheld.length > 0 && !starts.has(start))
      starts.set(start, { ...start, withheld });
    return {
      ...kase,
      files: Object.fromEntries(Object.entries(kase.files).filter(isKept)),
      binaryFiles: binaryFiles && Object.fromEntries(Object.entries(binaryFiles).filter(isKept)),
      start: start && (starts.get(start) ?? start),
    };
  });
}
