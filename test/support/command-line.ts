// Starts the built command. Only test/languages and test/journeys may use these.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { expect, vi } from "vitest";
import { folder } from "./files.js";
import { byId } from "./results.js";

export const bin = resolve("dist/gridgrade.js");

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
  return { ...run, out, results, by: byId(results) };
}
