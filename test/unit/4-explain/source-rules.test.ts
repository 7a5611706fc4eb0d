import { expect, test } from "vitest";
import { sourceFaultsOf } from "../../../src/4-explain/source-rules/index.js";
import { projectOf } from "../../support/projects.js";

async function faultIn(path, text, source) {
  const project = await projectOf({ [path]: text });
  return (await sourceFaultsOf({ rubric: [{ checks: [{ id: "it", source }] }] }, project)).get("it");
}

const java = `class Field {
    int count(int[] spots, int mode)
    {
        int total = spots.length
                + mode;
        switch (mode) {
        case 1:
            total++;
            break;
        default: {
            total--;
        }
        }
        for (int spot : spots)
            if (spot > 0)
                total += spot;
            else
                total = 0;
        return total;
    }
}`;

test.each([
  ["four spaces", java, true],
  ["tabs", java.replaceAll("    ", "\t"), true],
  ["three spaces", java.replaceAll("    ", "   "), true],
  ["one stray line", java.replace("    return", "return"), true],
  [
    "a whole block a level too deep",
    java.replace(/(?<=switch.*\n)[\s\S]*?(?= {8}for)/, (block) => block.replace(/^ /gm, "     ")),
    true,
  ],
  ["none", java.replaceAll("    ", ""), false],
  ["one level for all", java.replace(/^ +/gm, "    "), false],
])("indentation: %s", async (_, text, passes) => {
  expect((await faultIn("Field.java", text, { style: "indentation" })) === undefined).toBe(passes);
});

test.each([
  ["A.java", "class Field { static final int MAX_SIZE = 1; void showAll(int rowCount) {} }", undefined],
  ["A.java", "class Field { void show() { int row_count; } }", "row_count"],
  ["a.py", "SIZE = 1\ndef show_all(row_count): pass", undefined],
  ["a.py", "def showAll(): pass", "showAll"],
  ["a.c", "int row_count, colCount; int main() {}", undefined],
  ["a.cpp", "int main() { int *Row_Count; }", "Row_Count"],
  ["a.js", "const SIZE = 1; function show_all() {}", "show_all"],
])("naming in %s: %s", async (path, text, bad) => {
  expect((await faultIn(path, text, { style: "naming" }))?.message.match(/^Rename (\w+)/)[1]).toBe(bad);
});

test.each([
  ["a.py", "import os, copy as c", 1],
  ["a.py", "def f():\n    from copy import deepcopy", 2],
  ["a.py", "c = __import__('copy')", 1],
  ["a.py", "# import copy\n'''import copy'''\nimport copyreg\nx = [].copy()", undefined],
  ["A.java", "import java.util.stream.Collectors;\nclass A {}", 1],
  ["a.js", "// require('copy')\nconst c = require('copy');", 2],
])("banned imports in %s: %j", async (path, text, line) => {
  expect((await faultIn(path, text, { bannedImports: ["copy", "java.util.stream"] }))?.line).toBe(line);
});

test("a method that is only called, promised or mentioned is missing", async () => {
  const rule = { defines: ["gatheringMessage"] };
  expect(
    await faultIn("a.c", "char *gatheringMessage(int); // gatheringMessage() {}\nint main() {}", rule),
  ).toBeDefined();
  expect(await faultIn("a.c", 'const char *gathering_message(int n) { return ""; }', rule)).toBeUndefined();
});
