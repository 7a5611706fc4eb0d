import { expect, test } from "vitest";
import { noveltiesIn as java } from "../../../src/languages/java/novelties.js";
import { rejectIfNodeTooOld } from "../../../src/languages/javascript/novelties.js";
import { rejectIfTooOld } from "../../../src/languages/novelties.js";
import { noveltiesIn as python } from "../../../src/languages/python/novelties.js";

/** The version that a failed program is said to need, if any. */
function needed(version, text, error = version.startsWith("Java") ? "" : "SyntaxError: invalid syntax", more = {}) {
  const [grammar, noveltiesIn] = version.startsWith("Java") ? ["java", java] : ["python", python];
  const toolchain = { program: "", version, paths: [] };
  const failure = { toolchain, error, grammar, sources: [{ path: "a", text }], line: 1, ...more };
  return rejectIfTooOld(noveltiesIn(failure), failure).catch(versionIn);
}
const versionIn = ({ message }) => /Install \S+ (\S+)/.exec(message)[1];
const inMain = (code) => `class A { public static void main(String[] a) { ${code} } }`;

test.each([
  ["Java 11.0.1-internal", inMain("switch (1) { default -> {} }"), "14"],
  ["Java 14", inMain("switch (1) { default -> {} }"), undefined],
  ["Java 11.0.1", inMain("switch (1) { case 1: break; } boolean b = a instanceof Object;"), undefined],
  ["Java 11.0.1", inMain("switch (1) { default -> {} } int n = 1"), undefined],
  ["Java 11.0.1", inMain("record P() {} switch (a) { case Object o -> {} }"), "21"],
  ["Java 21.0.2", "void main(String[] a) {}", "25"],
  ["Java 21.0.2", "class A { static void main() {} }", "25"],
  ["Java 21.0.2", "class A {} public static void main(String[] a) {}", undefined],
  ["Python 3.9.2", "match 1:\n  case 1: pass", "3.10"],
  ["Python 3.10.0", "match 1:\n  case 1: pass", undefined],
  ["Python 3.11.7", 'f"{d["a"]}"', "3.12"],
  ["Python 3.11.7", `f"{d['a']:>5}\\n"`, undefined],
  ["Python 3.9.2", "try: f()\nexcept* OSError: pass", "3.11"],
  ["Python 3.12.1", "def f[T = list[int]](x: T): pass", "3.13"],
  ["Python 3.13.0", "try: f()\nexcept KeyError, OSError: pass", "3.14"],
  ["Python 3.13.0", "try: f()\nexcept KeyError, why: pass", undefined],
  ["Python 3.13.0", 'x = t"{n}"', "3.14"],
  ["Python 3.13.0", `x = "don't" # lazy import\nprint "a t'"`, undefined],
  ["Python 3.14.0", "lazy from os import path", "3.15"],
  ["Python 3.14.0", "cells = [*row for row in grid]", "3.15"],
  ["Java 17.0.1", "import module java.sql; class A {}", "25"],
  ["Java 17.0.1", "class A { public void main(String[] a) {} }", "25"],
  ["Java 17.0.1", inMain("switch (s) { case null, default -> {} }"), "21"],
  ["Java 21.0.1", inMain("m.forEach((_, v) -> {});"), "22"],
])("on %s, %j needs %s", async (version, text, expected) => {
  expect(await needed(version, text)).toBe(expected);
});

test("a missing method is the JDK's fault only on the JDK's own types", async () => {
  const error = (type) => `  symbol:   method getLast()\n  location: variable all of type ${type}`;
  const versions = ["List<Integer>", "Grid"].map((type) => needed("Java 17.0.15", "", error(type)));
  expect(await Promise.all(versions)).toEqual(["21", undefined]);
});

test.each([
  ["x", "AttributeError: module 'math' has no attribute 'sumprod'", "3.12"],
  ["x", "AttributeError: module 'math' has no attribute 'product'", undefined],
  ["x", "AttributeError: 'Counter' object has no attribute 'total'", undefined],
  ["x", "AttributeError: module 'copy' has no attribute 'replace'", undefined],
  ["x", "ImportError: cannot import name 'TypeIs' from 'typing' (/lib/typing.py)", "3.13"],
  ["x", "ModuleNotFoundError: No module named 'tomllib'", "3.11"],
  ["s.replace('a', '', count=1)", "TypeError: str.replace() takes no keyword arguments", "3.13"],
  ["s.replace('a', new='')", "TypeError: str.replace() takes no keyword arguments", undefined],
  ["def link(to: Tree): pass", "NameError: name 'Tree' is not defined", "3.14"],
  ["root: Tree = Tree()", "NameError: name 'Tree' is not defined", undefined],
  ["print(sentinel)", "NameError: name 'sentinel' is not defined", undefined],
])("on Python 3.10, with a copy.py of its own, %j and %j need %s", async (text, error, expected) => {
  expect(await needed("Python 3.10.4", text, error, { ownNames: ["copy"] })).toBe(expected);
});

test("a constructor may check before it calls super, and may not use its object", async () => {
  const before = (code) => `class B extends A { int n; void f() {} B(int k) { ${code} super(k); } }`;
  const error = "error: call to super must be first statement in constructor";
  const versions = ["check(k); this.n = k;", "f();", "this.inherited = k;"].map((code) =>
    needed("Java 17", before(code), error),
  );
  expect(await Promise.all(versions)).toEqual(["25", undefined, undefined]);
});

test("a student's own List lacks getLast in every version", async () => {
  const error = "  symbol:   method getLast()\n  location: variable all of type List";
  expect(await needed("Java 17.0.15", "", error, { ownNames: ["List"] })).toBeUndefined();
});

test.each([
  ["Map.groupBy(a, f)", "TypeError: Map.groupBy is not a function", "21"],
  ["new Set(a).difference(b)", "TypeError: (intermediate value).difference is not a function", "22"],
  ["a.difference(b)", "TypeError: a.difference is not a function", undefined],
  ["m.values().reduce(f)", "TypeError: m.values(...).reduce is not a function", "22"],
  ["line.trim().reduce(f)", "TypeError: line.trim(...).reduce is not a function", undefined],
  ["{ using file = open(); }", "SyntaxError: Unexpected identifier 'file'", "24"],
])("on Node 20, %j and %j need %s", async (text, error, expected) => {
  const toolchain = { version: "Node.js v20.17.0" };
  expect(await rejectIfNodeTooOld(error, [{ text, language: "javascript" }], toolchain).catch(versionIn)).toBe(
    expected,
  );
});
