import { spawn } from "node:child_process";
import { chmodSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { afterAll, expect, vi } from "vitest";
import { writeFiles } from "../src/files/write.js";
import { findPrograms, thisHost } from "../src/sandbox/host.js";

export const bin = resolve("dist/gridgrade.js");
export const isRoot = process.getuid?.() === 0;
export const isLinux = process.platform === "linux";

const base = realpathSync(mkdtempSync(join(tmpdir(), "gridtest-")));
chmodSync(base, 0o755);
afterAll(() => rmSync(base, { recursive: true, force: true, maxRetries: 3 }));

/** A new folder with these files in it. */
export function folder(files = {}) {
  const path = mkdtempSync(join(base, "f"));
  chmodSync(path, 0o755);
  writeFiles(path, files);
  return path;
}

export const pathOf = (program) => findPrograms(program, thisHost)[0];

/** Whether to skip tests that need these programs. A skip is shown, and under CI it is a failure. */
export function lacks(...programs) {
  const missing = programs.filter((name) => !pathOf(name) && !(name === "python3" && pathOf("py")));
  if (missing.length === 0) return false;
  if (process.env.CI === "true") throw new Error(`CI must have ${missing.join(", ")}`);
  process.stderr.write(`Skipping tests that need ${missing.join(", ")}\n`);
  return true;
}

export function gridgrade(args, options = {}) {
  return execa(process.execPath, [bin, ...args], { reject: false, stripFinalNewline: false, ...options });
}

export function start(args, options = {}) {
  const child = spawn(process.execPath, [bin, ...args], options);
  const running = { child, output: "", ended: new Promise((done) => child.on("close", done)) };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (running.output += text));
  return running;
}

export function until(condition) {
  return vi.waitUntil(condition, { timeout: 120_000, interval: 25 });
}

export async function check(assignment, files, flags = [], options = {}) {
  const { stdout, stderr } = await gridgrade(["check", assignment, folder(files), "--json", ...flags], options);
  expect(stdout, stderr).not.toBe("");
  return JSON.parse(stdout).submissions[0];
}

export async function grade(assignment, submissions, flags = [], options = {}) {
  const out = options.out ?? folder();
  const path = typeof submissions === "string" ? submissions : folder(submissions);
  const run = await gridgrade(["grade", assignment, path, "--out", out, ...flags], options);
  expect([0, 3], run.stderr).toContain(run.exitCode);
  const results = JSON.parse(readFileSync(join(out, "results.json"), "utf8"));
  return { ...run, out, results, by: Object.fromEntries(results.submissions.map((each) => [each.id, each])) };
}

export const scoresOf = ({ results }) => Object.fromEntries(results.submissions.map(({ id, score }) => [id, score]));
export const lostItems = ({ items }) => items.filter(({ score, maxScore }) => score < maxScore).map(({ id }) => id);
export const verdictsOf = ({ checks }) => [...new Set(checks.map(({ verdict }) => verdict))];
export const fixture = (name) => readFileSync(join("test/fixtures", name), "utf8");

/** The text with one part replaced. It fails if the part is not there, so that no test grades an unchanged program. */
export function edited(text, part, replacement) {
  expect(text).toContain(part);
  return text.replaceAll(part, () => replacement);
}

/** An assignment without code, from `{ name: [input, expected] }`. */
export function assignmentOf(cases, yaml = "", more = {}) {
  const files = Object.entries(cases).flatMap(([name, [input, expected]]) => [
    [`cases/${name}/stdin.txt`, input],
    [`cases/${name}/stdout.txt`, expected],
  ]);
  return folder({ "assignment.yaml": `format: 1\nid: double\n${yaml}`, ...Object.fromEntries(files), ...more });
}

/** Read a number, print it doubled. */
export const doubling = (yaml = "", more = {}) =>
  assignmentOf({ two: ["2\n", "4\n"], five: ["5\n", "10\n"] }, yaml, more);
export const doubler = 'console.log(2 * Number(require("fs").readFileSync(0, "utf8")));\n';
export const alwaysFour = "console.log(4);\n";

/** The processes whose command line or working directory holds a text. */
export function processesWith(text) {
  return readdirSync("/proc").filter((pid) => {
    try {
      return (
        /^\d+$/.test(pid) &&
        (readFileSync(`/proc/${pid}/cmdline`, "utf8") + realpathSync(`/proc/${pid}/cwd`)).includes(text)
      );
    } catch {
      return false;
    }
  });
}
