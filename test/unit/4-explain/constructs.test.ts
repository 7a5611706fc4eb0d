import { expect, test } from "vitest";
import { parse } from "../../../src/2-parse/project.js";
import { findConstructFault } from "../../../src/4-explain/source-rules/constructs.js";

async function faultIn(path, text, construct, isRequired) {
  return findConstructFault(await parse([{ path, bytes: Buffer.from(text) }], {}), construct, isRequired);
}
/** Whether it is both found where it is required, and objected to where it is forbidden. */
async function seen(path, text, construct) {
  const [asRequired, asForbidden] = await Promise.all(
    [true, false].map((each) => faultIn(path, text, construct, each)),
  );
  return [asRequired === undefined, asForbidden !== undefined];
}

const [recursion, loops] = [{ uses: "recursion" }, { uses: "loops" }];

test.each([
  ["a.py", "def f(n):\n  return n and f(n - 1)", "def f(n):\n  return sum([k for k in n])"],
  [
    "A.java",
    "class A { int f(int n) { return this.f(n - 1); } }",
    "class A { void f(int[] n) { for (int k : n) {} } }",
  ],
  ["a.c", "int *f(int n) { return f(n - 1); }", "int f(int n) { do { n--; } while (n); }"],
  ["a.cpp", "int T::f(int n) { return f(n - 1); }", "int f(V n) { for (auto k : n) {} }"],
  ["a.js", "const f = (n) => n && f(n - 1);", "function f(n) { for (const k of n) {} }"],
  ["a.ts", "class A { f(n: number): number { return this.f(n); } }", "export function f(n: number) { while (n) n--; }"],
])("%s: recursion, loops and a function are told apart", async (path, recursive, looping) => {
  expect(await seen(path, recursive, recursion)).toEqual([true, true]);
  expect(await seen(path, recursive, loops)).toEqual([false, false]);
  expect(await seen(path, looping, recursion)).toEqual([false, false]);
  expect(await seen(path, looping, loops)).toEqual([true, true]);
  expect(await seen(path, recursive, { function: "f" })).toEqual([true, true]);
  expect(await seen(path, recursive, { function: "g" })).toEqual([false, false]);
});

test("comments and strings hold no construct", async () => {
  const text = '# for x in f(): sorted(x)\nprint("while sorted(x)")';
  expect([await seen("a.py", text, loops), await seen("a.py", text, { call: "sorted" })].flat()).not.toContain(true);
});

test("two functions that call each other are recursive", async () => {
  expect(await seen("a.py", "def a(): b()\ndef b(): a()", recursion)).toEqual([true, true]);
});

test.each([
  ["a.js", "const f = function go(n) { return go(n - 1); };"],
  ["a.cpp", "int main() { std::function<int(int)> f = [&](int n) { return f(n - 1); }; }"],
  ["a.py", "def f(n): return sum(map(f, n))"],
])("%s: less usual recursion meets a requirement", async (path, text) => {
  expect(await faultIn(path, text, recursion, true)).toBeUndefined();
});

test("what the tree leaves in doubt counts for the student", async () => {
  expect(await seen("a.py", "class T:\n  def size(self): return self.left.size()", recursion)).toEqual([true, false]);
  const overloaded = "class A { int f(int n) { return f(n, 0); } int f(int n, int k) { return k; } }";
  expect(await seen("A.java", overloaded, recursion)).toEqual([false, false]);
  expect(await seen("a.py", "class T:\n  def max(self): return max(self.all)", recursion)).toEqual([false, false]);
});

test("a call is found under any prefix, unless the function is the student's own", async () => {
  expect(await faultIn("a.py", "x = []\nx.sort()", { call: "sort" }, false)).toMatchObject({ file: "a.py", line: 2 });
  expect(await seen("a.cpp", "int main() { std::sort(a, b); }", { call: "sort" })).toEqual([true, true]);
  expect(await seen("A.java", "class A { void f() { Arrays.sort(a); } }", { call: "Arrays.sort" })).toEqual([
    true,
    true,
  ]);
  expect(await faultIn("a.py", "def sort(x): pass\nsort([])", { call: "sort" }, false)).toBeUndefined();
  expect(await faultIn("a.py", "resort([])", { call: "sort" }, false)).toBeUndefined();
});

test("within takes in a function's helpers, and nothing else", async () => {
  const text = "def helper():\n  while 1: pass\ndef f(): helper()\ndef g(): pass\nfor _ in 'ab': g()";
  expect(await faultIn("a.py", text, { ...loops, within: "f" }, false)).toMatchObject({ line: 2 });
  expect(await faultIn("a.py", text, { ...loops, within: "g" }, false)).toBeUndefined();
  expect(await faultIn("a.py", text, { ...loops, within: "h" }, false)).toEqual({ message: "No function is named h." });
});
