import { join } from "node:path";
import { expect, test } from "vitest";
import { openDownload } from "../../../src/1-intake/download.js";
import { unpack } from "../../../src/1-intake/unpack.js";
import { zipOf } from "../../../src/files/zip.js";
import { folder } from "../../support/files.js";

async function contentsOf(path) {
  const { deliveries, close } = await openDownload(path);
  const contents = {};
  for (const { id, entries } of deliveries)
    for (const file of await unpack(entries)) contents[`${id}/${file.path}`] = file.bytes.toString();
  close();
  return contents;
}

test.skipIf(process.platform === "win32")("a name with a line break is read like any other", async () => {
  const files = { "one\ntwo/a.py": "1", "three\r/in\nner/b\n.py": "2", "four\u2028/c.py": "3", "[five]*/d.py": "4" };
  expect(await contentsOf(folder(files))).toEqual(files);
  expect(await contentsOf(join(folder({ "class.zip": await zipOf(files) }), "class.zip"))).toEqual(files);
});

test.each([
  ["one byte", "\n"],
  ["more padding than a comment could be", "\0".repeat(70_000)],
  ["what starts like a zip's end", `PK\x05\x06${"x".repeat(30)}`],
])("a class's zip and a student's are read with %s after their ends", async (_, stray) => {
  const padded = async (files) => Buffer.concat([await zipOf(files), Buffer.from(stray)]);
  const zip = await padded({ "one/a.py": "1", "two.zip": await padded({ "b.py": "2" }) });
  expect(await contentsOf(join(folder({ "class.zip": zip }), "class.zip"))).toEqual({
    "one/a.py": "1",
    "two/b.py": "2",
  });
});

test("a zip that has lost its end is still refused", async () => {
  const zip = (await zipOf({ "one/a.py": "1" })).subarray(0, -5);
  await expect(openDownload(join(folder({ "class.zip": zip }), "class.zip"))).rejects.toThrow("damaged");
});
