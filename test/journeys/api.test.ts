import { readFileSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { zipOf } from "../../src/files/zip.js";
import { fixture, folder } from "../support/files.js";
import { lacks } from "../support/tools.js";
import { compileScripts } from "../support/typescript.js";

const examples = new Map(
  readFileSync("docs/api.md", "utf8")
    .split(/^### /m)
    .slice(1)
    .map((section) => [/^`(\w+)`/.exec(section)[1], /^```ts\n(.*?)^```/ms.exec(section)?.[1] ?? ""]),
);

test("the API reference has an example that uses each export", async () => {
  const types = [...readFileSync("src/index.ts", "utf8").matchAll(/export type \{(.+?)\}/gs)].flatMap(([, names]) =>
    names.match(/\w+/g),
  );
  expect([...examples.keys()].sort()).toEqual([...Object.keys(await import("../../dist/index.js")), ...types].sort());
  for (const [name, example] of examples) expect(example).toMatch(new RegExp(`import .*\\b${name}\\b`));
});

test.skipIf(lacks("python3"))("its examples type-check and run", async () => {
  const cwd = folder({
    ...Object.fromEntries([...examples.values()].map((example, at) => [`example${at}.mts`, example])),
    "submissions.zip": await zipOf({ "a.py": fixture("scan.py") }),
  });
  const names = [...examples.values()].map((_, at) => `example${at}`);
  await compileScripts(
    cwd,
    names.map((name) => `${name}.mts`),
  );
  const all = names.map((name) => `await import("./${name}.mjs");`).join("");
  expect((await execa(process.execPath, ["--input-type=module", "-e", all], { cwd })).stdout).toBe(
    "a 100\nNumber? 4\nO,X\n5",
  );
});
