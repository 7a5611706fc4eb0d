import { expect, test } from "vitest";
import { featureOf } from "../../../src/4-explain/hints/input-features.js";

const typed = (...texts) => texts.map((text) => ({ text, isCall: false }));
const called = (...texts) => texts.map((text) => ({ text, isCall: true }));

test("a description fits every failed input and no other", () => {
  expect(featureOf(called("f(1, [])", "f(2, [])"), called("f(1, [2])", "f(3, [1, 2])", "f(0, [4])"))).toBe(
    "the list is empty",
  );
  expect(featureOf(typed("3 -1", "-2 5"), typed("1 2", "3 4", "5 6"))).toBe("the input has a negative number");
  expect(featureOf(typed("3 -1", "-2 5"), typed("1 2", "3 4", "5 -6"))).toBeUndefined();
});

test("one failure shows no pattern", () => {
  expect(featureOf(typed("-1"), typed("1", "2", "3"))).toBeUndefined();
});
