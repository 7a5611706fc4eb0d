// Lays a class out as a download: who handed in what, when, and under which file names.
import { posix } from "node:path";
import type { Manifest } from "../1-intake/layouts/canvas-manifest.js";
import { groupBy } from "../model/group-by.js";
import { type CanvasAttempt, type CanvasSubmission, nameOf } from "./api.js";
import { receiptsIn } from "./comments.js";

/** A file of the download: either one to fetch, or text that was typed in. */
export interface Wanted {
  path: string;
  url?: string;
  size?: number;
  text?: string;
}

type Attempt = CanvasAttempt & { submitted_at: string };

function attemptsOf(submission: CanvasSubmission): Attempt[] {
  const all = [...(submission.submission_history ?? []), submission];
  const timed = all.flatMap(({ submitted_at, ...attempt }) => (submitted_at ? { ...attempt, submitted_at } : []));
  return [...new Map(timed.map((each) => [Date.parse(each.submitted_at), each]))]
    .sort(([a], [b]) => a - b)
    .map(([, each]) => each);
}

/** Students choose these names. What comes back is one part of a path, on any system. */
function safeName(name: string): string {
  const { name: stem, ext } = posix.parse(
    name.replace(/[\p{Cc}/\\:*?"<>|]|[. ]$/gu, "_").replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$1_"),
  );
  return [...stem].slice(0, 50).join("") + [...ext].slice(0, 10).join("") || "file";
}

function filesOf({ attachments, body, url }: Attempt, folder: string): Wanted[] {
  if (!attachments?.length) return [{ path: `${folder}/${body ? "text" : "link"}.html`, text: body ?? url ?? "" }];
  const taken = new Set<string>();
  return attachments.map(({ id, display_name, filename, url, size }) => {
    const name = safeName(display_name ?? filename ?? id);
    const path = taken.has(name.toLowerCase()) ? `${folder}/${id}/${name}` : `${folder}/${name}`;
    taken.add(name.toLowerCase());
    return { path, url: url || undefined, size: size ?? undefined };
  });
}

/** Lateness that a person has lifted in Canvas is an extension up to the latest attempt. */
function dueOf(member: CanvasSubmission, latest: string, wasPushed: boolean): string | undefined {
  const { cached_due_date: due, late_policy_status: status } = member;
  const isLifted = status === "extended" || (status === "none" && !wasPushed);
  return due && isLifted && Date.parse(latest) > Date.parse(due) ? latest : (due ?? undefined);
}

export function layOut(all: CanvasSubmission[]): Pick<Manifest, "submissions" | "excused"> & { files: Wanted[] } {
  const students = new Set(all.map(({ user_id }) => user_id));
  // Each member has a copy of the group's attempts. One who changed groups has others, and is graded alone.
  const teams = groupBy(all, (each) => {
    const work = attemptsOf(each).map(({ attachments, body }) => attachments?.map(({ id }) => id) ?? body);
    return each.group?.id ? JSON.stringify([each.group.id, work]) : each.user_id;
  });
  const files: Wanted[] = [];
  const submissions = [...teams.values()].flatMap((members) => {
    const [first] = members;
    const attempts = first ? attemptsOf(first) : [];
    const latest = attempts.at(-1);
    if (!first || !latest) return [];
    const id = first.user_id;
    const folders = attempts.map((each, at) => ({ ...each, folder: `attempt-${each.attempt ?? at + 1}` }));
    for (const each of folders) files.push(...filesOf(each, `${id}/${each.folder}`));
    const wasPushed = members.some((each) => receiptsIn(each, students).some(({ setStatus }) => setStatus));
    const [attachment] = latest.attachments ?? [];
    return {
      id,
      group: first.group?.name ?? undefined,
      members: members.map((each) => ({
        id: each.user_id,
        name: nameOf(each) || undefined,
        due: dueOf(each, latest.submitted_at, wasPushed),
      })),
      attempts: folders.map(({ folder, submitted_at }) => ({ folder, submittedAt: submitted_at })),
      feedbackName: attachment && `student_${id}_${attachment.id}`,
    };
  });
  return { submissions, files, excused: all.flatMap(({ excused, user_id }) => (excused ? user_id : [])) };
}
