import { expect, test } from "vitest";
import { everyPair } from "../../../src/similarity/every-pair.js";
import { similarPairs } from "../../../src/similarity/similar-pairs.js";
import { disguised, functionOf, programOf } from "../../support/similar.js";

const work = (id, text, language = "python") => ({ id, language, sources: [{ path: "main", text }] });
const many = (count, id, textOf) => Array.from({ length: count }, (_, at) => work(`${id}${at}`, textOf(at)));
const independent = (count) => many(count, "own", (at) => programOf(100 + at));
const ring = (count) => many(count, "ring", (at) => disguised(1, `n${at}`));
const shown = async (works, starter) => (await similarPairs(works, starter)).map(({ a, b }) => `${a} ${b}`);

test.each([2, 3, 5, 30])("a disguised copy is the one pair in a class of %i", async (size) => {
  const pairs = await similarPairs([work("a", programOf(1)), work("b", disguised(1)), ...independent(size - 2)]);
  const lines = (from, to) => ({ file: "main", from, to });
  const matches = [
    { a: lines(1, 14), b: lines(17, 30) },
    { a: lines(15, 28), b: lines(2, 15) },
  ];
  expect(pairs).toEqual([{ a: "a", b: "b", score: 1, matches }]);
});

test.each([
  [3, 5],
  [3, 12],
  [7, 12],
  [10, 20],
])("every pair of a ring of %i shows in a class of %i", async (copies, size) => {
  const pairs = await shown([...ring(copies), ...independent(size - copies)]);
  expect(pairs).toHaveLength((copies * (copies - 1)) / 2);
  expect(pairs.filter((pair) => pair.includes("own"))).toEqual([]);
});

test("independent programs, and tiny ones that are the same, make no pair", async () => {
  const tiny = many(2, "tiny", () => "n = int(input())\nprint(2 * n)\n");
  for (const works of [independent(2), independent(5), tiny, [...tiny, ...independent(20)]])
    expect(await shown(works)).toEqual([]);
});

test("starter code makes no pair, and is in no match", async () => {
  const text = [1, 2, 3, 4, 5, 6].map(programOf).join("");
  const starter = [{ path: "given.py", language: "python", text }];
  const works = many(2, "s", (at) => text + functionOf(50 + at));
  expect(await shown(works)).toEqual(["s0 s1"]);
  expect(await shown(works, starter)).toEqual([]);
  const [pair] = await similarPairs([...works, work("copy", functionOf(50, "x") + text)], starter);
  expect(pair.matches).toMatchObject([{ a: { from: 169, to: 182 }, b: { from: 1, to: 14 } }]);
});

test("what most of the class shares makes no pair", async () => {
  const sharing = many(7, "s", (at) => programOf(1) + programOf(2) + functionOf(50 + at));
  expect(await shown([...sharing, ...independent(3)])).toEqual([]);
  expect(await shown(ring(30))).toEqual([]);
});

test("what is common is judged among those who wrote something in the same language", async () => {
  const others = [...many(9, "empty", () => "# to do\n"), ...many(9, "js", () => "f(1);")];
  const works = [...ring(6), ...others.map((each, at) => (at < 9 ? each : { ...each, language: "javascript" }))];
  expect(await shown(works)).toEqual([]);
});

test("large rings make a bounded number of pairs, and crowd out no other pair", async () => {
  const copies = many(60, "ring", (at) => programOf(at % 3));
  const pairs = await shown([...copies, work("a", programOf(7)), work("b", programOf(7) + functionOf(99))]);
  expect(pairs).toHaveLength(200);
  expect(new Set(pairs.flatMap((pair) => pair.split(" "))).size).toBe(62);
});

test("code is found in whichever file it lies, beside a file that is too large to read", async () => {
  const files = { "one.py": functionOf(3, "x"), "table.py": "x = 1\n".repeat(40_000), "two.py": functionOf(2, "x") };
  const sources = Object.entries(files).map(([path, text]) => ({ path, text }));
  const [{ matches }] = await similarPairs([work("a", programOf(1)), { id: "b", language: "python", sources }]);
  expect(matches.map(({ b }) => b.file)).toEqual(["two.py", "one.py"]);
});

test("every pair has a score, in falling order, whatever was handed in", async () => {
  const odd = [
    work("junk", "def (((:\u0000 ]] '"),
    work("deep", `${"(".repeat(5000)}1${")".repeat(5000)}`),
    { id: "none", sources: [] },
  ];
  const pairs = [...(await everyPair([...odd, work("a", programOf(1)), work("b", disguised(1))]))];
  expect(pairs).toHaveLength(10);
  expect(pairs[0]).toEqual({ a: "a", b: "b", score: 1 });
  expect(pairs.map(({ score }) => score)).toEqual(pairs.map(({ score }) => score).sort((x, y) => y - x));
  expect(pairs.filter(({ a, b }) => a === "none" || b === "none").map(({ score }) => score)).toEqual([0, 0, 0, 0]);
});
