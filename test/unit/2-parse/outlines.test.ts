import { expect, test } from "vitest";
import { projectOf } from "../../support/projects.js";

const java = (body, members = "") => `class A { ${members} public static void main(String[] a) { ${body} } }`;

test.each([
  ["a.py", "bypasses-launcher", "print(open(0).read())", '"""open(0)"""\nprint(input())'],
  ["A.java", "needs-fresh-process", java("new Thread().start();"), java('/* Timer */ Thread.sleep(1); f("Runtime");')],
  ["A.java", "bypasses-launcher", java("System.in.available();"), java("new A().available();", "void available() {}")],
  ["a.py", "notices-time", "from time import time as now", "import time\ntime.sleep(1)\nprint('time.time()')"],
  ["a.c", "notices-time", 'int main() { system("./b &"); }', 'int main() { system("cls && color 2"); sleep(1); }'],
  ["a.js", "needs-fresh-process", 'process.on("exit", f);', 'if (line === "exit") process.exit();'],
  ["a.js", "es-module", 'import fs from "fs";', "function importData() {}\nimportData();\n`\nimport x`;"],
])(
  "%s: %s follows from the code, and never from a comment, a string or a like name",
  async (path, trait, has, lacks) => {
    const traitsOf = async (text) => (await projectOf({ [path]: text })).entry.outline.traits;
    expect([(await traitsOf(has)).has(trait), (await traitsOf(lacks)).has(trait)]).toEqual([true, false]);
  },
);

test("every file is in the working copy, and only those that the program uses count as its source", async () => {
  const project = await projectOf({
    "hw/main.py": "from a.utils import (\n    f,\n)\nimport b.utils\nf()",
    "hw/a/utils.py": "def f(): pass",
    "hw/b/utils.py": "x = 1",
    "hw/unused.py": "y = 1",
    "hw/data/map.bin": "\0",
    "levels/one.txt": "1",
  });
  expect(project.sources.map(({ path }) => path)).toEqual(["hw/main.py", "hw/a/utils.py", "hw/b/utils.py"]);
  expect([...project.files.keys()]).toEqual(
    expect.arrayContaining(["hw/unused.py", "hw/data/map.bin", "levels/one.txt", "hw/levels/one.txt"]),
  );
});

test("a repair changes the working copy, is noted, and leaves the source that reports show alone", async () => {
  const text = '// é 😀\n#include "LIB\\Twice.h"\nvoid main() { return; }\n';
  const project = await projectOf({ "a.cpp": text, "lib/twice.h": "" });
  expect(String(project.files.get("a.cpp"))).toBe('// é 😀\n#include "./lib/twice.h"\nint main() { return 0; }\n');
  expect([project.entry.text, project.notes.length]).toEqual([text, 2]);
});
