import { textOfFile } from "../../files/text.js";
import type { Layout } from "./layout.js";

const pattern = /^([^/]+)_attempt_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:\.txt$|_(.+))/s;
const maxReceiptBytes = 1 << 20;

export const blackboard: Layout = {
  platform: "blackboard",
  async claimer(entries) {
    const attempts = entries.flatMap((entry) => {
      const [, owner, , , file] = pattern.exec(entry.path) ?? [];
      return owner ? { entry, owner, isReceipt: file === undefined } : [];
    });
    const people = new Map<string, { id: string; name: string }>();
    for (const { entry, owner, isReceipt } of attempts) {
      if (!isReceipt || entry.refusal || entry.size > maxReceiptBytes) continue;
      // The labels vary with the locale; the shape of the first line does not.
      const [, name, id] =
        /^[^:\n]+:\s*(.+) \((.+)\)\s*$/m.exec(textOfFile(await entry.read().catch(() => Buffer.alloc(0)))) ?? [];
      if (name && id && owner.endsWith(`_${id}`)) people.set(owner, { id, name });
    }
    // Titles and usernames may both hold underscores. The title is what a receipt shows, or what all names start with.
    const [known] = people;
    const owners = attempts.map(({ owner }) => owner);
    let title = known ? known[0].slice(0, -known[1].id.length) : (owners[0] ?? "").replace(/[^_]*$/, "");
    while (title && !owners.every((owner) => owner.startsWith(title))) title = title.replace(/[^_]*_$/, "");

    return (path) => {
      const [, owner, date, time = "", file] = pattern.exec(path) ?? [];
      if (!owner) return undefined;
      const { id, name } = people.get(owner) ?? { id: owner.slice(title.length) };
      // A receipt stands for its attempt, so that a student who handed in no file is still listed.
      return {
        id,
        student: { ...(name && { name }), submittedAt: `${date}T${time.replaceAll("-", ":")}` },
        path: file ?? "",
      };
    };
  },
};
