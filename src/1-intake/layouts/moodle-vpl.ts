import type { Layout } from "./layout.js";

/** `NAME ID LOGIN/TIME/files`. A group has no login. `TIME.ceg` holds what VPL's own grader said. */
const pattern = /^(([^/]+) \d+(?: [^/ ]*)?)\/(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(\.ceg)?\/(.*)$/s;

/** Moodle's Virtual Programming Lab. */
export const moodleVpl: Layout = {
  platform: "moodle-vpl",
  async claimer(entries) {
    const attemptOf = (path: string): { id: string; name?: string; submittedAt: string } | undefined => {
      const [, id, name, date, time = ""] = pattern.exec(path) ?? [];
      return id ? { id, name, submittedAt: `${date}T${time.replaceAll("-", ":")}` } : undefined;
    };
    const attempts = entries.flatMap(({ path }) => attemptOf(path) ?? []);
    const latest = new Map(
      attempts.sort((a, b) => a.submittedAt.localeCompare(b.submittedAt)).map((each) => [`${each.id}/`, each]),
    );
    return (path) => {
      if (latest.size > 0 && /^(Report|Errors)\.txt$/.test(path)) return { ignored: "VPL's note on the download" };
      const attempt = attemptOf(path) ?? latest.get(/^[^/]*\//.exec(path)?.[0] ?? "");
      if (!attempt) return undefined;
      const { id, ...student } = attempt;
      const [, , , date, , isVerdict, inner = ""] = pattern.exec(path) ?? [];
      // A file that lies beside the attempts was put there by hand, and goes with the latest.
      if (!date) return { id, student, path: path.slice(id.length + 1) };
      return { id, student, path: isVerdict ? "" : inner };
    };
  },
};
