// Lays a class out as a download: who handed in what, when, and under which file names.
import { posix } from "node:path";
import type { Manifest } from "../1-intake/layouts/canvas-manifest.js";
import { groupBy } from "../model/group-by.js";
import { type CanvasAttempt, type CanvasSubmission, gradeIn, nameOf } from "./api.js";
import { type Receipt, receiptsIn } from "./comments.js";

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

/** Whether a person has lifted the lateness in Canvas. A push sets None too, and once its comment is gone that is unknown. */
function isLifted(member: CanvasSubmission, latest: string, receipts: Receipt[]): boolean | undefined {
  const { cached_due_date: due, late_policy_status: status } = member;
  if (!due || Date.parse(latest) <= Date.parse(due)) return false;
  if (status !== "none") return status === "extended";
  if (receipts.length > 0) return !receipts.some(({ setStatus }) => setStatus);
  return gradeIn(member) === null || undefined;
}

export interface Layout extends Pick<Manifest, "submissions" | "excused" | "scored"> {
  files: Wanted[];
  /** Those who count as late though their status is None. */
  unsure: string[];
}

export function layOut(all: CanvasSubmission[]): Layout {
  const students = new Set(all.map(({ user_id }) => user_id));
  // Each member has a copy of the group's attempts. One who changed groups has others, and is graded alone.
  const teams = groupBy(all, (each) => {
    const work = attemptsOf(each).map(({ attachments, body }) => attachments?.map(({ id }) => id) ?? body);
    return each.group?.id ? JSON.stringify([each.group.id, work]) : each.user_id;
  });
  const [files, unsure]: [Wanted[], string[]] = [[], []];
  const submissions = [...teams.values()].flatMap((members) => {
    const [first] = members;
    const attempts = first ? attemptsOf(first) : [];
    const latest = attempts.at(-1);
    if (!first || !latest) return [];
    const id = first.user_id;
    const folders = attempts.map((each, at) => ({ ...each, folder: `attempt-${each.attempt ?? at + 1}` }));
    for (const each of folders) files.push(...filesOf(each, `${id}/${each.folder}`));
    const receipts = members.flatMap((each) => receiptsIn(each, students));
    const lifted = members.map((each) => isLifted(each, latest.submitted_at, receipts));
    if (lifted.includes(undefined)) unsure.push(id);
    const [attachment] = latest.attachments ?? [];
    return {
      id,
      group: first.group?.name ?? undefined,
      members: members.map((each, at) => ({
        id: each.user_id,
        name: nameOf(each) || undefined,
        due: lifted[at] ? latest.submitted_at : (each.cached_due_date ?? undefined),
      })),
      attempts: folders.map(({ folder, submitted_at }) => ({ folder, submittedAt: submitted_at })),
      feedbackName: attachment && `student_${id}_${attachment.id}`,
    };
  });
  const excused = all.flatMap((each) => (each.excused ? each.user_id : []));
  const scored = all.flatMap((each) => (!each.submitted_at && gradeIn(each) ? each.user_id : []));
  return { submissions, files, unsure, excused, scored };
}
