import { expect, test } from "vitest";
import { drawCalls } from "../../../src/derive/calls.js";

const list = (...values) => ({ text: `[${values.join(", ")}]`, elements: values.map(String) });
const number = (value) => ({ text: String(value) });
const drawn = (...calls) =>
  drawCalls(
    calls.map((args) => ({ callee: "f", args })),
    30,
    1,
  ).map(({ call }) => call.args.map(({ text }) => JSON.parse(text)));

test("lists stay sorted and filled, and numbers in range, where all the given ones are", () => {
  const calls = drawn([number(3), list(1, 4, 9)], [number(20), list(2, 5, 7, 11)], [number(-1), list(6)]);
  expect(calls.length).toBeGreaterThan(15);
  for (const [value, values] of calls) {
    expect(values).toEqual(values.toSorted((a, b) => a - b));
    expect([values.length > 0, value >= -1, value <= 20]).toEqual([true, true, true]);
  }
});

test("a number that is always a list's length stays that", () => {
  const calls = drawn([list(3, 1, 2), number(3)], [list(5, 9), number(2)]);
  expect(calls.length).toBeGreaterThan(3);
  for (const [values, length] of calls) expect(length).toBe(values.length);
});
