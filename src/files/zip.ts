import { buffer } from "node:stream/consumers";
import yazl from "yazl";
import type { FileSet } from "./write.js";

/** Files that start with `#!` are marked executable. */
export async function zipOf(files: FileSet): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [path, content] of Object.entries(files)) {
    const bytes = Buffer.from(content);
    zip.addBuffer(bytes, path, { mode: bytes.toString("latin1", 0, 2) === "#!" ? 0o100755 : 0o100644 });
  }
  zip.end();
  return buffer(zip.outputStream);
}
