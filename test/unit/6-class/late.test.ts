import { expect, test } from "vitest";
import { withLatePenalty } from "../../../src/6-class/late.js";

test.each([
  ["a", { submittedAt: "2027-02-03T23:59:40" }, 80],
  ["a", { submittedAt: "2027-02-04T00:00:00" }, 70],
  ["a", { submittedAt: "2027-02-04T06:00:00Z" }, 80],
  ["a", { submittedAt: "2027-02-05T07:30:00Z" }, 60],
  ["a", { submittedAt: "2027-03-01T00:00:00" }, 50],
  ["excused", { submittedAt: "2027-02-09T00:00:00" }, 80],
  ["a", { late: true }, 70],
  ["excused", { late: true }, 80],
])("lateness of %s with %j", (id, student, finalScore) => {
  const policy = {
    due: "2027-02-03T23:59-07:00",
    percentPerDay: 10,
    maxPercent: 30,
    graceMinutes: 0,
    extensions: { excused: "2027-02-10 12:00" },
  };
  expect(withLatePenalty({ id, student, score: 80, maxScore: 100 }, policy)).toMatchObject({ score: 80, finalScore });
});
