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

const daysLate = (student, policy) =>
  100 -
  withLatePenalty(
    { id: "a", student, score: 100, maxScore: 100 },
    { percentPerDay: 1, maxPercent: 100, graceMinutes: 0, extensions: {}, ...policy },
  ).finalScore;

// In 2027, Chicago's clocks go forward on 14 March and back on 7 November, at 02:00.
test.each([
  ["2027-11-06 21:00", "2027-11-06T21:00:59-05:00", 0],
  ["2027-11-06 21:00", "2027-11-06T21:01:00-05:00", 1],
  ["2027-11-06 21:00", "2027-11-07T21:00:59-06:00", 1],
  ["2027-11-06 21:00", "2027-11-07T21:01:00-06:00", 2],
  ["2027-11-07T02:00Z", "2027-11-07T20:30:00", 1],
  ["2027-11-01 21:00", "2027-11-11T20:30:00", 10],
  ["2027-03-13 21:00", "2027-03-14T21:00:30-05:00", 1],
  ["2027-03-13 21:00", "2027-03-14T21:30:00-05:00", 2],
  ["2027-11-07 01:30", "2027-11-07T01:20:00-06:00", 0],
  ["2027-11-07T01:30-05:00", "2027-11-07T01:20:00", 0],
  ["2027-11-07T01:30-05:00", "2027-11-07T01:20:00-06:00", 1],
  ["2027-03-14 02:30", "2027-03-14T03:20:00", 0],
])("in a named zone, work due %s and handed in %s is %i days late", (due, submittedAt, days) => {
  expect(daysLate({ submittedAt }, { due, zone: "America/Chicago" })).toBe(days);
});

test("without a zone, a day is 24 hours", () => {
  expect(daysLate({ submittedAt: "2027-11-07T20:30:00-06:00" }, { due: "2027-11-06T21:00-05:00" })).toBe(2);
});

test("an extension is read in the zone, and not in the due date's offset", () => {
  const policy = { due: "2027-11-01T21:00-05:00", zone: "America/Chicago", extensions: { a: "2027-11-09 21:00" } };
  expect(daysLate({ submittedAt: "2027-11-09T20:30:00-06:00" }, policy)).toBe(0);
});

const members = [{ id: "a" }, { id: "b", email: "Bo@example.edu" }];
const [due, later, latest] = ["01", "04", "05"].map((date) => `2027-05-${date}T12:00+02:00`);

test.each([
  [
    "a partner's longer extension, by email",
    { members },
    { due, extensions: { a: later, "bo@example.edu": latest } },
    1,
  ],
  ["the platform's extension", { dueAt: later, hasExtension: true }, { due }, 2],
  ["the longer of two", { dueAt: later, hasExtension: true }, { due, extensions: { a: latest } }, 1],
  ["the policy's date, if an extension ends before it", { dueAt: due, hasExtension: true }, { due: later }, 2],
  ["the policy's date, and not the platform's for everyone", { dueAt: later }, { due }, 5],
  ["the platform's date, where the policy has none", { dueAt: later }, {}, 2],
])("lateness counts from %s", (_, student, policy, days) => {
  expect(daysLate({ submittedAt: "2027-05-06T11:00:00+02:00", ...student }, policy)).toBe(days);
});

test.each([
  [{}, { due: "2027-05-10 12:00" }, 0],
  [{}, { due: "2027-05-08 12:00" }, 2],
  [{ dueAt: "2027-05-10T12:00Z" }, {}, 0],
  [{ late: true }, {}, 1],
  [{}, {}, 0],
])("an extension to an earlier date makes nothing later: %j under %j", (student, policy, days) => {
  const extensions = { a: "2027-05-02 12:00" };
  expect(daysLate({ submittedAt: "2027-05-10T09:00Z", ...student }, { zone: "UTC", extensions, ...policy })).toBe(days);
});
