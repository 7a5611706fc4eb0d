import { expect, test } from "vitest";
import { findConstructFault } from "../../../src/4-explain/source-rules/constructs.js";
import { nodesOnCycles } from "../../../src/4-explain/source-rules/cycles.js";
import { sourceFaultsOf } from "../../../src/4-explain/source-rules/index.js";
import { projectOf } from "../../support/projects.js";

const times = (count, line) => Array.from({ length: count }, (_, at) => line(at));

test("cycles are found with one look at each node, however long the chain", () => {
  let looks = 0;
  const next = (node) => {
    looks += 1;
    return [node === 49_999 ? 49_997 : node + 1];
  };
  expect([...nodesOnCycles(times(50_000, Number), next)]).toEqual([49_997, 49_998, 49_999]);
  expect(looks).toBe(50_000);
});

test("two ways to one function make no cycle", () => {
  const edges = { a: ["b", "c"], b: ["d"], c: ["d", "e"], d: [], e: ["c"] };
  expect([...nodesOnCycles(["a"], (node) => edges[node])]).toEqual(["c", "e"]);
});

test("recursion is found at the end of a long chain of functions, and only if it is there", async () => {
  const chain = times(1500, (at) => `int g${at}(int n) { return g${at + 1}(n); }`).join("\n");
  const faultWith = async (last) =>
    findConstructFault(
      await projectOf({ "a.c": `${chain}\nint g1500(int n) { return ${last}; }` }),
      { uses: "recursion", within: "g0" },
      false,
    );
  expect([await faultWith("n"), await faultWith("g1498(n)")]).toMatchObject([undefined, { line: 1499 }]);
});

test("a signal can be heard while the rules are applied", async () => {
  const project = await projectOf({ "a.py": "print(1)" });
  let isHeard = false;
  setImmediate(() => {
    isHeard = true;
  });
  await sourceFaultsOf({ rubric: [{ checks: [{ id: "a", source: { forbids: { uses: "loops" } } }] }] }, project);
  expect(isHeard).toBe(true);
});
