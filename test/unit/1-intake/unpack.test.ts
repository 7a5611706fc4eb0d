import { expect, test } from "vitest";
import { openSingle } from "../../../src/1-intake/download.js";
import { intakeLimits } from "../../../src/1-intake/entry.js";
import { unpack } from "../../../src/1-intake/unpack.js";
import { parse } from "../../../src/2-parse/project.js";
import { zipOf } from "../../../src/files/zip.js";
import { folder } from "../../support/files.js";

test("past the size limit the largest file is left out, and the report says so", async () => {
  const entry = (path, size) => ({ path, size, read: async () => Buffer.from("print(1)") });
  const files = await unpack([entry("a-video.mp4", intakeLimits.dataBytes), entry("b.py", 8), entry("c/map.png", 8)]);
  const project = await parse(files, {});
  expect([[...project.files.keys()].sort(), project.notes]).toEqual([
    ["b.py", "c/map.png"],
    ["Left out, since the folder is past the size limit: a-video.mp4."],
  ]);
});

test("of a node_modules, in a folder or a zip, only the program's dependencies and theirs are taken", async () => {
  const files = {
    "a.js": "",
    "package.json": '{ "dependencies": { "@course/one": "1" }, "devDependencies": { "tool": "1" } }',
    "node_modules/@course/one/package.json": '{ "dependencies": { "two": "1" } }',
    "node_modules/two/lib/index.js": "",
    "node_modules/tool/index.js": "",
  };
  for (const path of [folder(files), folder({ "a.zip": await zipOf(files) })]) {
    expect((await unpack((await openSingle(path)).entries)).map((file) => file.path)).toEqual([
      "a.js",
      "node_modules/@course/one/package.json",
      "node_modules/two/lib/index.js",
      "package.json",
    ]);
  }
});
