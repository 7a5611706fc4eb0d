import { afterEach, expect, test, vi } from "vitest";
import { loadAssignment } from "../../src/assignment/load.js";
import { Examiner } from "../../src/pipeline/examine.js";
import { assignmentOf } from "../support/assignments.js";

afterEach(() => vi.useRealTimers());

/** Examines a program that is right typed, and perhaps wrong piped. Time runs out after so many runs. */
async function examined(runs, { isWrongPiped }) {
  const loaded = await loadAssignment(assignmentOf({ a: ["1\n", "2\n"], b: ["2\n", "4\n"], c: ["3\n", "6\n"] }));
  vi.useFakeTimers({ toFake: ["Date"], now: 0 });
  const program = async ({ input: { kind, text } }) => {
    vi.setSystemTime(Date.now() + 1);
    const printed = kind === "piped" && isWrongPiped ? "0\n" : `${2 * text}\n`;
    return { turns: [{ printed }], ending: "exited", stderr: "" };
  };
  return (await Examiner.create(loaded, 1)).examine(program, { endBy: runs - 0.5 });
}

test.each([1, 2, 3])("a case that is not yet tried both ways after %i runs has not failed", async (runs) => {
  const { checks, held } = await examined(runs, { isWrongPiped: true });
  expect(checks.filter(({ verdict }) => verdict === "wrong-output")).toEqual([]);
  expect(held).toContain("time ran out");
});

test("a program that was right as far as the time went has its score held", async () => {
  expect(await examined(1, { isWrongPiped: false })).toMatchObject({
    partial: true,
    held: expect.stringContaining("time ran out"),
  });
});
