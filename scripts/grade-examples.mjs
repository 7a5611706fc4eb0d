// `npm start`: grades the example classes into reports/.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { parse } from "node:path";

const gridgrade = (args, stdio) => spawnSync(process.execPath, ["dist/gridgrade.js", ...args], { stdio }).status;
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs;
const hasSandbox = gridgrade(["doctor", "--sandbox"], "ignore") === 0;

/** Our examples need no sandbox. A program that somebody has put among them does. */
function holdsOnlyExamples(folder) {
  const names = readdirSync(folder).filter((name) => !/^\.|\.(json|md)$/.test(name));
  const labels = changedAt(`${folder}/expected.json`) ? readJson(`${folder}/expected.json`).submissions : {};
  return names.every((name) => Object.hasOwn(labels, parse(name).name));
}

for (const { name } of readdirSync("submissions", { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
  const [folder, results] = [`submissions/${name}`, `reports/${name}/results.json`];
  const args = ["grade", name, folder, ...(!hasSandbox && holdsOnlyExamples(folder) ? ["--sandbox", "none"] : [])];
  console.log(`\n$ gridgrade ${args.join(" ")}\n`);
  const before = changedAt(results);
  const status = gridgrade(args, "inherit");
  if (status === 0) continue;
  const { submissions } = status === 3 && changedAt(results) !== before ? readJson(results) : { submissions: [] };
  const faults = submissions.filter(({ graderFault }) => graderFault);
  for (const { id, reason } of faults) console.log(`Skipped ${id}: ${reason}`);
  const lacksOnlyCompilers = faults.length > 0 && faults.every(({ reason }) => reason.includes("Install "));
  if (!lacksOnlyCompilers || process.env.CI === "true") process.exitCode = 1;
}
