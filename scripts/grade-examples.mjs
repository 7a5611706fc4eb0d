// `npm start`: grades the example classes into reports/.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

for (const assignment of readdirSync("submissions", { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
  const { name } = assignment;
  console.log(`\n$ gridgrade grade ${name} submissions/${name}\n`);
  const { status } = spawnSync(process.execPath, ["dist/gridgrade.js", "grade", name, `submissions/${name}`], {
    stdio: "inherit",
  });
  if (status === 0) continue;
  const { submissions } =
    status === 3 ? JSON.parse(readFileSync(`reports/${name}/results.json`, "utf8")) : { submissions: [] };
  const faults = submissions.filter(({ graderFault }) => graderFault);
  for (const { id, reason } of faults) console.log(`Skipped ${id}: ${reason}`);
  const lacksOnlyCompilers = faults.length > 0 && faults.every(({ reason }) => reason.includes("Install "));
  if (!lacksOnlyCompilers || process.env.CI === "true") process.exitCode = 1;
}
