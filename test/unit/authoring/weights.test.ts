import { expect, test } from "vitest";
import { loadAssignment } from "../../../src/assignment/load.js";
import { evenPoints } from "../../../src/authoring/suggest/weights.js";
import { doubling } from "../../support/assignments.js";

test("suggested tests get an item of their own only where joining their origins' would weigh them unevenly", async () => {
  const loaded = await loadAssignment(
    doubling('rubric:\n  - { id: a, points: 40, cases: [two] }\n  - { id: b, points: 60, cases: ["*"] }'),
  );
  const like = (...ids) => ids.map((id) => ({ id }));
  expect(evenPoints(loaded, like("two", "five", "five"))).toBeUndefined();
  expect(evenPoints(loaded, like("two", ...Array(7).fill("five")))).toEqual({
    own: 80,
    old: new Map([
      [0, 8],
      [1, 12],
    ]),
  });
});
