import type { Student } from "../../model/submission.js";
import type { Manifest } from "./canvas-manifest.js";
import { dueDateOf } from "./due-date.js";
import { type Claim, type Claimer, DamagedDownload, type Layout } from "./layout.js";

export const manifestFile = "canvas.json";
/** It stands in the place of a file that Canvas would not give, so that the student is not graded without that. */
export const notFetched = ".not-fetched";

function studentOf({ group, members, feedbackName }: Manifest["submissions"][number], due?: string): Student {
  const people = members.map(({ id, name }) => ({ id, name }));
  return {
    name: members[0]?.name,
    ...(members.length > 1 && { group, members: people }),
    // Canvas gives each student their own date, so one who has none has no due date at all.
    ...(members.every((member) => member.due) &&
      dueDateOf(
        members.flatMap((member) => member.due ?? []),
        due,
      )),
    feedbackName,
  };
}

/** What `canvas pull` writes: `USER/attempt-N/files`. */
export const canvasPull: Layout = {
  platform: "canvas",
  async claimer(entries) {
    const file = entries.find(({ path, refusal }) => path === manifestFile && !refusal);
    if (!file) return () => undefined;
    const { parseManifest } = await import("./canvas-manifest.js");
    const { address, complete, due, excused, scored, submissions } = parseManifest(await file.read(), manifestFile);
    if (!complete) throw new DamagedDownload("This download is not whole. Run the same gridgrade canvas pull again.");
    const attempts = new Map<string, Omit<Claim, "path">>(
      submissions.flatMap((each) =>
        each.attempts.map(({ folder, submittedAt }) => {
          const student = {
            ...studentOf(each, due),
            submittedAt: new Date(submittedAt).toISOString().replace(".000", ""),
          };
          return [`${each.id}/${folder}/`, { id: each.id, student }] as const;
        }),
      ),
    );
    const latest = new Map([...attempts.values()].map((owner) => [`${owner.id}/`, owner]));
    const claim: Claimer = (path) => {
      const [, top = "", attempt = "", inner = ""] = /^([^/]+\/)(attempt-\d+\/)?(.*)$/s.exec(path) ?? [];
      // A file that lies beside the attempts was put there by hand, and goes with the latest.
      const owner = attempt ? attempts.get(top + attempt) : latest.get(top);
      if (!owner) return { ignored: `${manifestFile} does not list it` };
      const unreadable = `${inner.slice(0, -notFetched.length)} could not be fetched from Canvas`;
      return { ...owner, path: inner, ...(inner.endsWith(notFetched) && { unreadable }) };
    };
    return Object.assign(claim, { canvas: { address, due, excused, scored } });
  },
};
