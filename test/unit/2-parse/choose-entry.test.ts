import { expect, test } from "vitest";
import { entryRules } from "../../../src/2-parse/choose-entry.js";
import { projectOf } from "../../support/projects.js";

const reads = (mark) => `print(input(), ${mark})\n`;
const inJs = 'console.log(require("fs").readFileSync(0, "utf8"));';
const commands = [{ name: "perl", files: ["*.pl"], run: ["perl", "{main}"] }];

/** For each rule, a folder in which it decides. The file that should win is always z-something, so never by order. */
const table = {
  "it can start": [{ "a.py": "def f():\n    print(input())\n", "z.py": "print(1)\n" }, "z.py"],
  "it is not empty": [{ "a.py": "\n", "z.py": "x = 1\n" }, "z.py"],
  "it is in an accepted language": [{ "a.js": inJs, "z.py": reads(1) }, "z.py", { languages: ["python"] }],
  "it is not what a TypeScript compiler left behind": [{ "z.js": inJs, "z.ts": `${inJs}\n` }, "z.ts"],
  "it uses no test framework": [{ "a.py": `import unittest\n${reads(1)}`, "z.py": reads(2) }, "z.py"],
  "it is not a part of another": [{ "a.py": reads(1), "z.py": "import a\nstatus = a.run()" }, "z.py"],
  "it reads input": [{ "a.py": "print('input()')  # input()\n", "z.py": reads(1) }, "z.py"],
  "it is not named as a test or a tool": [{ "GridTest.py": reads(1), "zcheckers.py": reads(2) }, "zcheckers.py"],
  "it is not in a side folder": [{ "old/a.py": reads(1), "z.py": reads(2) }, "z.py"],
  "it does something": [{ "a.py": "line = input()", "z.py": reads(1) }, "z.py"],
  "it has the handout's name": [
    { "a.py": reads(1), "Z_Scan (2).py": reads(2) },
    "Z_Scan (2).py",
    { programName: "zscan" },
  ],
  "it is in the handout's language": [{ "a.js": inJs, "z.py": reads(1) }, "z.py", { language: "python" }],
  "it is called main": [{ "a.pl": "1", "z/Main.pl": "2" }, "z/Main.pl", { commands }],
  "no other file quotes its name": [{ "a.pl": "1", "z.pl": "require './a.pl';" }, "z.pl", { commands }],
  "it is not a provided helper": [
    { "z.pl": "1" },
    "z.pl",
    { commands, provided: [{ path: "a.pl", bytes: Buffer.from("2"), commands: commands[0] }] },
  ],
  "a build file names it": [{ "a.py": reads(1), "z.py": reads(2), "run.sh": "python3 ./z.py\n" }, "z.py"],
  "it is not named as a draft": [{ "a_old.py": reads(1), "z.py": reads(2) }, "z.py"],
  "it is the first of identical copies": [{ "z.py": reads(1), "z2.py": reads(1) }, "z.py"],
};

test("every rule has a row", () => {
  expect(Object.keys(table)).toEqual(Object.keys(entryRules));
});

test.each(Object.entries(table))("%s", async (_, [files, entry, expected]) => {
  expect((await projectOf(files, expected)).entry.handedInAs).toBe(entry);
});

test.each([
  ["a tester that is the program", { "a.py": "print('demo')", "z_tester.py": `import a\n${reads(1)}` }, "z_tester.py"],
  ["a test that only tries the program", { "a_test.py": "import z\nprint(1)", "z.py": reads(1) }, "z.py"],
  ["main without its int", { "a.c": "int helper() { return 1; }", "z.c": "main() { helper(); }" }, "z.c"],
  [
    "a method named main",
    { "a.cpp": "int App::main() { return 0; }", "z.cpp": "int main() { App::main(); }" },
    "z.cpp",
  ],
  ["a script without an extension", { "a.js": "exports.a = 1;", z: `#!/usr/bin/env node\n${inJs}` }, "z"],
])("%s", async (_, files, entry) => {
  expect((await projectOf(files)).entry.handedInAs).toBe(entry);
});
