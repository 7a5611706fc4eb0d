import { chmodSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Vitest's global setup: one folder for all the files that tests make, which is removed when the run ends. */
export default function setUp(project) {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "gridtest-")));
  chmodSync(path, 0o755);
  project.provide("temporaryFolder", path);
  return () => rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}
