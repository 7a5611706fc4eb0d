import type { Claim, Layout } from "./layout.js";

interface Reading {
  claim: Claim;
  attachment: number;
}

/** Every way to read `name_[LATE_]user_attachment_file`, since a group's name or a file's may hold numbers too. */
function readingsOf(path: string): Reading[] {
  const parts = path.split("_");
  return parts.flatMap((id, index) => {
    const attachment = parts[index + 1] ?? "";
    const name = parts
      .slice(0, index)
      .filter((part) => part !== "LATE")
      .join("_");
    const late = parts.indexOf("LATE");
    const isAnonymous = name === "anon";
    const fits = (isAnonymous || /^\d+$/.test(id)) && /^\d+$/.test(attachment) && index > 0 && index + 2 < parts.length;
    if (!fits || !/^[^\p{Lu}/]*$/u.test(name) || (!isAnonymous && late >= 0 && late < index - 1)) return [];
    // Canvas takes the first two numbers of a returned file for the ids, so the name may hold none.
    const feedbackName = isAnonymous
      ? parts.slice(0, index + 2).join("_")
      : `${name.replace(/_(?=\d)|^(?=\d)/g, "-")}_${id}_${attachment}`;
    const student = { ...(!isAnonymous && { name }), late: late >= 0 && late < index, feedbackName };
    return {
      claim: { id: isAnonymous ? `anon_${id}` : id, student, path: parts.slice(index + 2).join("_") },
      attachment: Number(attachment),
    };
  });
}

function typedEntryOf(path: string): Claim | undefined {
  const [, name, late, id, kind] = /^([^/]+?)_(LATE_)?(\d+)_(text|link)\.html$/.exec(path) ?? [];
  return id ? { id, student: { name, late: late !== undefined }, path: `${kind}.html` } : undefined;
}

export const canvas: Layout = {
  platform: "canvas",
  async claimer(entries) {
    // Attachment ids are handed out in order, so those of one assignment lie close together.
    // With none to go by, a short number is more likely part of a group's name than an id.
    const certain = entries
      .map(({ path }) => readingsOf(path))
      .flatMap((readings) => (readings.length === 1 ? readings : []));
    const typical = certain.map(({ attachment }) => attachment).sort((a, b) => a - b)[certain.length >> 1];
    const oddness = ({ attachment, claim }: Reading): number =>
      typical ? Math.abs(Math.log(attachment / typical)) : Number(claim.id.length < 3);
    return (path) => typedEntryOf(path) ?? readingsOf(path).sort((a, b) => oddness(a) - oddness(b))[0]?.claim;
  },
};
