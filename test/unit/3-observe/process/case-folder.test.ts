import { expect, test } from "vitest";
import { folderForCase } from "../../../../src/3-observe/process/case-folder.js";
import { projectOf } from "../../../support/projects.js";

test("a case's file replaces the student's sample wherever the program may look, but never the entry", async () => {
  const { files } = await projectOf({ "src/main.py": "print(1)", "Test.txt": "sample", "src/data/test.txt": "other" });
  const given = folderForCase(files, "src/main.py", { "test.txt": "case", "main.py": "print(2)" });
  const paths = ["src/test.txt", "Test.txt", "src/Test.txt", "src/data/test.txt", "src/main.py"];
  expect(paths.map((path) => String(given.get(path)))).toEqual(["case", "case", "case", "other", "print(1)"]);
});
