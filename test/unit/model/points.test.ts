import fc from "fast-check";
import { expect, test } from "vitest";
import { share } from "../../../src/model/points.js";

test("shares are whole, even, and add up", () => {
  const property = fc.property(fc.nat(100_000), fc.integer({ min: 1, max: 300 }), (total, count) => {
    const parts = share(total, new Array(count).fill(1));
    expect(parts.reduce((sum, part) => sum + part)).toBe(total);
    expect(parts.every((part) => Number.isInteger(part) && Math.abs(part - total / count) < 1)).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});
