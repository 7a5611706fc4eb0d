import { expect, test } from "vitest";
import { namedFiles } from "../../../src/authoring/import/named-files.js";
import { readTree } from "../../../src/files/read.js";
import { folder } from "../../support/files.js";

const tests = folder({
  "t.py": "from lib.show import show",
  "lib/show.py": "a = 1",
  "starter/node.py": "b = 1",
  "starter/m.o": "\x7fELF",
});

test("a provided folder stands for its sources, and keeps its name where the tests import through it", () => {
  const { provided, compiled } = namedFiles(tests, readTree(tests), ["starter", "lib"]);
  expect([Object.keys(provided), compiled.map(({ path }) => path)]).toEqual([["node.py", "lib/show.py"], ["m.o"]]);
});

test("the solution cannot be provided too", () => {
  expect(() => namedFiles(tests, {}, ["starter"], ["starter/node.py"])).toThrow("would give it to every student");
});
