import { textOfFile } from "../../files/text.js";
import type { Layout } from "./layout.js";

export const gradescope: Layout = {
  platform: "gradescope",
  async claimer(entries) {
    const file = entries.findLast(({ path, refusal }) => /^submission_metadata\.(yml|csv)$/.test(path) && !refusal);
    if (!file) return () => undefined;
    const { ownersIn } = await import("./gradescope-metadata.js");
    const ownerOf = ownersIn(file.path, textOfFile(await file.read()));
    return (path) => {
      const [, folder, inner = ""] = /^(submission_\d+)\/(.*)$/s.exec(path) ?? [];
      return folder ? { ...ownerOf(folder), path: inner } : undefined;
    };
  },
};
