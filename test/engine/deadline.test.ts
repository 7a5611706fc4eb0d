import { afterEach, expect, test, vi } from "vitest";
import { loadAssignment } from "../../src/assignment/load.js";
import { Examiner } from "../../src/pipeline/examine.js";
import { doubling } from "../support/assignments.js";

afterEach(() => vi.useRealTimers());

/** Examines a program that is right in a fresh process, and perhaps wrong warm. Time runs out after so many runs. */
async function examined(runs, { isWrongWarm }) {
  vi.useFakeTimers({ toFake: ["Date"], now: 0 });
  const program = {
    lanes: 1,
    ways: ["typed", "piped", "quick"],
    async run({ input }, { way }) {
      vi.setSystemTime(Date.now() + 1);
      const printed = way === "quick" && isWrongWarm ? "0\n" : `${2 * input}\n`;
      return { turns: [{ printed }], ending: "exited", stderr: "", warm: way === "quick" };
    },
  };
  return (await Examiner.create(await loadAssignment(doubling()), 1)).examine(program, { endBy: runs - 0.5 });
}

test.each([1, 2, 3, 4])("a failure of the shortcut is not charged when time runs out after %i runs", async (runs) => {
  const outcome = await examined(runs, { isWrongWarm: true }).then(
    ({ checks }) => checks.map(({ verdict }) => verdict).join(),
    ({ message }) => message,
  );
  expect(outcome).toMatch(/^(passed,?)+$|time budget ran out/);
});

test("a program that was right as far as the time went has its score held", async () => {
  expect(await examined(1, { isWrongWarm: false })).toMatchObject({
    partial: true,
    held: expect.stringContaining("time ran out"),
  });
});
