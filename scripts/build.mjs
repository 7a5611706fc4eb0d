// Builds dist/: one bundle with its libraries, since loading them file by file would take longer than a `check`.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { cp, rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { globbySync } from "globby";
import { licencesOf } from "./licences.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
await rm("dist", { recursive: true, force: true });

const references = readdirSync("reference").map((id) => [`reference/${id}`, `reference/${id}/assignment.ts`]);
const { metafile } = await build({
  entryPoints: {
    gridgrade: "src/cli/gridgrade.ts",
    index: "src/index.ts",
    "queue/grading-main": "src/pipeline/queue/grading-main.ts",
    "review/report-thread": "src/review/state/report-thread.ts",
    ...Object.fromEntries(references),
  },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  metafile: true,
  external: ["jiti", "web-tree-sitter", "bullmq", "ioredis"],
  // Libraries written as CommonJS call require for Node's own modules.
  banner: {
    js: 'import { createRequire as __require_from } from "node:module"; const require = __require_from(import.meta.url);',
  },
});
chmodSync("dist/gridgrade.js", 0o755);

const app = await build({
  entryPoints: { app: "src/review/app/main.tsx" },
  outdir: "dist/review",
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  metafile: true,
});

const { dependencies, devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const grammars = Object.keys(devDependencies).flatMap((name) => /^tree-sitter-(.+)/.exec(name)?.[1] ?? []);
for (const name of grammars)
  await cp(`node_modules/tree-sitter-${name}/tree-sitter-${name}.wasm`, `dist/grammars/${name}.wasm`);
// What runs outside the bundle: each language's launcher and stand-ins, and the sandbox's scripts.
const runtimeFiles = globbySync("src/**/runtime/**");
for (const path of runtimeFiles) await cp(path, path.replace(/^.*\/([^/]+)\/runtime\//, "dist/runtime/$1/"));

const bundled = Object.keys({ ...metafile.inputs, ...app.metafile.inputs }).flatMap(
  (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
);
const shipped = [...Object.keys(dependencies), ...grammars.map((name) => `tree-sitter-${name}`)];
writeFileSync(
  "dist/THIRD-PARTY-LICENSES.txt",
  licencesOf([...new Set([...bundled, ...shipped.map((name) => `node_modules/${name}`)])]),
);

// The id is made from the sources, so that the same commit gives the same one on every machine.
const hash = createHash("sha256");
for (const path of [
  ...Object.keys(metafile.inputs).filter((input) => /^(src|reference)\//.test(input)),
  ...runtimeFiles,
].sort()) {
  hash.update(readFileSync(path, "utf8").replaceAll("\r\n", "\n"));
}
writeFileSync("dist/build-id", hash.digest("hex").slice(0, 12));

execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], { stdio: "inherit" });
