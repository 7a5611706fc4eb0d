import { dirname } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { openSingle } from "../../1-intake/download.js";
import { unpack } from "../../1-intake/unpack.js";
import { isMended } from "../../5-score/mend.js";
import { isInDoubt } from "../../6-class/settled.js";
import { jsonOf } from "../../7-publish/formats/safe-text.js";
import { forStudent } from "../../7-publish/formats/student-view.js";
import { feedbackText } from "../../7-publish/formats/text/feedback.js";
import { type LoadedAssignment, loadAssignment } from "../../assignment/load.js";
import { isFolder } from "../../files/read.js";
import { messageOf } from "../../model/errors.js";
import { hashOf } from "../../model/hash.js";
import type { Student } from "../../model/submission.js";
import { type BatchOptions, gradeDownload, ourFolders } from "../../pipeline/grade-class.js";
import { complain, exitStatus, say } from "../output.js";

interface Flags extends BatchOptions {
  json?: boolean;
  format?: string;
  minScore?: number;
  watch?: boolean;
  timeBudget?: number;
  submittedAt?: string;
  gradescopeMetadata?: string;
}

const watchMilliseconds = 300;

async function ownerOf({ gradescopeMetadata, submittedAt }: Flags): Promise<{ id?: string; student: Student }> {
  if (gradescopeMetadata === undefined) return { student: { submittedAt } };
  return (await import("../../1-intake/layouts/gradescope-autograder.js")).submitterIn(gradescopeMetadata);
}

async function checkOnce(loaded: LoadedAssignment, path: string, flags: Flags): Promise<number> {
  const { timeBudget, format } = flags;
  const delivery = { ...(await openSingle(path, ourFolders(loaded, flags))), ...(await ownerOf(flags)) };
  const deadline = timeBudget === undefined ? undefined : Date.now() + 1000 * timeBudget;
  const download = { platform: "folder" as const, deliveries: [delivery], ignored: [], close: () => {} };
  const { results } = await gradeDownload(loaded, download, {
    ...flags,
    command: "check",
    deadline,
    redact: forStudent,
    onNotice: complain,
  });
  const [result] = results.submissions;
  if (!result) return exitStatus.graderFault;

  if (flags.json) process.stdout.write(jsonOf(results));
  else if (!format) say(feedbackText(results, result, path));
  else {
    const { ciFormats } = await import("../../7-publish/formats/ci/index.js");
    process.stdout.write(
      ciFormats[format]?.(results, format === "github-annotations" && !isFolder(path) ? dirname(path) : path) ?? "",
    );
  }
  if (result.finalScore === null) return result.graderFault ? exitStatus.graderFault : exitStatus.fellShort;
  // However high a mend has put its score, the program still fails as it stands.
  if (isInDoubt(result) || isMended(result)) return exitStatus.fellShort;
  return result.finalScore >= (flags.minScore ?? result.maxScore) ? exitStatus.done : exitStatus.fellShort;
}

/** Compares contents now and then. File events differ between systems, and editors save in many ways. */
async function watch(loaded: LoadedAssignment, path: string, flags: Flags): Promise<never> {
  const snapshot = async (): Promise<string> => {
    const files = await unpack((await openSingle(path, ourFolders(loaded, flags))).entries);
    return hashOf(files.flatMap((file) => (file.leftOut ? [] : [file.path, file.bytes])));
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
