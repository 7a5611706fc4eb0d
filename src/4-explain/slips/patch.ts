import type { SlipId } from "../../model/mend.js";
import type { Repair } from "../../model/project.js";
import type { EditedFile } from "../copy.js";

/** One kind of slip, as a student is told of it. */
export interface SlipKind {
  title: string;
  /** What to check on the line. It must fit every edit of its kind, and give none of them away. */
  advice: string;
  /** Equal for edits that undo one and the same mistake. By default those are the ones that change the same text. */
  sameness?(edit: Repair[]): string;
}

/** One small edit to try, or the same edit in several places. */
export interface Patch {
  file: EditedFile;
  finding: SlipId;
  kind: SlipKind;
  /** One for each place. An edit's first change is the one to point at, and may be empty for that purpose. */
  edits: Repair[][];
}

export const isEmpty = ({ start, end, text }: Repair): boolean => start === end && text === "";

/** What a change takes out and puts in, less what it leaves as it is. */
function gistOf(before: string, after: string): string {
  if (before !== "" && /\w/.test(before) && after.includes(before)) return after.replace(before, "\0");
  return /^\w+$/.test(before + after) ? `${before}\0${after}` : trimmed(before, after);
}

function trimmed(before: string, after: string): string {
  let [start, end] = [0, 0];
  const most = Math.min(before.length, after.length);
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
  const [from, to] = [before, after].map((text) => text.slice(start, text.length - end));
  // One sign more or less says little without the signs around it.
  return before.length <= 3 ? `${before}\0${after}` : `${from}\0${to}`;
}

/** Patches with the same key are one slip. */
export function keyOf({ kind, file, edits: [edit = []] }: Patch): string {
  const changes = edit.filter((change) => !isEmpty(change));
  const gists = changes.map(({ start, end, text }) => gistOf(file.text.slice(start, end), text));
  return `${kind.title}\0${kind.sameness?.(changes) ?? [...new Set(gists)].join("\0")}`;
}
