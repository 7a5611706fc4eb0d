import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";

export type Encoding = "UTF-8" | "UTF-16" | "Windows-1252";

/** For bytes that are not UTF-16. Any bytes are text in Windows-1252, so nothing is lost. */
const narrowEncodingOf = (bytes: Buffer): Encoding => (isUtf8(bytes) ? "UTF-8" : "Windows-1252");

const detectEncodings = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"];
/** The detector misses UTF-16 without a mark where that is short, or has few letters, as a grid does. */
const zeroInEveryOtherByte = /^([^\0]\0[^\0]\0|\0[^\0]\0[^\0])/;

/**
 * The detector takes 0.15 s to load, so plain UTF-8 does without it. It is believed only about UTF-16: it reads just
 * the start of a large file, and names no encoding for a text that has colour codes or starts as "BMI" does.
 */
function encodingOf(bytes: Buffer): Encoding {
  if (isUtf8(bytes) && !bytes.includes(0)) return "UTF-8";
  if (zeroInEveryOtherByte.test(bytes.toString("latin1", 0, 4))) return "UTF-16";
  const { detect }: typeof import("jschardet") = require("jschardet");
  return /^utf-16/i.test(detect(bytes, { detectEncodings }).encoding ?? "") ? "UTF-16" : narrowEncodingOf(bytes);
}

/** Reads a text file however an editor saved it. iconv-lite drops a byte order mark and finds UTF-16's byte order. */
export function decodeFile(bytes: Buffer): { text: string; encoding: Encoding; hasMark: boolean } {
  const encoding = encodingOf(bytes);
  let hasMark = false;
  const noteMark = (): void => {
    hasMark = true;
  };
  // iconv-lite's types leave out that stripBOM may be a function, which it calls on finding a mark.
  const text = iconv.decode(bytes, encoding, { stripBOM: noteMark as unknown as boolean });
  return { text, encoding, hasMark };
}

/** What a program printed. */
export function decodeOutput(bytes: Buffer): string {
  return iconv.decode(bytes, narrowEncodingOf(bytes), { stripBOM: false });
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r+\n|\r/g, "\n");
}

export function textOfFile(bytes: Buffer): string {
  return withLineFeeds(decodeFile(bytes).text);
}

/** A file as a text to compare and show. One that is no text is given in hexadecimal. */
export function shownFile(path: string, bytes: Buffer): string {
  if (!isBinary(path, bytes)) return textOfFile(bytes);
  return bytes
    .toString("hex")
    .replace(/../g, "$& ")
    .replace(/(.{47}) /g, "$1\n");
}

/** A data file that must reach a program byte for byte, where a text file is converted to UTF-8. */
export function isBinary(path: string, bytes: Buffer): boolean {
  const { text, encoding, hasMark } = decodeFile(bytes);
  if (encoding === "UTF-16") return !hasMark;
  if (encoding === "UTF-8") return text.includes("\0");
  return /\.(bin|dat|raw)$/i.test(path) || /[^\P{Cc}\t\n\r\f]|\uFFFD/u.test(text);
}
