import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { globbySync } from "globby";
import { expect, test } from "vitest";

/** As in docs/architecture.md. A folder may import only from itself and from those before it. */
const layers = [
  ...[
    "model",
    "files",
    "compare",
    "calls",
    "derive",
    "readers",
    "dialog",
    "sandbox",
    "languages",
    "run",
    "similarity",
    "assignment",
  ],
  ...["1-intake", "2-parse", "3-observe", "4-explain", "5-score", "6-class", "7-publish"],
  ...["pipeline", "review", "course", "canvas", "authoring", "pack", "cli", "index.ts"],
];
const layerOf = (path) => layers.indexOf(path.split("/")[1]);

test("imports point one way", () => {
  const files = globbySync("src/**/*.{ts,tsx}");
  const imports = files.flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(/(?:from |import\()"(\.[^"]+\.js)"/g)].map(([, path]) => ({
      file,
      target: posix.join(posix.dirname(file), path),
    })),
  );
  expect(imports.length).toBeGreaterThan(files.length);
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
  expect(imports.filter(({ file, target }) => layerOf(target) > layerOf(file))).toEqual([]);
});
