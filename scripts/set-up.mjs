// Installs if need be, and builds, so that `npm start` and `npm test` work in a fresh clone.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
if (!Object.keys(devDependencies).every((name) => existsSync(`node_modules/${name}`)))
  execSync("npm ci --ignore-scripts --include=dev", { stdio: "inherit" });
await import("./build.mjs");
