import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";

export type Encoding = "UTF-8" | "UTF-16" | "Windows-1252";

/** UTF-16 starts with its byte order mark, or else has a zero in every other byte. */
const utf16Start = /^(\xff\xfe|\xfe\xff|[^\0]\0[^\0]\0|\0[^\0]\0[^\0])/;

/** Reads a text file however an editor saved it. The library drops a byte order mark and finds UTF-16's byte order. */
export function decodeFile(bytes: Buffer): { text: string; encoding: Encoding; hasMark: boolean } {
  const encoding = utf16Start.test(bytes.toString("latin1", 0, 4))
    ? "UTF-16"
    : isUtf8(bytes)
      ? "UTF-8"
      : "Windows-1252";
  let hasMark = false;
  const noteMark = (): void => {
    hasMark = true;
  };
  // iconv-lite's types leave out that stripBOM may be a function, which it calls on finding a mark.
  const text = iconv.decode(bytes, encoding, { stripBOM: noteMark as unknown as boolean });
  return { text, encoding, hasMark };
}

/** What a program printed. Any bytes are text in Windows-1252, so nothing is lost. */
export function decodeOutput(bytes: Buffer): string {
  return iconv.decode(bytes, isUtf8(bytes) ? "UTF-8" : "Windows-1252", { stripBOM: false });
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
