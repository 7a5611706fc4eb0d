import { dirname } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { type LoadedAssignment, loadAssignment } from "../../assignment/load.js";
import { type BatchOptions, gradeDownload, ourFolders } from "../../batch/grade-class.js";
import { isFolder } from "../../files/read.js";
import { openSingle } from "../../intake/download.js";
import { unpack } from "../../intake/unpack.js";
import { messageOf } from "../../model/errors.js";
import { hashOf } from "../../model/hash.js";
import { jsonOf } from "../../report/safe-text.js";
import { forStudent } from "../../report/student-view.js";
import { feedbackText } from "../../report/text/feedback.js";
import { complain, exitStatus, say } from "../output.js";

interface Flags extends BatchOptions {
  json?: boolean;
  format?: string;
  minScore?: number;
  watch?: boolean;
  timeBudget?: number;
  submittedAt?: string;
}

const watchMilliseconds = 300;

async function checkOnce(loaded: LoadedAssignment, path: string, flags: Flags): Promise<number> {
  const { submittedAt, timeBudget, format } = flags;
  const delivery = { ...(await openSingle(path, ourFolders(loaded, flags))), student: { submittedAt } };
  const deadline = timeBudget === undefined ? undefined : Date.now() + 1000 * timeBudget;
  const download = { platform: "folder" as const, deliveries: [delivery], ignored: [], close: () => {} };
  const { results } = await gradeDownload(loaded, download, {
    ...flags,
    deadline,
    redact: forStudent,
    onNotice: complain,
  });
  const [result] = results.submissions;
  if (!result) return exitStatus.graderFault;

  if (flags.json) process.stdout.write(jsonOf(results));
  else if (!format) say(feedbackText(results, result, path));
  else {
    const { ciFormats } = await import("../../report/formats.js");
    process.stdout.write(
      ciFormats[format]?.(results, format === "github-annotations" && !isFolder(path) ? dirname(path) : path) ?? "",
    );
  }
  if (result.finalScore === null) return result.graderFault ? exitStatus.graderFault : exitStatus.fellShort;
  return result.finalScore >= (flags.minScore ?? result.maxScore) ? exitStatus.done : exitStatus.fellShort;
}

/** Compares contents now and then. File events differ between systems, and editors save in many ways. */
async function watch(loaded: LoadedAssignment, path: string, flags: Flags): Promise<never> {
  const snapshot = async (): Promise<string> => {
    const files = await unpack((await openSingle(path, ourFolders(loaded, flags))).entries);
    return hashOf(files.flatMap((file) => (file.size === undefined ? [file.path, file.bytes] : [])));
  };
  for (let graded: string | undefined; ; await delay(watchMilliseconds)) {
    const now = await snapshot().catch(messageOf);
    if (now === graded) continue;
    const isFirst = graded === undefined;
    graded = now;
    if (process.stdout.isTTY) console.clear();
    await checkOnce(loaded, path, flags).catch((error: unknown) => {
      if (isFirst) throw error;
      complain(messageOf(error));
    });
    complain("\nWatching for changes. Ctrl-C stops.\n");
  }
}

export default async function check(name: string, path: string, flags: Flags): Promise<number> {
  return (flags.watch ? watch : checkOnce)(await loadAssignment(name), path, flags);
}
