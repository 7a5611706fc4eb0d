import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assignmentAt, submissionsAt } from "../../src/canvas/api.js";
import { CanvasClient } from "../../src/canvas/client.js";
import { Planner, refuseIfUnfit } from "../../src/canvas/plan.js";
import { pull } from "../../src/canvas/pull.js";
import { push } from "../../src/canvas/push.js";
import { planText } from "../../src/canvas/words.js";
import { readTree } from "../../src/files/read.js";
import { gradedBySource, sources } from "../support/attempted.js";
import { canvasWith, token } from "../support/canvas.js";
import { folder } from "../support/files.js";
import { decidedWith } from "../support/marked-class.js";
import { byId } from "../support/results.js";

const nothing = () => {};
const policy = "late: { percentPerDay: 10 }";
const on = (day, kind = "right") => ({ at: `2027-02-${day}T12:00:00Z`, files: { "main.js": sources[kind] } });
const student = (id, attempts = [on(10)], more = {}) => ({ id, name: `Student ${id}`, attempts, ...more });
const clientOf = (canvas, key = token) => new CanvasClient(canvas.url, key, nothing);

async function pulled(canvas, out = folder()) {
  return { out, ...(await pull(clientOf(canvas), out, { onListed: nothing, onDone: nothing })) };
}

const graded = async (canvas, yaml = policy) => gradedBySource((await pulled(canvas)).out, yaml);

async function pushed(canvas, results, overwrite = []) {
  const client = clientOf(canvas);
  const assignment = await assignmentAt(client);
  refuseIfUnfit(assignment, results, client.address);
  const all = await submissionsAt(client, [], nothing);
  const planner = new Planner(results, assignment, all, overwrite);
  const steps = all.map((each) => planner.stepFor(each, planner.matesOf(each)));
  const text = planText(assignment, results, steps, planner.strangers).replace(/\s+/g, " ");
  return { text, ...(await push(client, planner, steps, nothing)) };
}

const stateOf = (canvas, ...ids) =>
  ids.map((id) => `${canvas.submission(id).score}/${canvas.submission(id).comments.length}`).join(" ");

test("a pull has every attempt with its time, each student's due date, groups and excuses, and no token", async () => {
  const [team, group] = [[on(12, "half")], { id: 5, name: "Ferns" }];
  const canvas = await canvasWith({
    students: [
      student(1, [on(10), on(14)]),
      student(2, [on(13)], { due: "2027-02-12T23:59:00Z" }),
      student(3, [on(13)], { late_policy_status: "none" }),
      student(4, team, { group }),
      student(5, team, { group, due: "2027-02-11T23:59:00Z" }),
      student(6, [], { excused: true }),
      student(7, [{ at: "2027-02-10T12:00:00Z", files: { "../../main.js": sources.right } }]),
    ],
  });
  const { out } = await pulled(canvas);
  const results = await gradedBySource(out, policy);
  expect(results.submissions.map(({ id, finalScore }) => `${id} ${finalScore}`)).toEqual([
    "1 100",
    "2 90",
    "3 100",
    "4 40",
    "7 100",
  ]);
  expect(byId(results)[1].attempts.map(({ submittedAt }) => submittedAt)).toEqual([on(10).at, on(14).at]);
  expect([byId(results)[4].student.members.length, results.canvas.excused, results.ignored.length]).toEqual([
    2,
    ["6"],
    0,
  ]);
  expect(Object.values(readTree(out)).join()).not.toContain(token);
  const elsewhere = canvas.requests.filter(({ server }) => server === "files");
  expect([elsewhere.length, elsewhere.filter(({ authorization }) => authorization)]).toEqual([6, []]);
});

test("a file that Canvas withholds costs no points, and comes with the next pull", async () => {
  const canvas = await canvasWith({ students: [student(1, [on(10, "half"), on(11)]), student(2)] });
  canvas.intercept = ({ path }) => (path.startsWith("/files/5002") ? { status: 404 } : undefined);
  const { out, failures } = await pulled(canvas);
  expect(failures).toEqual([expect.stringContaining("1/attempt-2/main.js")]);
  expect(byId(await gradedBySource(out))[1].held).toContain("another attempt");
  canvas.intercept = undefined;
  const before = canvas.requests.length;
  await pulled(canvas, out);
  expect(canvas.requests.slice(before).filter(({ server }) => server === "files")).toHaveLength(1);
  expect(byId(await gradedBySource(out))[1]).toMatchObject({ finalScore: 100, review: [] });
  expect(readFileSync(join(out, "1/attempt-2/main.js"), "utf8")).toBe(sources.right);
});

test("it waits when throttled, and sends the token to no page on another host", async () => {
  const canvas = await canvasWith({ students: [student(1), student(2), student(3)] });
  const results = await graded(canvas);
  const faults = { GET: ["throttle-429"], PUT: ["throttle-403", undefined, "throttle-429"] };
  canvas.intercept = ({ method }) => faults[method].shift();
  expect((await pushed(canvas, results)).failures).toEqual([]);
  expect(stateOf(canvas, 1, 2, 3)).toBe("20/1 20/1 20/1");

  const other = await canvasWith({ students: [] });
  const page = { headers: { link: `<${other.url}>; rel="next"` }, body: [] };
  canvas.intercept = ({ path }) => (path.includes("/submissions") ? page : undefined);
  await expect(pulled(canvas)).rejects.toThrow("where the token may not go");
  expect(other.requests).toEqual([]);
});

test.each([
  ["ours and Canvas's", policy, [on(12)], 16],
  ["Canvas's alone", "", [on(12)], 18],
  ["Canvas's alone, where the better attempt was on time", "", [on(10), on(14, "half")], 20],
  ["Canvas's alone, where the better attempt was less late", "", [on(11), on(14, "half")], 19],
])("with a late policy that is %s, one penalty is taken", async (_, yaml, attempts, score) => {
  const canvas = await canvasWith({ students: [student(1, attempts)], percentPerDay: 5 });
  await pushed(canvas, await graded(canvas, yaml));
  const again = await pushed(canvas, await graded(canvas, yaml));
  expect([stateOf(canvas, 1), again.text]).toEqual([
    `${score}/1`,
    expect.stringContaining("0 to write, and 1 up to date"),
  ]);
});

test("a status that a push set is never taken for a person's waiver, also once its comment is deleted", async () => {
  const canvas = await canvasWith({ students: [student(1, [on(12)]), student(2, [], { score: 18 })] });
  await pushed(canvas, await graded(canvas));
  canvas.submission(1).comments.length = 0;
  const { out, unsure } = await pulled(canvas);
  const results = await gradedBySource(out, policy);
  expect([byId(results)[1].finalScore, unsure, results.canvas.scored]).toEqual([80, ["1"], ["2"]]);
});

test("after failures, a second push doubles no comment", async () => {
  const canvas = await canvasWith({ students: [student(1), student(2), student(3)] });
  const results = await graded(canvas);
  const faults = ["drop-after", "fail"];
  canvas.intercept = ({ method }) => (method === "PUT" ? faults.shift() : undefined);
  expect([(await pushed(canvas, results)).failures.length, stateOf(canvas, 1, 2, 3)]).toEqual([2, "20/1 null/0 20/1"]);
  expect([(await pushed(canvas, results)).failures.length, stateOf(canvas, 1, 2, 3)]).toEqual([0, "20/1 20/1 20/1"]);
});

test("a grade that a person set in Canvas is kept: before, between and during pushes", async () => {
  const students = [
    student(1, undefined, { score: 7 }),
    student(2),
    student(3),
    student(4),
    student(5, undefined, { score: 0, grader_id: null }),
  ];
  const canvas = await canvasWith({ students });
  const results = await graded(canvas);
  canvas.intercept = ({ method, path }) => void (method === "PUT" && path.endsWith("/2") && canvas.gradeByHand(3, 9));
  expect((await pushed(canvas, results)).text).toContain("the grade was set to 7 in Canvas; --overwrite 1");
  expect(stateOf(canvas, 1, 2, 3, 4, 5)).toBe("7/0 20/1 9/0 20/1 20/1");

  canvas.intercept = undefined;
  canvas.gradeByHand(2, 11);
  canvas.submission(2).comments.push({ author_id: 2, comment: "[gridgrade 11 00000000]" });
  const regraded = decidedWith(results, ["*,total,,,-10,"]).results;
  await pushed(canvas, regraded, ["1"]);
  expect(stateOf(canvas, 1, 2, 3, 4, 5)).toBe("18/1 11/2 9/0 18/2 18/2");
});

test("open scores, excuses and newer work are left, and so is a group in which one would lose", async () => {
  const [ferns, oaks] = [1, 2].map((id) => [[on(12)], { group: { id, name: `Group ${id}` } }]);
  const students = [
    ...[
      student(1, ...ferns),
      student(2, ...ferns),
      student(3, ...oaks),
      student(4, oaks[0], { ...oaks[1], excused: true }),
    ],
    ...[student(5, [{ at: on(10).at, body: "I was ill" }]), student(6), student(7, [])],
  ];
  const canvas = await canvasWith({ students, percentPerDay: 10 });
  const results = await graded(canvas);
  canvas.handIn(6, on(20));
  const { text } = await pushed(canvas, results);
  expect([stateOf(canvas, 1, 2, 3, 4, 5, 6, 7), canvas.submission(4).excused]).toEqual([
    "16/1 16/1 null/0 null/0 null/0 null/0 null/0",
    true,
  ]);
  expect(text).toMatch(
    /same to Student 4 .*excused.*no score yet.*other work from them.*nothing was handed in.*at once/,
  );
  await pushed(canvas, decidedWith(results, ["member:2,total,50,,,"]).results);
  expect(stateOf(canvas, 1, 2)).toBe("16/1 16/1");
});

test("a report's text stays text, and the posting policy is told", async () => {
  const canvas = await canvasWith({ students: [student(1)], assignment: { post_manually: true } });
  const { results } = decidedWith(await graded(canvas), ["1,total,,<b>x</b> &lt;,,"]);
  expect((await pushed(canvas, results)).text).toContain("will not see these grades and comments until you post");
  const [{ comment, attempt }] = canvas.submission(1).comments;
  expect([/<\/?b|&lt;/.test(comment), comment.replaceAll("\u2060", "").includes("<b>x</b> &lt;"), attempt]).toEqual([
    false,
    true,
    1,
  ]);
});

test("wrong calls are refused with the cause, and without the token", async () => {
  const [canvas, other] = [
    await canvasWith({ students: [student(1)] }),
    await canvasWith({ students: [], assignment: { id: 8 } }),
  ];
  await expect(assignmentAt(clientOf(canvas, "wrong"))).rejects.toThrow("does not accept the token");
  expect(() => clientOf(canvas, "")).toThrow("CANVAS_TOKEN");
  expect(() => clientOf(canvas, "se\ncret")).toThrow(/^(?!.*cret)CANVAS_TOKEN has/s);
  expect(() => clientOf({ url: "http://canvas.invalid/courses/3/assignments/7" })).toThrow("https://");
  expect(() => clientOf({ url: "https://canvas.invalid/courses/3" })).toThrow("the assignment's address");
  await expect(pushed(other, await graded(canvas))).rejects.toThrow("of another assignment");
  await expect(pulled(canvas, folder({ "notes.txt": "" }))).rejects.toThrow("holds other files");
  await expect(pulled(other, (await pulled(canvas)).out)).rejects.toThrow("holds the class of");
});
