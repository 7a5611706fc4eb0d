import fc from "fast-check";
import { expect, test } from "vitest";
import { ownFilesOf } from "../../../src/4-explain/copy.js";
import { Draft } from "../../../src/4-explain/slips/draft.js";
import { candidatesOf } from "../../../src/4-explain/slips/logic/candidates.js";
import { inheritedLines } from "../../../src/4-explain/slips/starter.js";
import { proposalsFor } from "../../../src/4-explain/slips/syntax/proposals.js";
import { buildProblem } from "../../../src/languages/plain-words.js";
import { repaired } from "../../../src/model/project.js";
import { fixture } from "../../support/files.js";
import { projectOf } from "../../support/projects.js";

async function repairsOf(file, text, error, line) {
  const texts = [];
  for await (const { edits } of proposalsFor(await projectOf({ [file]: text }), { ...buildProblem(error), file, line }))
    texts.push(repaired(text, edits.flat()));
  return texts;
}

const c = (body) => ["a.c", `int main() {\n  int count = 0;\n  ${body}\n  return count;\n}\n`];
const java = (body) => ["A.java", `class A { static void f() {\n  int count = 0;\n  ${body}\n} }\n`];
const python = (body) => ["a.py", `count = 0\nif count:\n    ${body}\nprint(count)\n`];

test.each([
  [c, "count++", "count++;", "expected ';' before 'return'"],
  [c, "count = (count + 1;", "count = (count + 1);", "expected ')' before ';' token"],
  [c, 'puts("hi);', 'puts("hi");', 'missing terminating " character'],
  [c, "puts(“hi”);", 'puts("hi");', "stray '\\342' in program"],
  [c, "cuont++;", "count++;", "'cuont' undeclared"],
  [c, "whlie (count) { count--; }", "while (count) { count--; }", "expected ';' before '{' token"],
  [
    c,
    "for (count = 0, count < 3, count++) {}",
    "for (count = 0; count < 3; count++) {}",
    "expected ';' before ')' token",
  ],
  [c, "for (i = 0; i < 3; i++) {}", "for (int i = 0; i < 3; i++) {}", "'i' undeclared"],
  [c, "int a b;", "int a, b;", "expected '=', ',' or ';' before 'b'"],
  [java, 'count = "a".length;', 'count = "a".length();', "cannot find symbol: variable length"],
  [java, "int count = 1;", "count = 1;", "variable count is already defined in method f()"],
  [java, "if count > 1 { count--; }", "if ( count > 1) { count--; }", "'(' expected"],
  [python, "while count\n        pass", "while count:\n        pass", "SyntaxError: expected ':'"],
  [python, "if count = 1: pass", "if count == 1: pass", "SyntaxError: invalid syntax"],
  [python, "count = true", "count = True", "NameError: name 'true' is not defined"],
  [python, "print count", "print(count)", "SyntaxError: Missing parentheses in call to 'print'"],
])("typing slip %# is undone by one of the first few proposals", async (wrap, slip, right, error) => {
  const [file, text] = wrap(slip);
  expect((await repairsOf(file, text, error, 3)).slice(0, 6)).toContain(wrap(right)[1]);
});

test("a missing brace is first looked for where the indentation steps back", async () => {
  const text = (brace) => `int main() {\n  int n = 3;\n  while (n) {\n    n--;${brace}\n  n++;\n  return n;\n}\n`;
  expect((await repairsOf("a.c", text(""), "expected declaration or statement at end of input", 7))[0]).toBe(
    text(" }"),
  );
});

test("a draft gives the lines as they were handed in, and counts the same edit once", async () => {
  let draft = new Draft(await projectOf({ "a.py": "a = 1\nb = 1\nc = 3\n" }));
  const patch = async (from, to, finding = "one-slip") => {
    const [file] = ownFilesOf(draft.project);
    const start = file.text.indexOf(from);
    const edits = [[{ start, end: start + from.length, text: to }]];
    draft = await draft.with({ file, finding, kind: { title: finding, advice: "" }, edits });
  };
  await patch("", "import sys\n", "syntax-slip");
  await patch("1", "2");
  await patch("1", "2");
  expect([draft.count(), draft.hints.map(({ line }) => line), draft.lineAsHandedIn("a.py", 4)]).toEqual([
    2,
    [1, 1, 2],
    3,
  ]);
  expect(draft.slips[1].diff).toMatchObject([{ line: 1, before: "a = 1", after: "a = 2" }, { line: 2 }]);
});

test("a line is the starter's under other names and layout, and not once the student has changed it", async () => {
  const starter =
    "def fee(days):\n    if days < 3:\n        return 0\n    return days * 2\n\nprint(fee(int(input())))\n";
  const linesOf = async (text) => {
    const [file] = ownFilesOf(await projectOf({ "a.py": text }));
    return inheritedLines(file, { texts: [starter], isBroken: false, wrongOutputs: [] });
  };
  expect(await linesOf(starter.replaceAll("days", "d").replaceAll(" < ", "<"))).toContain(2);
  expect(await linesOf(starter.replace("<", ">"))).not.toContain(2);
});

test("no source, however mangled, makes a rule throw", async () => {
  const sources = {
    "a.c": fixture("exam.c"),
    "a.py": fixture("scan.py"),
    "a.js": fixture("exam.c"),
    "a.cpp": fixture("exam.c"),
  };
  const mangling = fc.tuple(
    fc.constantFrom(...Object.entries(sources)),
    fc.nat(1200),
    fc.nat(9),
    fc.string({ maxLength: 3 }),
  );
  await fc.assert(
    fc.asyncProperty(mangling, async ([[file, whole], at, cut, put]) => {
      const text = (whole.slice(0, at) + put + whole.slice(at + cut)).slice(0, 1300);
      const line = text.slice(0, at).split("\n").length;
      const repairs = await repairsOf(file, text, "'x' undeclared, name 'x' is not defined", line);
      const candidates = await candidatesOf(await projectOf({ [file]: text }), [2]);
      expect([...repairs, ...candidates.map(({ edits }) => repaired(text, edits.flat()))]).not.toContain(text);
    }),
    { seed: 1, numRuns: 12 },
  );
});
