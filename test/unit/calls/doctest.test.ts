import { expect, test } from "vitest";
import { callsText, readCalls } from "../../../src/calls/doctest.js";
import { written } from "../../../src/calls/notation.js";
import { parseValue } from "../../../src/calls/parse.js";

const read = (text) => readCalls(text, "calls.txt");
const sources = (text) => read(text).map(({ steps }) => steps.map(({ source }) => source));

test.each([
  "None",
  "-7",
  "123456789012345678901234567890",
  "2.5",
  "'it\\'s \"so\"\\n'",
  "[[1, 2], []]",
  "(1,)",
  "{'a': {1, 2}, 'b': set()}",
])("the value %s is written as it was read", (text) => {
  expect(written(parseValue(text))).toBe(text);
});

test.each(["f(1)", "1 + 1", "[1, 2", "hello there"])("%s is no value", (text) => {
  expect(parseValue(text)).toBeUndefined();
});

test("an empty line ends a test, and prose and the student's own import are passed over", () => {
  const text = "Some words.\n\n>>> import shop\n>>> cart = shop.Cart()\n>>> cart.total()\n0\n\n    >>> f(1)\n    2\n";
  expect(sources(text)).toEqual([["cart = Cart()", "cart.total()"], ["f(1)"]]);
});

test("the lines under a call are what it prints, returns or raises", () => {
  const text =
    ">>> f()\nhello\n[1,\n 2]\n\n>>> g()\nhello\n3\n\n>>> h()\nTraceback (most recent call last):\n  ...\nshop.Empty: no\n";
  const [, returning, raising] = read(text).map(({ steps }) => steps[0]);
  expect([returning.printed, written(returning.value), raising.raises]).toEqual(["hello\n", "3", "Empty"]);
});

test("an exception is still one with the spaces of a web page", () => {
  const text = ">>> f()\nTraceback (most recent call last):\nKeyError: 3\n".replaceAll(" ", "\u00a0");
  expect(read(text)[0].steps[0].raises).toBe("KeyError");
});

test("a statement that is more than a call is left to Python, with the import that it needs", () => {
  const [{ steps }] = read(">>> import math\n\n>>> math.floor(f(1))\n2\n");
  expect(steps.map(({ source, expression }) => [source, expression.kind])).toEqual([
    ["import math", "python"],
    ["math.floor(f(1))", "python"],
  ]);
});

test.each([
  [">>> f([1)\n1\n", "calls.txt:1: a bracket or a quotation mark is not closed"],
  [">>> f(“a”)\n1\n", "curly"],
  [">>> a = A()\n\n>>> a.size()\n0\n", "calls.txt:3: a was set in an earlier test"],
  [">>> f() # doctest: +ELLIPSIS\n[1, ...]\n", "ELLIPSIS"],
])("%j is refused with its line and the cause", (text, words) => {
  expect(() => read(text)).toThrow(words);
});

test("a test that is written is read back, with its name and its empty lines", () => {
  const [{ name, steps }] = read(callsText([{ source: "show()", answer: "a\n\nb\n" }], "gaps"));
  expect([name, steps[0].answer]).toEqual(["gaps", "a\n\nb\n"]);
});
