// Decides which of a test folder's other files each test is given.
import { posix } from "node:path";
import { isNamedAsAnswer } from "../../assignment/answers.js";
import { isSource } from "../../languages/index.js";
import { isHiddenName } from "../../model/case.js";
import { inputName, outputName } from "./beside.js";
import type { Files } from "./found.js";

const notData =
  /(^|\/)(readme|licen[cs]e|makefile|\.)[^/]*$|^\.|\.(md|pdf|docx?|html?|ya?ml|sh|bat|zip|desc|hint|png|jpe?g|gradle)$|(^|\/)(pom\.xml|requirements\.txt|__init__\.py|gradlew|package(-lock)?\.json)$/i;

/** The data files that some texts name, directly or through another, under the names that they use. */
export function dataNamedIn(texts: string[], folder: string, files: Files, candidates: string[]): Map<string, string> {
  const named = new Map<string, string>();
  const open = candidates.length > 0 ? [...texts] : [];
  for (const text of open) {
    for (const word of new Set([...text.split(/[\s"',;]+/), ...text.split(/\s*\n\s*/)])) {
      const name = posix.normalize(word.trim() || ".");
      const places = [
        posix.join(folder, name),
        name,
        ...(name.includes(".") ? [posix.join(folder, posix.basename(name))] : []),
      ];
      const found =
        places.find((place) => candidates.includes(place)) ??
        candidates.find((path) => name.includes(".") && path.endsWith(`/${name}`));
      if (!found || named.has(name) || /^(\.\.|\/)/.test(name)) continue;
      named.set(name, found);
      open.push(String(files[found]));
    }
  }
  return named;
}

/**
 * Why a file that no test names is left out. Without a reason, programs may open it by a fixed name. `isRead` says that
 * the solution or the provided code does.
 */
export function whyUnplaced(
  path: string,
  bytes: Buffer,
  isAnswer: (bytes: Buffer) => boolean,
  isRead: boolean,
): string | undefined {
  if (inputName.test(path) || /\.(run|rc|err|args)$/i.test(path)) return "it has no .out or .ans beside it";
  if (outputName.test(path)) return "it has no input, driver or .run file beside it";
  if (isSource(path) && !notData.test(path))
    return "no test is made of it. If it is your solution, name it with --solution, and if students are given it, with --provide";
  if (notData.test(path) || bytes.toString("latin1", 0, 2) === "#!") return "it is neither a test nor a data file";
  if (isRead) return undefined;
  if (isAnswer(bytes)) return "it holds a test's expected output; if programs read it, put it in that test's folder";
  if (isNamedAsAnswer(path))
    return "it may be an answer or a solution; if programs read it, give a --solution that names it";
  if (isHiddenName(path)) return "its name says hidden and no test names it; put it in the case that reads it";
  return undefined;
}
