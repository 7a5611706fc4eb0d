import { beforeAll, expect, test } from "vitest";
import { gradebookScore } from "../../src/6-class/settled.js";
import { heldWords } from "../../src/7-publish/formats/student-view.js";
import { decidedWith, markedClass } from "../support/marked-class.js";

let results: Awaited<ReturnType<typeof markedClass>>;
beforeAll(async () => {
  results = await markedClass(false);
});

test("partial credit that a credited test turns into a loss is held, until it is removed or confirmed", () => {
  const [partial, credit] = ["ed,large,12,Nearly,,", "*,test:ninety,credit,,,"];
  const before = decidedWith(results, [partial]);
  const overtaken = decidedWith(before.results, [partial, credit]);
  const scoreWith = (...rows) => gradebookScore(decidedWith(overtaken.results, [...rows, credit]).by.ed);
  expect([gradebookScore(before.by.ed), scoreWith(partial), scoreWith(), scoreWith("ed,large,12,Copied,,")]).toEqual([
    72,
    null,
    90,
    72,
  ]);
  expect(heldWords(overtaken.by.ed)).toContain("has risen past the points");
});

test("points with a plus sign are held", () => {
  const scoreWith = (points) => gradebookScore(decidedWith(results, [`ed,total,${points},,,`]).by.ed);
  expect([scoreWith("+4"), scoreWith("4")]).toEqual([null, 4]);
});
