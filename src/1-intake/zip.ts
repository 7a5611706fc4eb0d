import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { crc32 } from "node:zlib";
import yauzl from "yauzl";
import { messageOf, Ungradable } from "../model/errors.js";
import type { Entry } from "./entry.js";
import { zipIn } from "./zip-source.js";

export interface Zip {
  entries: Entry[];
  close(): void;
}

const utf8Flag = 0x800;

function nameOf(entry: yauzl.Entry): string {
  // macOS writes UTF-8 without saying so.
  const flags = entry.generalPurposeBitFlag | (isUtf8(entry.fileNameRaw) ? utf8Flag : 0);
  const name = yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
  return name
    .replaceAll("\\", "/")
    .replace(/^(\.\/)+|(?<=\/)(\.?\/)+/g, "")
    .normalize("NFC");
}

function refusalOf(entry: yauzl.Entry, path: string): string | undefined {
  if (/^\/.|^[a-z]:|(^|\/)\.\.(\/|$)|\0/i.test(path)) return `the path ${path} leads outside the zip`;
  if (((entry.externalFileAttributes >>> 16) & 0o170000) === 0o120000) return `${path} is a link, not a file`;
  return undefined;
}

async function contentOf(zip: yauzl.ZipFile, entry: yauzl.Entry, path: string): Promise<Buffer> {
  try {
    if (entry.isEncrypted()) throw new Error("it needs a password");
    const open = promisify<yauzl.Entry, NodeJS.ReadableStream>(zip.openReadStream.bind(zip));
    // yauzl stops at the declared size, which the limits have seen, but checks no checksum.
    const bytes = await buffer(await open(entry));
    if (crc32(bytes) !== entry.crc32) throw new Error("its checksum is wrong");
    return bytes;
  } catch (error) {
    throw new Ungradable(
      `The zip is damaged or unreadable at ${path}: ${messageOf(error)}. Make or download it again.`,
    );
  }
}

/** Lists a zip from its central directory. */
export async function openZip(source: string | Buffer, name: string, maxEntries: number): Promise<Zip> {
  try {
    const zip = await zipIn(source);
    const entries: Entry[] = [];
    await new Promise<void>((resolve, reject) => {
      if (zip.entryCount > maxEntries) return reject(new Error(`it has more than ${maxEntries} entries`));
      zip.on("error", reject).on("end", resolve);
      zip.on("entry", (entry: yauzl.Entry) => {
        const path = nameOf(entry);
        const refusal = refusalOf(entry, path);
        const read = (): Promise<Buffer> => contentOf(zip, entry, path);
        if (path !== "" && path !== "/")
          entries.push({ path, size: entry.uncompressedSize, read, ...(refusal && { refusal }) });
        zip.readEntry();
      });
      zip.readEntry();
    });
    return { entries, close: () => zip.close() };
  } catch (error) {
    const why = /central directory/i.test(messageOf(error)) ? "it is damaged or is not a zip" : messageOf(error);
    throw new Ungradable(`${name} cannot be read: ${why}. Make or download the zip again.`);
  }
}
