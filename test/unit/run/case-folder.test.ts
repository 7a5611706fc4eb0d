import { expect, test } from "vitest";
import { folderForCase } from "../../../src/run/case-folder.js";
import { projectOf } from "../../support/projects.js";

test("a case's file replaces the student's sample wherever the program may look, but never the entry", async () => {
  const { files } = await projectOf({ "src/main.py": "print(1)", "Test.txt": "sample", "src/data/test.txt": "other" });
  const given = folderForCase(files, "src/main.py", { "test.txt": "case", "main.py": "print(2)" });
  const paths = ["src/test.txt", "Test.txt", "src/Test.txt", "src/data/test.txt", "src/main.py"];
  expect(paths.map((path) => String(given.get(path)))).toEqual(["case", "case", "case", "other", "print(1)"]);
});

test("an output that the student left behind is gone in any letter case, or Windows would take it for the run's", async () => {
  const { files } = await projectOf({ "main.py": "print(1)", "OUT.txt": "right" });
  expect([...folderForCase(files, "main.py", {}, ["out.txt"]).keys()]).toEqual(["main.py"]);
});
