import { expect, test } from "vitest";
import { questionOf } from "../../../src/6-class/questions.js";

const tests = ["example", "m1", "m2", "m3", "m4", "m5"];
const results = { made: tests.slice(1), scoring: { rubric: [{ checks: tests.map((id) => ({ id })) }] } };

/** Each student is the tests that they fail. */
function asked(students, { ruled = [], kept = [] } = {}) {
  const all = students.map((failed, at) => ({ id: `s${at}`, outcomes: { checks: failed.map((id) => ({ id })) } }));
  return questionOf(results, all, ruled, kept);
}

test("a made test that most otherwise correct students fail is asked about, for all who fail it", () => {
  expect(asked([[], ["m1"], ["m1"], ["m1", "example"], ["m2", "m3", "example"]])).toEqual({
    tests: ["m1"],
    students: ["s1", "s2", "s3"],
    agreeing: 1,
    disagreeing: 2,
  });
});

test("tests that fail together are one question", () => {
  expect(asked([[], ["m1", "m2"], ["m1", "m2"]]).tests).toEqual(["m1", "m2"]);
});

test.each([
  ["one student", [["m1"]]],
  ["half of them", [[], [], ["m1"], ["m1"]]],
  ["the instructor's own example", [["example"], ["example"]]],
  ["students who fail most tests", [tests.slice(1), tests.slice(1)]],
])("nothing is asked for %s", (_, students) => {
  expect(asked(students)).toBeUndefined();
});

test.each([{ ruled: ["m1"] }, { kept: ["m1"] }])("the answer %j ends the question", (answer) => {
  expect(asked([["m1"], ["m1"]], answer)).toBeUndefined();
});
