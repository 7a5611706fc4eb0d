import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";

export interface Decoded {
  text: string;
  /** Absent for plain UTF-8. */
  encoding?: "UTF-8 with a byte order mark" | "UTF-16" | "Windows-1252";
}

/** Text of ours is mostly ASCII, so UTF-16 shows as a zero in every other byte even without its mark. */
function utf16Order(bytes: Buffer): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  if (bytes.length < 4 || bytes.length % 2 === 1) return undefined;
  if (bytes[0] && !bytes[1] && bytes[2] && !bytes[3]) return "utf-16le";
  return !bytes[0] && bytes[1] && !bytes[2] && bytes[3] ? "utf-16be" : undefined;
}

/** UTF-8 if the bytes are that, and otherwise Windows-1252, in which any bytes are text. */
export function decodeBytes(bytes: Buffer): string {
  return isUtf8(bytes) ? bytes.toString() : iconv.decode(bytes, "windows-1252");
}

/** Reads a text file however an editor saved it. Line endings are left as they are. */
export function decodeFile(bytes: Buffer): Decoded {
  const order = utf16Order(bytes);
  if (order) return { text: iconv.decode(bytes, order), encoding: "UTF-16" };
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) {
    return { text: bytes.toString("utf8", 3), encoding: "UTF-8 with a byte order mark" };
  }
  return { text: decodeBytes(bytes), ...(!isUtf8(bytes) && { encoding: "Windows-1252" }) };
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r+\n|\r/g, "\n");
}

export function textOfFile(bytes: Buffer): string {
  return withLineFeeds(decodeFile(bytes).text);
}

/** A data file that must reach a program byte for byte. */
export function isBinary(bytes: Buffer): boolean {
  const hasMark = bytes.length >= 2 && bytes.length % 2 === 0 && [0xfffe, 0xfeff].includes(bytes.readUInt16BE());
  return !hasMark && (bytes.includes(0) || !isUtf8(bytes));
}
