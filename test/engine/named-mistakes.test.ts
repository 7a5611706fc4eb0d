import { expect, test } from "vitest";
import { specimensOf } from "../../src/authoring/verify-mistakes.js";
import { unpredictable } from "../../src/model/answers.js";
import { bench } from "../support/in-process.js";
import { namesOf } from "../support/results.js";

const scan = await bench("grid-scan");
const exam = await bench("grid-exam");
const daisies = await bench("daisies");

test("a named mistake is found beside a bug that has no name, and the bug costs its own item", async () => {
  const brokenSouthWest = (steps) => ({
    spotsOf: (walk) => steps.spotsOf({ ...walk, direction: walk.direction.replace("SW", "E") }),
  });
  const result = await scan.having(brokenSouthWest, scan.specimens.transposed);
  expect([result.score, namesOf(result)]).toEqual([80, ["transposed"]]);
});

test("mistakes that cancel are judged by what the program does", async () => {
  expect(namesOf(await exam.having(exam.specimens["file-swapped"], exam.specimens.transposed))).toEqual([
    "input-swapped",
  ]);
});

test("a broken print costs the prints, and the rest is judged through option 1", async () => {
  const { items } = await exam.having(() => ({ showAgain: () => "later" }));
  expect(items.filter(({ score, maxScore }) => score < maxScore).map(({ id }) => id)).toEqual(["print"]);
});

test("a threshold that is far out is not called off by one", async () => {
  const result = await daisies.having((steps) => ({
    gatheringMessage: (total) => steps.gatheringMessage(total >= 1000 && total < 1100 ? 999 : total),
  }));
  expect([result.score, namesOf(result)]).toEqual([94.5, []]);
});

test("luck does not decide whether a skipped last spot is found", async () => {
  const skipsLast = specimensOf(daisies.loaded.assignment).find(({ id }) => id === "max-skips-spots").changes[1];
  for (let grading = 0; grading < 20; grading++) expect((await daisies.having(skipsLast)).score).toBe(95);
});

test("a crash in place of the last message costs that check, and nothing else", async () => {
  const crashesWhenHigh = (steps) => ({
    gatheringMessage: (total) => (total >= 2000 ? unpredictable() : steps.gatheringMessage(total)),
  });
  const { checks } = await daisies.having(crashesWhenHigh);
  expect(checks.filter(({ cost }) => cost > 0)).toMatchObject([{ id: "message-at-2000", verdict: "crashed" }]);
});
