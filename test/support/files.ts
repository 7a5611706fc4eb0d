import { chmodSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject } from "vitest";
import { writeFiles } from "../../src/files/write.js";

export const isRoot = process.getuid?.() === 0;
export const isLinux = process.platform === "linux";

/** A new folder with these files in it. */
export function folder(files = {}) {
  const path = mkdtempSync(join(inject("temporaryFolder"), "f"));
  chmodSync(path, 0o755);
  writeFiles(path, files);
  return path;
}

export const fixture = (name) => readFileSync(join("test/fixtures", name), "utf8");

/** The text with one part replaced. It fails if the part is not there, so that no test grades an unchanged program. */
export function edited(text, part, replacement) {
  expect(text).toContain(part);
  return text.replaceAll(part, () => replacement);
}
