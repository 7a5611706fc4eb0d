import { beforeAll, describe, expect, test } from "vitest";
import { gradebookScore, openDoubts, openReview } from "../../src/6-class/settled.js";
import { ciFormats } from "../../src/7-publish/formats/ci/index.js";
import { gradesCsv } from "../../src/7-publish/formats/grades-csv.js";
import { studentPage } from "../../src/7-publish/formats/html/student-page.js";
import { feedbackText } from "../../src/7-publish/formats/text/feedback.js";
import { resultsSchema } from "../../src/7-publish/results-schema.js";
import { decidedWith, markedClass, seenIn } from "../support/marked-class.js";
import { scoresOf } from "../support/results.js";

let results: Awaited<ReturnType<typeof markedClass>>;
beforeAll(async () => {
  results = await markedClass();
});
const automatic = { ada: 90, bo: 30, cy: 30, di: 30, ed: 60, flo: 60, gus: 85, hal: null };
const rows = (...lines) => decidedWith(results, lines);
const actions = (...made) => decidedWith(results, [], made);
const decision = (ids, more) => ({
  kind: "decide",
  students: seenIn(results, ...ids),
  item: "total",
  comment: "",
  ...more,
});
const group = () => `group:${rows().by.bo.signature}`;

describe("overrides.csv", () => {
  test("a row can be for the class, a finding or a group, and a student's own wins", () => {
    expect(scoresOf(rows())).toEqual(automatic);
    const decided = rows("*,design,8,", "finding:extra-output,total,,,+3", `${group()},large,15,`, "cy,large,20,");
    expect(scoresOf(decided)).toEqual({ ada: 98, bo: 53, cy: 58, di: 53, ed: 68, flo: 68, gus: 96, hal: null });
    expect(resultsSchema.safeParse(decided.results).error).toBeUndefined();
  });

  test("an adjustment stays within the item, and a comment alone changes no score", () => {
    const decided = rows("ada,small,,,5", "bo,large,,,-5", "ed,,,Try a large number", "flo,large,,,7.5");
    expect(scoresOf(decided)).toEqual({ ...automatic, flo: 67.5 });
    expect(feedbackText(decided.results, decided.by.ed)).toContain("Try a large number");
  });

  test("deciding one item settles only that item", () => {
    expect(openDoubts(rows("bo,small,45,").by.bo)).toEqual(["no finding explains the points lost in large"]);
    expect(openDoubts(rows("bo,small,45,", "bo,large,stands,").by.bo)).toEqual([]);
    expect(openDoubts(rows("*,total,,,2").by.bo)).not.toEqual([]);
  });

  test("a plus sign under points sets them, with a warning that names adjust", () => {
    const { by, warnings } = rows("bo,large,+5,");
    expect([by.bo.score, warnings]).toEqual([35, [expect.stringMatching(/o\.csv:2: .* adjust/)]]);
  });

  test("partial credit that the automatic score has since passed is warned of, and a deduction is not", () => {
    const lines = ["ed,large,10,Partly right", "ada,large,10,Hard-coded"];
    const before = rows(...lines);
    expect(before.warnings).toEqual([]);
    const { warnings } = decidedWith(before.results, [...lines, "*,test:ninety,credit,"], [], before.results);
    expect(warnings).toEqual([expect.stringMatching(/^ed has large set to 10, .* automatic score of 30/)]);
  });

  test("a row that fits nothing is warned of", () => {
    expect(
      rows("group:abc,large,1,", "finding:wording,large,1,", "*,test:nine,drop,", "bo,,,Hm,,99").warnings,
    ).toHaveLength(4);
  });
});

test("a student's reports show the decision in place of the loss, and nothing of anyone else", () => {
  const { results: decided, by } = rows(
    `${group()},large,20,Squaring is close`,
    "cy,small,,Only for cy",
    "bo,,,Name this,-1,2",
  );
  for (const report of [studentPage(decided, by.bo), feedbackText(decided, by.bo).replace(/\s+/g, " ")]) {
    for (const words of ["Squaring is close", "set Large numbers to 20 / 30", "Name this (-1 from the total)"])
      expect(report).toContain(words);
    expect(report).not.toMatch(/30 from Large|Only for cy|\b(cy|di)\b/);
    expect(report).not.toContain(by.bo.signature);
  }
});

test("a dropped test leaves its points to the others, and a credited one gives them to all", () => {
  expect(scoresOf(rows("*,test:two,drop,"))).toEqual({ ...automatic, bo: 0, cy: 0, di: 0 });
  const credited = rows("*,test:ninety,credit,It was unfair");
  expect(scoresOf(credited)).toEqual({ ...automatic, bo: 60, cy: 60, di: 60, ed: 90, flo: 90 });
  expect(rows("*,test:ninety,drop,").warnings).toEqual([expect.stringContaining("everyone gets its points")]);
  expect(openDoubts(credited.by.ed)).toEqual([]);
  expect(feedbackText(credited.results, credited.by.ed)).toContain("It was unfair");
  expect(decidedWith(credited.results).results).toEqual(rows().results);
});

test("no export writes a score until a person has marked", () => {
  const { results: decided, by } = rows("ada,design,7,", "ed,design,,,-1", "hal,total,50,");
  expect([by.ada, by.ed, by.gus, by.hal].map(gradebookScore)).toEqual([97, null, null, 50]);
  expect([by.ada, by.gus].map(openReview)).toEqual([[], ["Design is not marked yet"]]);
  expect(gradesCsv(decided)).toMatch(/^ada,,graded,97,100,,97,[\s\S]*^gus,,graded,,100,,,/m);
  expect(JSON.parse(ciFormats.gradescope({ ...decided, submissions: [by.ada] }, ".")).score).toBe(97);
  expect(studentPage(decided, by.gus)).toContain("85 / 90 so far");
});

describe("the app's journal", () => {
  const forGroup = (more) => decision(["bo", "cy", "di"], { group: "g", item: "large", ...more });

  test("one who is taken out of a group loses its decision, and gets it back with an undo", () => {
    const made = [forGroup({ adjust: 10 }), { kind: "take-out", student: "cy", group: "g" }];
    expect(scoresOf(actions(...made))).toMatchObject({ bo: 40, cy: 30, di: 40 });
    expect(openDoubts(actions(...made).by.cy)).toEqual(openDoubts(rows().by.cy));
    expect(scoresOf(actions(...made, { kind: "undo", of: "e1" }))).toMatchObject({ cy: 40 });
  });

  test("adjustments add to the score as it is, new points replace them, and a comment leaves the points", () => {
    const made = [
      forGroup({ adjust: 10 }),
      forGroup({ adjust: 5 }),
      forGroup({ comment: "Close" }),
      decision(["di"], { item: "large", adjust: 1 }),
    ];
    expect(scoresOf(decidedWith(results, ["cy,large,29,"], made))).toMatchObject({ bo: 45, cy: 59, di: 46 });
    expect(scoresOf(actions(...made, forGroup({ points: 2 }), forGroup({ adjust: 1 })))).toMatchObject({
      bo: 33,
      di: 34,
    });
  });

  test("adjusting a mark leaves it marked", () => {
    const made = [forGroup({ item: "design", points: 8 }), decision(["bo"], { item: "design", adjust: -1 })];
    const { by } = decidedWith(results, ["cy,design,,,1"], made);
    expect([by.bo, by.cy, by.di].map(gradebookScore)).toEqual([37, 39, 38]);
  });

  test("a comment on an earlier version leaves its line, and is not confirmed along with a group", () => {
    const old = {
      kind: "comment",
      students: [{ id: "bo", fingerprint: "earlier" }],
      file: "bo.js",
      line: 2,
      comment: "Too long",
      item: "total",
    };
    const { results: decided, by } = actions(old, forGroup({ item: "total", stands: true }));
    expect(openDoubts(by.bo)).toEqual([expect.stringContaining("has changed")]);
    expect(feedbackText(decided, by.bo)).toContain("About an earlier version of your work: Too long");
    expect(feedbackText(decided, by.bo)).not.toContain("line 2");
  });

  test("a reused comment is charged once for each student, and changes for all who have it", () => {
    const at = (id, line) => ({ students: seenIn(results, id), file: `${id}.js`, line });
    const made = [
      { kind: "comment", ...at("ada", 1), comment: "Name it", item: "total", adjust: -2 },
      { kind: "reuse", of: "e0", ...at("ed", 1) },
      { kind: "reuse", of: "e0", ...at("ed", 2) },
    ];
    expect(scoresOf(actions(...made))).toMatchObject({ ada: 88, ed: 58 });
    const reworded = actions(
      ...made,
      { kind: "reword", of: "e0", comment: "Name it well", item: "total", adjust: -3 },
      { kind: "undo", of: "e0" },
    );
    expect(scoresOf(reworded)).toMatchObject({ ada: 90, ed: 57 });
    expect(reworded.by.ed.decisions.map(({ comment }) => comment)).toEqual(["Name it well", "Name it well"]);
  });

  test("a decision for an earlier submission still counts, and is open until the score is said to stand", () => {
    const old = {
      ...decision(["ed"], { item: "large", points: 20 }),
      students: [{ id: "ed", fingerprint: "earlier" }],
    };
    const { by, warnings } = actions(old);
    expect([by.ed.score, ...openDoubts(by.ed), ...warnings]).toEqual([
      80,
      expect.stringContaining("has changed"),
      expect.stringContaining("has changed"),
    ]);
    expect(openDoubts(actions(old, decision(["ed"], { stands: true })).by.ed)).toEqual([]);
  });
});
