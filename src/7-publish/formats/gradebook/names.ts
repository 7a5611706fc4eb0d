import { idKey } from "../../../files/csv.js";

/** More words than any name has. It bounds the search for their order. */
const maxWords = 12;

function wordsOf(name: string): string[] {
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.match(/[\p{L}\p{N}]+/gu)?.slice(0, maxWords) ?? [];
}

/** Whether some of the words, in some order, spell exactly these letters. At least `needed` must be used. */
function spells(letters: string, words: string[], needed: number): boolean {
  if (letters === "") return needed <= 0;
  return [...new Set(words)].some(
    (word) =>
      letters.startsWith(word) &&
      spells(letters.slice(word.length), words.toSpliced(words.indexOf(word), 1), needed - 1),
  );
}

/**
 * Whether two spellings can be one person's name. Systems reorder a name, run it together, and drop its accents or its
 * middle part: "Ames, Zoë B." agrees with "ameszoe". One shared word is not enough.
 */
export function namesAgree(first: string, second: string): boolean {
  const [a, b] = [wordsOf(first), wordsOf(second)];
  return spells(a.join(""), b, Math.min(2, b.length)) || spells(b.join(""), a, Math.min(2, a.length));
}

/** Equal for the spellings of a name that have the same letters, in whatever order. */
export function lettersOf(name: string): string {
  return [...wordsOf(name).join("")].sort().join("");
}

/** A team's name without what Moodle, or unzipping on Windows, drops from a folder's name, or a spreadsheet from a number. */
export function teamKey(name: string): string {
  return idKey(name).replace(/&?(amp|lt|gt);|[\s_&<>"`|':\\/*?]/g, "");
}
