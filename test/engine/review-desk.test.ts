import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { Conflict } from "../../src/review/state/conflicts.js";
import { Desk } from "../../src/review/state/desk.js";
import { namesOf } from "../../src/review/views/names.js";
import { overviewOf } from "../../src/review/views/overview.js";
import { previewOf } from "../../src/review/views/preview.js";
import { studentViewOf } from "../../src/review/views/student.js";
import { fixture, folder } from "../support/files.js";
import { markedClass, seenIn } from "../support/marked-class.js";
import { scoresOf } from "../support/results.js";

let results: Awaited<ReturnType<typeof markedClass>>;
beforeAll(async () => {
  results = await markedClass();
});
const open = (more = {}) => Desk.open(folder({ "results.json": JSON.stringify(results), ...more }));
const decision = (id, more) => ({ kind: "decide", students: seenIn(results, id), item: "total", comment: "", ...more });
async function overview(desk, isHidden = false) {
  const snapshot = await desk.current();
  return overviewOf(snapshot, namesOf(snapshot, isHidden));
}
async function preview(desk, action) {
  const step = await desk.preview(action);
  return previewOf(step, namesOf(step.after, false));
}
const membersOf = ({ groups }) =>
  groups.map(({ kind, members }) => `${kind}: ${members.map(({ id }) => id).join(" ")}`);

test("groups come largest first, and keep their places once they are decided", async () => {
  const desk = await open();
  const before = await overview(desk);
  expect(membersOf(before)).toEqual([
    "cause: bo cy di",
    "cause: ed flo",
    "cause: hal",
    "mark: ada bo cy di ed flo gus",
    "finding: gus",
  ]);
  expect(before.groups.slice(0, 2)).toMatchObject([
    { title: "Fails five, ninety · “25” for “10”", item: "total" },
    { title: "Fails ninety, in different ways", item: "large" },
  ]);
  await desk.save(decision("bo", { points: 100 }), 0);
  await desk.save(decision("hal", { points: 0 }), 1);
  const after = await overview(desk);
  expect(membersOf(after)).toEqual(membersOf(before));
  expect(after.groups[0].members.map(({ isOpen }) => isOpen)).toEqual([false, true, true]);
});

test("a preview names whose scores change, the losses first, and saves nothing", async () => {
  const desk = await open();
  expect(await preview(desk, { kind: "test", check: "two", action: "drop", comment: "" })).toEqual({
    changes: [{ from: "30 / 90 so far", to: "0 / 90 so far", ids: ["bo", "cy", "di"] }],
    notice: "3 would get less than now.",
  });
  expect((await overview(await Desk.open(desk.out))).seen).toBe(0);
});

test("a preview names what would be replaced, and an item under a set total is refused", async () => {
  const desk = await open();
  await desk.save(decision("bo", { points: 70, comment: "Nearly" }), 0);
  expect((await preview(desk, decision("bo", { points: 75 }))).notice).toContain(
    "It replaces: Total set to 70 / 100: “Nearly”",
  );
  await expect(desk.save(decision("bo", { item: "design", points: 0 }), 1)).rejects.toThrow(/The total is set/);
});

test.each([
  [() => decision("bo", { item: "large", points: 31 }), /from 0 to 30/],
  [() => decision("bo", { item: "style", points: 1 }), /no item style/],
  [() => decision("bo"), /Give points/],
  [() => decision("hal", { stands: true }), /has no score yet/],
  [() => decision("ed", { item: "large", adjust: 5 }), /overrides\.csv decides this/],
  [() => ({ ...decision("bo", { kind: "comment", comment: "Hm", file: "bo.js", line: 9 }) }), /no such line/],
  [() => ({ kind: "test", check: "five", action: "restore", comment: "" }), /overrides\.csv decides this test/],
  [() => ({ kind: "undo", of: "nothing" }), /undone already/],
])("what would not count is not saved (%#)", async (action, message) => {
  const desk = await open({ "overrides.csv": "student,item,points,comment\ned,large,3,\n*,test:five,drop,\n" });
  await expect(desk.save(action(), 0)).rejects.toThrow(message);
  expect((await overview(await Desk.open(desk.out))).seen).toBe(0);
});

test("two servers on one folder lose nothing, and neither decides over what it has not seen", async () => {
  const one = await open();
  const other = await Desk.open(one.out);
  await one.save(decision("bo", { points: 41 }), 0);
  await other.save(decision("cy", { points: 42 }), 0);
  await expect(other.save(decision("bo", { points: 0 }), 0)).rejects.toThrow(Conflict);
  await expect(
    one.save({ ...decision("di", { points: 0 }), students: [{ id: "di", fingerprint: "old" }] }, 2),
  ).rejects.toThrow(Conflict);
  expect(scoresOf(await one.current())).toMatchObject({ bo: 41, cy: 42, di: 30 });
});

test("a decision after half a line is kept", async () => {
  const desk = await open();
  appendFileSync(join(desk.out, "decisions.jsonl"), '{"format":1,"id":"cut');
  await desk.save(decision("bo", { points: 41 }), 0);
  expect(scoresOf(await (await Desk.open(desk.out)).current())).toMatchObject({ bo: 41 });
});

test("overrides.csv is read as it is edited and never written, and a slip in it is shown until it is mended", async () => {
  const desk = await open();
  const file = join(desk.out, "overrides.csv");
  writeFileSync(file, "student,item,points,comment\ned,large,many,\n");
  expect((await overview(desk)).problem).toMatch(/overrides\.csv:2: /);
  await expect(desk.save(decision("bo", { points: 41 }), 0)).rejects.toThrow(/overrides\.csv:2: /);
  const mended = "\uFEFFstudent;item;points;comment\r\ned;large;7,5;\r\n";
  writeFileSync(file, mended);
  expect(scoresOf((await desk.save(decision("bo", { points: 41 }), 0)).after)).toMatchObject({ bo: 41, ed: 67.5 });
  expect(readFileSync(file, "utf8")).toBe(mended);
});

test("hidden names are also hidden in comments, file names and warnings", async () => {
  const sources = [{ path: "garcia_lab.js", text: "// Ana García, agarcia7\nconst ana = 1;\n" }];
  const named = { ...results.submissions[1], id: "agarcia7", student: { name: "garciaana" }, sources };
  const desk = await open({
    "results.json": JSON.stringify({ ...results, submissions: [named, results.submissions[0]] }),
    "overrides.csv": "student,item,points,comment\nagarcia7,total,5,\n",
  });
  await desk.save(
    { kind: "comment", students: [named], file: "garcia_lab.js", line: 1, comment: "Hm", item: "total" },
    0,
  );
  const snapshot = await desk.current();
  const view = await studentViewOf(snapshot.students.get("agarcia7"), snapshot, namesOf(snapshot, true));
  const shown = JSON.stringify([view, await overview(desk, true)], (key, value) =>
    ["id", "path"].includes(key) ? undefined : value,
  );
  expect(shown).not.toMatch(/garc[ií]a|Ana\b/);
  expect(view.files[0].lines[1].map(([text]) => text).join("")).toBe("const ana = 1;");
});

test("results of release 0.1.0 can be reviewed, but for dropping a test", async () => {
  const files = ["results.json", "overrides.csv"].map((name) => [name, fixture(`release-0.1.0/out/${name}`)]);
  const desk = await open(Object.fromEntries(files));
  const { students, tests } = await overview(desk);
  const broken = students.find(({ id }) => id === "broken");
  const { after } = await desk.save({ kind: "decide", students: [broken], item: "total", points: 12, comment: "" }, 0);
  expect(scoresOf(after)).toEqual({ ...scoresOf({ results: JSON.parse(files[0][1]) }), broken: 12 });
  await expect(desk.save({ kind: "test", check: tests[0].id, action: "drop", comment: "" }, 1)).rejects.toThrow(
    /Grade the whole class again/,
  );
});
