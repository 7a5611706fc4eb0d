import { expect, test } from "vitest";
import { parseOverrides } from "../../../src/6-class/overrides-csv.js";
import { excelForms } from "../../support/spreadsheets.js";

const read = (content) => parseOverrides(Buffer.from(content), "o.csv", [{ id: "tests", maxScore: 100 }]);

test.each(Object.entries(excelForms))("overrides with %s", (_, save) => {
  expect(read(save('student,item,points,comment\nä,tests,7.5,"Good, mostly"\n'))).toMatchObject([
    { student: "ä", item: "tests", points: 7.5, comment: "Good, mostly" },
  ]);
});

test.each([
  ["a,test,1,", /:2: the item should be one of tests, total/],
  ["a,tests,,", /:2: the points .* from 0 to 100/],
  ["a,tests,101,", /from 0 to 100/],
  ["a,tests,7,5", /a comma has split a cell/],
  ["a,tests,1,\nA,tests,2,", /:3: line 2 already sets/],
])("a slip is named: %j", (rows, message) => {
  expect(() => read(`student,item,points,comment\n${rows}\n`)).toThrow(message);
});

test.each(Object.entries(excelForms))("adjustments, comments and shared rows with %s", (_, save) => {
  const text =
    "student,item,points,comment,adjust\n*,tests,,,-2.5\nfinding:wording,,,Mind the words,\n*,test:t1,drop,,\n";
  expect(read(save(text))).toMatchObject([
    { scope: "class", adjust: -2.5 },
    { scope: "finding", student: "wording", item: "total", comment: "Mind the words" },
    { check: "t1", action: "drop" },
  ]);
});

test.each([
  ["a,tests,5,,5", /either points or adjust/],
  ["a,tests,-5,,", /put it in a column called adjust/],
  ["a,tests,,,lots", /adjust for tests should be a number/],
  ["a,test:t1,drop,,", /the student should be \*/],
])("a slip beside adjust is named: %j", (row, message) => {
  expect(() => read(`student,item,points,comment,adjust\n${row}\n`)).toThrow(message);
});
