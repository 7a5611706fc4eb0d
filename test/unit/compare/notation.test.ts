import { expect, test } from "vitest";
import { sameText } from "../../../src/compare/text.js";

const byDefault = { mode: "default" };

test.each([
  ["zero with a sign", "Change: 0.0", "Change: -0.0"],
  ["numpy's scalars", "[np.float32(1.5), np.str_('a'), np.True_]", "[1.5, 'a', True]"],
  ["a dict", "Stock: {'b': [1, 2], 'a': {'y': 1, 'x': 2}}", "Stock: {'a': {'x': 2, 'y': 1}, 'b': [1, 2]}"],
  ["a dict with commas in its keys", "{'c, d': 1, (1, 2): 2}", "{(1, 2): 2, 'c, d': 1}"],
  ["Java's map", "{rye=1, oat=4}", "{oat=4, rye=1}"],
  ["a set of words", "{'oat', 'rye'}", "{'rye', 'oat'}"],
  ["the last bits of a sum", "0.30000000000000004", "0.3"],
  ["the last bits of a quotient", "mean 2.3333333333333335", "mean 2.333333333333333"],
])("%s is the same value, unless the notation counts", (_, actual, expected) => {
  for (const mode of ["default", "lines", "tokens"]) expect(sameText(actual, expected, { mode })).toBe(true);
  expect(sameText(actual, expected, { mode: "exact" })).toBe(false);
  expect(sameText(actual, expected, { mode: "default", countsNotation: true })).toBe(false);
});

test.each([
  ["a small negative number", "0.01", "-0.01"],
  ["values under other keys", "{'a': 2, 'b': 1}", "{'a': 1, 'b': 2}"],
  ["a list within a dict", "{'a': [2, 1]}", "{'a': [1, 2]}"],
  ["a C array", "{2, 1, 3}", "{1, 2, 3}"],
  ["an OrderedDict", "OrderedDict({'b': 1, 'a': 2})", "OrderedDict({'a': 2, 'b': 1})"],
  ["a cent in a large amount", "98765432109876.51", "98765432109876.52"],
  ["the twentieth digit", "3.14159265358979311600", "3.14159265358979323846"],
  ["an amount that was not formatted", "0.30000000000000004", "0.30"],
  ["an eighth digit", "2.33333332", "2.33333333"],
])("%s makes a difference", (_, actual, expected) => {
  expect(sameText(actual, expected, byDefault)).toBe(false);
});

test("numbers in braces are a set where Python prints them", () => {
  expect(sameText("{8, 1}", "{1, 8}", { ...byDefault, printsSets: true })).toBe(true);
});

test.each([
  [{ mode: "default" }, "b: 2\n\na:1\n", "a: 1\nb: 2\n", true],
  [{ mode: "default" }, "a\na\nb\n", "a\nb\nb\n", false],
  [{ mode: "default" }, "a\n", "a\nb\n", false],
  [{ mode: "default" }, "2 1\n", "1 2\n", false],
  [{ mode: "lines" }, "b\n a\n", "a\nb\n", false],
  [{ mode: "tokens" }, "c\na b", "a b c", true],
  [{ mode: "numbers" }, "roots 3.0 and -1", "-1 3", true],
  [{ mode: "lines", absoluteTolerance: 0.01 }, "9.999\n2.0\n", "2.0\n10.0\n", true],
])("in any order under %j, %j for %j passes: %s", (comparison, actual, expected, passes) => {
  expect(sameText(actual, expected, { ...comparison, anyOrder: true })).toBe(passes);
});
