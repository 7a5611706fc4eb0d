import { describe, expect, test } from "vitest";
import { stepsOf } from "../../../src/calls/doctest.js";
import { CallShape, drawCalls, drawings, textOfTest } from "../../../src/derive/domains/calls.js";
import { noClues } from "../../../src/derive/domains/clues.js";
import { layoutOf, linesFor } from "../../../src/derive/domains/layout.js";

const testOf = (text) => stepsOf(text.split("; ").map((source) => [source, []]));
const argumentsIn = (test) => JSON.parse(`[${textOfTest(test).slice(2, -1).replaceAll("'", '"')}]`);
const like = (...calls) => drawCalls(calls.map(testOf), 30, 1).map(argumentsIn);

describe("calls that are like the given ones", () => {
  test("lists stay sorted and filled, and numbers in range, where all the given ones are", () => {
    const calls = like("f(3, [1, 4, 9])", "f(20, [2, 5, 7, 11])", "f(-1, [6])");
    expect(calls.length).toBeGreaterThan(15);
    for (const [value, values] of calls) {
      expect(values).toEqual(values.toSorted((a, b) => a - b));
      expect([values.length > 0, value >= -1, value <= 20]).toEqual([true, true, true]);
    }
  });

  test("a number that is always a list's length stays that", () => {
    const calls = like("f([3, 1, 2], 3)", "f([5, 9], 2)", "f([7], 1)", "f([8, 1, 1, 4], 4)");
    expect(calls.length).toBeGreaterThan(3);
    for (const [values, length] of calls) expect(length).toBe(values.length);
  });

  test("one seed gives the same calls", () => {
    expect(like("f([3, 1, 2])", "f([5, 9])")).toEqual(like("f([3, 1, 2])", "f([5, 9])"));
  });
});

describe("calls that a solution gives reason to allow", () => {
  const drawn = (example, names, clues) => {
    const shape = new CallShape([testOf(example)], () => ({ names, clues: { ...noClues, ...clues } }));
    return drawings(200, 1).flatMap((drawing) => [shape.draw(drawing, "likely")].filter(Boolean));
  };
  const firsts = (...given) => drawn(...given).map((test) => argumentsIn(test)[0]);

  test("a list may be empty, unless the solution seeks its largest", () => {
    expect(firsts("f([4, 2])", ["numbers"], { source: "return sum(numbers)" })).toContainEqual([]);
    expect(firsts("f([4, 2])", ["numbers"], { source: "return max(numbers)" })).not.toContainEqual([]);
  });

  test("prices are never negative, and numbers may be", () => {
    const least = (name) => Math.min(...firsts("f([4, 2])", [name], { source: `return sum(${name})` }).flat());
    expect([least("prices"), least("numbers") < 0]).toEqual([0, true]);
  });

  test("a limit stays above what is taken from it to cut a text", () => {
    const limits = drawn("f('a long line', 8)", ["line", "limit"], { source: "return line[:limit - 3]" });
    expect(Math.min(...limits.map((test) => argumentsIn(test)[1]))).toBe(4);
  });

  test("a time keeps its form, though the solution asserts its range", () => {
    for (const time of firsts("f('09:30')", ["time"], { assertions: ["assert time < '24'"] }))
      expect(time).toMatch(/^([01]\d|2[0-3]):[0-5]\d$/);
  });

  test("an object is told one thing many times over, and a second one is made", () => {
    const texts = drawn("c = Counter(2); c.tick(); c.count()", [], {}).map(textOfTest);
    expect(texts.some((text) => text.includes("c.tick()\n".repeat(8)))).toBe(true);
    expect(texts.some((text) => text.includes("other_c = Counter("))).toBe(true);
  });
});

describe("the values in a typed example", () => {
  const withFirstItemsOnly = async (example, program, keys = []) => {
    const layout = await layoutOf(example, keys, async (lines) => program(lines));
    return linesFor(
      layout,
      layout.values.map((value) => (value.kind === "list" ? { ...value, items: value.items.slice(0, 1) } : value)),
    );
  };

  test("a count follows its list", async () => {
    const program = ([count, row]) => (row.split(" ").length === Number(count) ? row : undefined);
    expect(await withFirstItemsOnly(["3", "7 8 9"], program)).toEqual(["1", "7"]);
  });

  test("the line that ends a list stays, though the source does not show it", async () => {
    const program = (lines) => (lines.indexOf("done") === lines.length - 1 ? lines.join() : undefined);
    expect(await withFirstItemsOnly(["red", "blue", "green", "done"], program)).toEqual(["red", "done"]);
  });

  test("a number that only looks like a count is none", async () => {
    const program = ([factor, row]) => (row.split(" ").length === 2 ? `${factor} ${row}` : undefined);
    expect(await withFirstItemsOnly(["2", "7 8"], program)).toEqual(["2", "7 8"]);
  });
});
