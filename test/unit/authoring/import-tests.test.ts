import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { loadAssignment } from "../../../src/assignment/load.js";
import { plainCommand } from "../../../src/authoring/import/command-line.js";
import { importTests } from "../../../src/authoring/import/import-tests.js";
import { encodings } from "../../support/encodings.js";
import { folder } from "../../support/files.js";

const bytesOf = (files = {}) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));

/** What is imported must also load. */
async function imported(files, { provided, solution } = {}) {
  const result = await importTests(bytesOf(files), "tests", {
    provided: bytesOf(provided),
    solution: bytesOf(solution),
  });
  const yaml = result.files["assignment.yaml"];
  const left = Object.fromEntries(result.notImported.map(({ path, reason }) => [path, reason]));
  return { ...result, yaml, left, settings: parse(yaml), loaded: await loadAssignment(folder(result.files)) };
}

test.each([
  ["./wc -l 'a b.txt'", { target: "./wc", args: ["-l", "a b.txt"] }],
  ["python3 -u main.py x < in.txt", { target: "main.py", args: ["x"], inputFile: "in.txt" }],
  ["javac *.java && java -cp . Main 1", { target: "Main", args: ["1"] }],
  ...[
    "cat a | ./wc",
    "./wc > out; cat out",
    "./wc $HOME",
    "./wc *.txt",
    "./wc `ls`",
    "ls -l",
    "bash t.sh",
    "rm x && ./wc",
    "./wc a #b c",
    "gcc -DN=5 a.c && ./a.out",
  ].map((line) => [line, undefined]),
])("the command line %s", (line, command) => {
  expect(plainCommand(line)).toEqual(command);
});

describe("the comparison follows the expected output, and says why", () => {
  test.each([
    ["3\n", "  *\n ***\n*****\n", "lines", "picture"],
    ["3\n", "    1\n  1 2 1\n1 2 3 2 1\n", "lines", "picture"],
    ["2\n", "#\n##\n", "lines", "picture"],
    ["2\n", "* -\n- *\n", "lines", "picture"],
    ["Ada\n7\n", "Name? Ada\nAge: 7\nHello\n", "transcript", "transcript"],
    ["7\n", "Enter a number: Twice that is 14\n", "default", "prompts"],
    ["3\n", "0.3333333333\n", expect.objectContaining({ absoluteTolerance: 0.000001 }), "decimals"],
    ["3\n", "Total: 0.33\n  apples 1\n-----\n", "default", "plain text"],
    ["7\n", "Largest: 7\n", "default", "plain text"],
  ])("%j gives %j", async (input, output, compare, why) => {
    const { settings, yaml } = await imported({ "1.in": input, "1.out": output });
    expect(settings.compare).toEqual(compare);
    expect(yaml).toMatch(new RegExp(`^# .*${why}`, "m"));
  });
});

test("one picture among plain tests is compared as one", async () => {
  const plain = Object.fromEntries(
    [..."abcd"].flatMap((id) => [
      [`${id}.in`, ""],
      [`${id}.out`, "fine\n"],
    ]),
  );
  const { settings } = await imported({ ...plain, "tree.in": "", "tree.out": "  9\n5\n  1\n" });
  expect([settings.compare, settings.cases]).toEqual(["default", { tree: { compare: "lines" } }]);
});

test("drivers, programs and provided code are placed, and the solution reaches no case", async () => {
  const { settings, files, left } = await imported(
    {
      "test-bag-01.py": '"""Tests bag.py on words.txt """\nimport bag',
      "test-bag-01.out": "1\n",
      "test-word-count-01.stdin": "a\n",
      "test-word-count-01.out": "1\n",
      "bag.py": "SOLVED = 1",
      "node.py": "class Node: pass",
      "words.txt": "a\n",
      bag: "\x7fELF compiled",
      "a.out": "\x7fELF compiled",
    },
    { provided: { "node.py": "class Node: pass" } },
  );
  expect(settings.cases).toEqual({
    "test-bag-01": { driver: "test-bag-01.py" },
    "test-word-count-01": { program: "word-count" },
  });
  expect(Object.keys(files)).toEqual(expect.arrayContaining(["provided/node.py", "cases/test-bag-01/words.txt"]));
  expect(settings.limits).toEqual({ cpuSeconds: 5 });
  expect(Object.values(files).join()).not.toMatch(/SOLVED|ELF/);
  expect(left).toEqual({
    bag: expect.stringContaining("compiled"),
    "a.out": expect.stringContaining("compiled"),
    "bag.py": expect.stringContaining("--solution"),
  });
});

test("a solution that is the test folder itself keeps only its own sources", async () => {
  const tests = { "test_bag.py": "import bag", "test_bag.out": "", "bag.py": "x = 1" };
  const { files, left } = await imported(tests, { solution: tests });
  expect([Object.keys(files).filter((path) => path.startsWith("solution/")), left]).toEqual([["solution/bag.py"], {}]);
});

test("command lines bring their status, standard error and files, and the rest is listed", async () => {
  const { loaded, left } = await imported({
    ...{
      "1.run": "./copy tests/1.in out.txt\n",
      "1.in": "a\n",
      "1.out": "",
      "1.rc": "3\n",
      "1.err": "oh\n",
      "1.writes/out.txt": "a\n",
    },
    ...{ "2.run": "./copy a | sort\n", "2.out": "", "2.rc": "0\n" },
  });
  expect(loaded.fixedCases).toMatchObject([
    {
      id: "1",
      input: [],
      args: ["tests/1.in", "out.txt"],
      exitStatus: 3,
      stderr: "oh\n",
      writes: { "out.txt": Buffer.from("a\n") },
    },
  ]);
  expect(loaded.fixedCases[0].files).toEqual({ "tests/1.in": "a\n" });
  expect([loaded.assignment.programName, Object.keys(left)]).toEqual(["copy", ["2.run"]]);
});

test("Classroom's points are kept in proportion, and a step that runs a tool is listed", async () => {
  const tests = [
    { name: "Says hi/bye", run: "python3 hi.py", input: "a", output: "hi", comparison: "included", points: 1 },
    { name: "Two", run: "python3 hi.py", output: "two", points: 3, setup: "pip install rich" },
    { name: "Lint", run: "flake8 . | wc -l", points: 9 },
    { name: "Doctest", run: "python3 -m doctest hi.py", points: 9 },
  ];
  const { loaded, left, notes } = await imported({ ".github/classroom/autograding.json": JSON.stringify({ tests }) });
  expect(loaded.rubric.rubric.map(({ points, checks }) => [points, checks[0].id])).toEqual([
    [25, "Says hi-bye"],
    [75, "Two"],
  ]);
  expect(Object.keys(left)).toEqual(['"Lint", worth 9', '"Doctest", worth 9']);
  expect(notes.join()).toContain("not run: pip install");
});

test.each([
  ["input1.txt output1.txt", "1"],
  ["input/input00.txt output/output00.txt", "00"],
  ["in/a.in out/a.out", "a"],
  ["t1/stdin.txt t1/stdout.txt", "t1"],
  ["7.in 7.expected", "7"],
  ["t1.txt t1_expected.txt", "t1"],
  ["01 01.a", "01"],
  ["private/12.in private/12.out", "12"],
  ["cases/big_input.txt cases/big_expected_output.txt", "big"],
  ["secret/Test2Input.txt secret/Test2Answer.txt", "Test2"],
])("%s are a pair", async (paths, id) => {
  const [input, output] = paths.split(" ");
  const { loaded, left } = await imported({ [input]: "3\n", [output]: "6\n" });
  expect([loaded.fixedCases, left]).toMatchObject([
    [{ id, input: ["3"], expected: "6\n", hidden: /secret|private/.test(paths) }],
    {},
  ]);
});

test("files that could be paired in two ways are named", async () => {
  const files = { "input1.txt": "3", "output1.txt": "6", "expected1.txt": "7" };
  await expect(imported(files)).rejects.toThrow("input1.txt, output1.txt, expected1.txt");
  await expect(imported({ "1.in": "3", "1.out": "6", "1.expected": "7" })).rejects.toThrow("1.out, 1.in, 1.expected");
});

test("a file's name is typed in place of a .in file, and a .stdin file beside it is typed as it is", async () => {
  const tests = bytesOf({ "a.in": "one", "a.out": "1", "b.stdin": "two", "b.out": "2" });
  const { files } = await importTests(tests, "t", { inputAs: "file-name" });
  expect([files["cases/a/stdin.txt"], files["cases/b/stdin.txt"]].map(String)).toEqual(["a.in\n", "two"]);
});

test("the files that drivers need are named, and one that reads nothing has no prompts", async () => {
  const { notes } = await imported({ "test-1.py": "import os, calc, staff", "test-1.out": "Give me half? 2\n" });
  expect(notes.join()).toContain("hand in calc.py, staff.py");
  expect(notes.join()).not.toContain("prompts");
});

test("a Kattis package's constants are filled in, and its programs must end with 0", async () => {
  const { files, loaded } = await imported({
    "problem.yaml": "constants: { most: 7, error: { value: 0.5 } }",
    "include/python3/limit.py": "MOST = {{most}}\nother = {{ 1 }}",
    "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, '{{error}}']",
    "data/secret/1.in": "{{most}}",
    "data/secret/1.ans": "1",
  });
  expect(String(files["provided/limit.py"])).toBe("MOST = 7\nother = {{ 1 }}");
  expect(loaded.fixedCases).toMatchObject([
    { input: ["{{most}}"], exitStatus: 0, comparison: { absoluteTolerance: 0.5 } },
  ]);
});

test("of a Kattis package, everything is kept or listed", async () => {
  const { settings, files, left, notes } = await imported({
    "problem.yaml": "name: Pairs\nvalidation: custom\nvalidator_flags: strict\n",
    "data/secret/big/1.in": "1\n",
    "data/secret/big/1.ans": "1\n",
    "data/secret/big/testdata.yaml": "accept_score: 30\n",
    "include/c/lib.h": "int one(void);",
    "output_validators/v/v.cpp": "int main() {}",
    "input_validators/i.py": "",
  });
  expect(settings).toMatchObject({
    limits: { memoryMb: 2048, outputMb: 8 },
    compare: { mode: "checker", args: ["strict"] },
    hidden: ["1"],
  });
  expect(Object.keys(files)).toEqual(expect.arrayContaining(["provided/lib.h", "checker/v.cpp"]));
  expect([Object.keys(left), notes.join()]).toEqual([
    ["data/secret/big/testdata.yaml", "input_validators/"],
    expect.stringContaining("no time limit"),
  ]);
});

test("a Kattis package keeps limits that are quoted, or that PowerShell wrote", async () => {
  const { settings } = await imported({
    "problem.yaml": 'limits: { memory: "1024" }',
    ".timelimit": encodings["UTF-16"]("3.5\n"),
    "data/sample/1.in": "1\n",
    "data/sample/1.ans": "1\n",
  });
  expect(settings.limits).toEqual({ cpuSeconds: 3.5, memoryMb: 1024, outputMb: 8 });
});

test("a helper of the tests is provided, and data is found however a driver builds its path", async () => {
  const { files, left, notes } = await imported({
    "t/test1.c": '#include "testutil.h"\nint main() { load("data", "a.txt"); }',
    "t/test1.out": "",
    "t/test2_hidden.c": 'int main() { load("b.txt"); }',
    "t/test2_hidden.out": "",
    "t/testutil.h": "void show();",
    "t/util.h": "void solved();",
    "t/data/a.txt": "a",
    "t/b.txt": "b",
  });
  const shared = Object.keys(files).filter((path) => /^(files|provided)\//.test(path));
  expect(shared.sort()).toEqual(["files/data/a.txt", "files/t/data/a.txt", "provided/testutil.h"]);
  expect([Object.keys(left), notes.join()]).toEqual([
    ["t/util.h"],
    expect.stringContaining("testutil.h looks like a helper"),
  ]);
});
