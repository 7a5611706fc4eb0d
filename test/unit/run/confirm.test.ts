import { expect, test } from "vitest";
import { Confirmer } from "../../../src/run/confirm.js";

const ended = (printed) => ({ turns: [{ printed }], ending: "exited", stderr: "" });

/** Runs the cases 1 to 6, each piped and then typed if that fails. A runtime gives what it prints for a case. */
async function outcome({ reused, fresh, faultOf = (n) => `case ${n}` }) {
  const confirmer = new Confirmer();
  let freshRuns = 0;
  const runtimes = {
    reused: async ({ input }) => ({ ...ended("right"), ...reused(Number(input.text), input.kind) }),
    fresh: async ({ input }) => {
      freshRuns += 1;
      return { ...ended("right"), ...fresh(Number(input.text), input.kind) };
    },
  };
  const passed = [];
  for (const n of [1, 2, 3, 4, 5, 6]) {
    const faultsIn = async ({ turns, ending }) =>
      turns[0].printed === "right" && ending === "exited" ? [] : [faultOf(n)];
    const passes = async (kind) =>
      (await faultsIn(await confirmer.run({ files: {}, input: { kind, text: `${n}` }, faultsIn }, runtimes))).length ===
      0;
    if ((await passes("piped")) || (await passes("typed"))) passed.push(n);
  }
  return { passed: passed.join(""), freshRuns };
}

const right = () => ({});
const wrongFrom = (least) => (n) => (n >= least ? ended("wrong") : {});

test("a right program needs one new process, and a failed case one more", async () => {
  expect(await outcome({ reused: right, fresh: right })).toEqual({ passed: "123456", freshRuns: 1 });
  expect(await outcome({ reused: wrongFrom(4), fresh: wrongFrom(4) })).toEqual({ passed: "123", freshRuns: 4 });
});

test("cases that fail one check need one new process between them", async () => {
  const failing = { reused: wrongFrom(2), fresh: wrongFrom(2), faultOf: () => "the check" };
  expect(await outcome(failing)).toEqual({ passed: "1", freshRuns: 2 });
});

test("the last of many failures is not charged if only the reused runtime has it", async () => {
  const fresh = (n) => (n < 6 ? ended("wrong") : {});
  expect((await outcome({ reused: wrongFrom(1), fresh })).passed).toBe("6");
});

test("a failure that a new process has only when piped is not charged", async () => {
  const fresh = (_, kind) => (kind === "piped" ? ended("other") : {});
  expect((await outcome({ reused: wrongFrom(1), fresh })).passed).toBe("123456");
});

test("a limit counts only in a new process", async () => {
  const reused = (n) => (n === 3 ? { ending: "timed-out", limit: "cpu" } : {});
  expect((await outcome({ reused, fresh: right })).passed).toBe("123456");
});

test("a program that passes only in a reused runtime gains nothing", async () => {
  expect((await outcome({ reused: right, fresh: wrongFrom(1) })).passed).toBe("");
  let runs = 0;
  const counting = (n) => (++runs === n ? {} : ended("wrong"));
  expect((await outcome({ reused: counting, fresh: wrongFrom(2) })).passed).toBe("1");
});
