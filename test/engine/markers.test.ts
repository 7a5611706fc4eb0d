import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { gradebookScore, openReview } from "../../src/6-class/settled.js";
import { dealt, sharesCsv } from "../../src/6-class/shares.js";
import { currentResults } from "../../src/7-publish/current-results.js";
import { markerIn } from "../../src/7-publish/decision-files.js";
import { followUpLinesOf, followUpsCsv } from "../../src/7-publish/formats/follow-ups.js";
import { feedbackText } from "../../src/7-publish/formats/text/feedback.js";
import { pilesByItem, pilesBySection, pilesByStudent } from "../../src/course/deal.js";
import { parseRoster } from "../../src/course/roster.js";
import { ownEntries } from "../../src/review/state/conflicts.js";
import { Desk } from "../../src/review/state/desk.js";
import { namesOf } from "../../src/review/views/names.js";
import { overviewOf } from "../../src/review/views/overview.js";
import { stored } from "../support/attempted.js";
import { decidedWith, markedClass, seenIn } from "../support/marked-class.js";
import { byId } from "../support/results.js";

let results: Awaited<ReturnType<typeof markedClass>>;
beforeAll(async () => {
  results = await markedClass();
});

const on = (id, marker, more) => ({
  kind: "decide",
  students: seenIn(results, id),
  item: "design",
  comment: "",
  marker,
  ...more,
});
const settle = (keeps, over, marker) => ({ kind: "settle", student: "ada", keeps, over, marker });
const [ann7, bob4] = [() => on("ada", "ann", { points: 7 }), () => on("ada", "bob", { points: 4 })];

async function saveIn(out, marker, action) {
  const desk = await Desk.open(out, marker);
  return desk.save(action, ownEntries(await desk.current()).length);
}

test.each([
  ["two marks differ", () => [ann7(), bob4()], null],
  ["a mark with no name differs", () => [ann7(), on("ada", undefined, { points: 4 })], null],
  ["one adjusts the other's mark", () => [ann7(), on("ada", "bob", { adjust: -1 })], null],
  ["two marks agree", () => [ann7(), on("ada", "bob", { points: 7 })], 97],
  ["one comes round", () => [ann7(), bob4(), on("ada", "bob", { points: 7 })], 97],
  [
    "both take the same points",
    () => [ann7(), ...["ann", "bob"].map((name) => on("ada", name, { item: "small", adjust: -2 }))],
    95,
  ],
  ["each has an item", () => [ann7(), on("ada", "bob", { item: "small", points: 50 })], 87],
  ["one mark is for a group", () => [ann7(), on("ada", "bob", { points: 4, group: "mark:design" })], 97],
  ["one is kept", () => [ann7(), bob4(), settle(["e1"], ["e0"], "cy")], 94],
  ["each keeps their own", () => [ann7(), bob4(), settle(["e0"], ["e1"], "ann"), settle(["e1"], ["e0"], "bob")], null],
  [
    "that is settled again",
    () => [
      ann7(),
      bob4(),
      settle(["e0"], ["e1"], "ann"),
      settle(["e1"], ["e0"], "bob"),
      settle(["e0"], ["e1", "e2", "e3"]),
    ],
    97,
  ],
])("where %s, the gradebook gets the right thing", (_, actions, score) => {
  const { by, warnings } = decidedWith(results, [], actions());
  expect([gradebookScore(by.ada), warnings]).toEqual([score, []]);
});

test("both sides are shown to the instructor, neither to the student, and a row decides", () => {
  const { results: disputed, by } = decidedWith(results, [], [ann7(), bob4()]);
  expect(openReview(by.ada)).toContain("markers disagree on Design: ann gives 7, bob gives 4");
  expect(feedbackText(disputed, by.ada)).not.toMatch(/ann|bob|disagree/);
  expect(gradebookScore(decidedWith(disputed, ["ada,design,5,,,"], [ann7(), bob4()]).by.ada)).toBe(95);
});

test("rulings that differ hold those who fail a test, until one is made over both", () => {
  const rule = (marker, action, over) => ({ kind: "test", check: "ninety", action, comment: "", marker, over });
  const both = [rule("ann", "drop"), rule("bob", "keep")];
  const marks = ["ada,design,10,,,", "ed,design,10,,,"];
  const open = decidedWith(results, marks, both);
  expect([gradebookScore(open.by.ada), gradebookScore(open.by.ed)]).toEqual([100, null]);
  expect(open.warnings.join()).toContain("ann would drop it, bob would keep it");
  expect(gradebookScore(decidedWith(open.results, marks, [...both, rule("cy", "credit", ["e0", "e1"])]).by.ed)).toBe(
    100,
  );
});

test("each marker's mean counts their marks and their deductions", () => {
  const deduction = {
    kind: "comment",
    students: seenIn(results, "ada"),
    item: "design",
    adjust: -1,
    comment: "x",
    marker: "ann",
  };
  const marks = [ann7(), deduction, on("bo", "ann", { points: 10 }), bob4(), on("cy", "bob", { points: 2 })];
  expect(decidedWith(results, [], marks).results.markers).toEqual([
    { marker: "bob", item: "design", students: 2, mean: 3 },
    { marker: "ann", item: "design", students: 2, mean: 8 },
  ]);
});

test("copies of a folder are joined by their files, also under a new name, and a lost one is named", async () => {
  const [here, there] = [await stored(results), await stored(results)];
  await saveIn(here, undefined, on("bo", undefined, { points: 9 }));
  cpSync(join(here, "decisions.jsonl"), join(there, "decisions.jsonl"));
  await saveIn(here, "ann", ann7());
  await saveIn(there, undefined, on("cy", undefined, { points: 3 }));
  renameSync(join(there, "decisions.jsonl"), join(here, "decisions-Bob.jsonl"));
  const joined = (await currentResults(here)).results;
  const marks = ["ada", "bo", "cy"].flatMap((id) =>
    byId(joined)[id].decisions.map(({ marker, points }) => `${marker} ${points}`),
  );
  expect(marks).toEqual(["ann 7", "undefined 9", "Bob 3"]);
  expect(JSON.parse(readFileSync(join(here, "decisions-ann.jsonl"), "utf8")).marker).toBe("ann");
  expect(markerIn(here, "bob")).toBe("Bob");
  expect(() => markerIn(here, "../bob")).toThrow("A marker's name");

  await stored(joined, here);
  rmSync(join(here, "decisions-ann.jsonl"));
  await expect(currentResults(here)).rejects.toThrow(
    "decisions-ann.jsonl is missing, and the results have decisions for ada",
  );
});

test("a class is dealt by student, section or item, and each marker is shown their share", async () => {
  const sharesOf = (piles) => dealt(piles, ["ann", "bob"], []);
  const idsOf = (shares, name) => shares.flatMap(({ marker, student }) => (marker === name ? student : [])).sort();
  const byStudent = sharesOf(pilesByStudent(results));
  expect(["ann", "bob"].map((name) => idsOf(byStudent, name).length)).toEqual([4, 4]);
  expect(dealt(pilesByStudent(results), ["bob", "cy"], byStudent)).toEqual(byStudent);
  const roster = parseRoster(Buffer.from("id,section\nada,1\nbo,1\ncy,1\ndi,1\ned,1\nflo,2\ngus,2\n"), "r.csv");
  const bySection = sharesOf(pilesBySection(results, roster));
  expect(idsOf(bySection, "bob")).toEqual(["flo", "gus", "hal"]);

  const out = await stored(results);
  async function groupsFor(marker, shares) {
    writeFileSync(join(out, "markers.csv"), sharesCsv(shares));
    const snapshot = await (await Desk.open(out, marker)).current();
    return overviewOf(snapshot, namesOf(snapshot, false)).groups;
  }
  const toMark = (await groupsFor("bob", bySection)).find(({ kind }) => kind === "mark");
  expect(toMark.members.map(({ id }) => id)).toEqual(["flo", "gus"]);
  const byItem = sharesOf(pilesByItem(results));
  expect((await groupsFor("ann", byItem)).map(({ kind }) => kind)).toEqual(["mark"]);
  expect((await groupsFor("bob", byItem)).map(({ kind }) => kind)).not.toContain("mark");
});

test("a student reads the answer to their request, and nothing of a note or a pair", async () => {
  const out = await stored(results);
  const { entry } = await saveIn(out, "ann", { kind: "follow-up", about: "regrade", who: ["bo"], note: "=private" });
  await saveIn(out, "ann", { kind: "follow-up", about: "similarity", who: ["bo", "cy"], note: "copied" });
  await saveIn(out, "bob", on("bo", "bob", { item: "large", points: 30 }));
  const { after } = await saveIn(out, "bob", {
    kind: "answer",
    of: entry.id,
    state: "upheld",
    answer: "You were right",
  });
  const text = feedbackText(after.results, after.students.get("bo"));
  expect([text.includes("Your regrade request was upheld. You were right"), /private|copied/.test(text)]).toEqual([
    true,
    false,
  ]);
  expect(followUpsCsv(followUpLinesOf(after.results))).toMatch(
    /regrade,bo,bo,upheld,'=private,You were right,,,ann.*similarity,bo cy,bo and cy,open/s,
  );
  await expect(
    saveIn(out, "ann", { kind: "follow-up", about: "similarity", who: ["bo", "zed"], note: "" }),
  ).rejects.toThrow("no submission");
});
