import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { alwaysFour, doubler } from "../../support/assignments.js";
import { projectOf } from "../../support/projects.js";

test.each([
  ["two real candidates", { "a.js": doubler, "b.js": doubler + alwaysFour }, "a.js, b.js"],
  ["no candidate", { "none.pdf": "%PDF" }, "none.pdf"],
])("a submission with %s is refused, and its files are named", async (_, files, names) => {
  await expect(projectOf(files)).rejects.toThrow(names);
});

test("a source in Windows-1252 is converted, with a note", async () => {
  const { entry, notes } = await projectOf({ "a.py": iconv.encode("print('it’s')\n", "windows-1252") });
  expect([entry.text, notes]).toEqual([
    "print('it’s')\n",
    ["a.py was saved as Windows-1252, and was converted to UTF-8."],
  ]);
});
