import { join } from "node:path";
import { expect, test } from "vitest";
import { openDownload } from "../../../src/1-intake/download.js";
import { under } from "../../../src/files/read.js";
import { zipOf } from "../../../src/files/zip.js";
import { folder } from "../../support/files.js";

const named = (...paths) => Object.fromEntries(paths.map((path) => [path, "x"]));

/** Reads a download as a folder, as a zip and as a zip with a folder round it, which must all agree. */
async function read(files, name = "download") {
  const places = folder({
    ...under(name, files),
    [`${name}.zip`]: await zipOf(files),
    "wrapped.zip": await zipOf(under(name, files)),
  });
  const readings = [];
  for (const place of [name, `${name}.zip`, "wrapped.zip"]) {
    const { platform, deliveries, ignored, close } = await openDownload(join(places, place));
    const paths = (entries) =>
      entries
        .map(({ path }) => path)
        .filter((path) => !path.endsWith("/"))
        .sort();
    const students = Object.fromEntries(
      deliveries.map(({ id, student, entries, earlier }) => {
        const before = earlier.map((attempt) => [attempt.student.submittedAt, ...paths(attempt.entries)]);
        return [id, { ...student, files: paths(entries), ...(before.length > 0 && { before }) }];
      }),
    );
    readings.push({ platform, students, ignored: ignored.map(({ path }) => path).sort() });
    close();
  }
  expect(readings).toEqual([readings[0], readings[0], readings[0]]);
  return readings[0];
}

test("Canvas", async () => {
  const { platform, students } = await read(
    named(
      "studenta_101_70001_scan.py",
      "studenta_101_70002_2_helper.py",
      "studentb_LATE_102_70003_Scan-1.java",
      "lab_2_103_70004_a.py",
      "LATE_anon_k3Zp9_70005_a.py",
      "studentc_104_text.html",
      "stray.py",
    ),
  );
  expect(platform).toBe("canvas");
  expect(students).toMatchObject({
    101: { name: "studenta", late: false, files: ["2_helper.py", "scan.py"] },
    102: { late: true, files: ["Scan-1.java"], feedbackName: "studentb_102_70003" },
    103: { name: "lab_2", feedbackName: "lab-2_103_70004" },
    104: { files: ["text.html"] },
    anon_k3Zp9: { late: true },
    stray: { files: ["stray.py"] },
  });
});

test("a Canvas file name may start with a number", async () => {
  expect(Object.keys((await read(named("b_4432_90402_20271103_scan.py"))).students)).toEqual(["4432"]);
});

test("Moodle", async () => {
  const { platform, students } = await read(
    named(
      "Student Ä_31_assignsubmission_file/src/A.java",
      "Student B_32_assignsubmission_file_/A.java",
      "Student C_33_assignsubmission_file_my_scan.py",
      "Default group_assignsubmission_file/a.py",
    ),
  );
  expect(platform).toBe("moodle");
  expect(students).toMatchObject({
    31: { name: "Student Ä", files: ["src/A.java"] },
    32: { files: ["A.java"] },
    33: { files: ["my_scan.py"] },
    "Default group": { group: "Default group" },
  });
});

test("Moodle's VPL: each attempt with its time, and no student called Report", async () => {
  const [a, team] = ["Ä Student 2 12 a_student", "Ferns Group 7"];
  const files = named(
    `${a}/2027-02-03-09-00-00/old.py`,
    `${a}/2027-02-03-09-00-00.ceg/grade.txt`,
    `${a}/2027-02-10-18-04-11/src/new.py`,
    `${a}/2027-02-10-18-04-11.ceg/execution.txt`,
    `${team}/2027-02-01-10-00-00/x.py`,
    "Report.txt",
  );
  expect(await read(files)).toEqual({
    platform: "moodle-vpl",
    students: {
      [a]: {
        name: "Ä Student 2",
        submittedAt: "2027-02-10T18:04:11",
        files: ["src/new.py"],
        before: [["2027-02-03T09:00:00", "old.py"]],
      },
      [team]: { name: "Ferns Group", submittedAt: "2027-02-01T10:00:00", files: ["x.py"] },
    },
    ignored: ["Report.txt"],
  });
});

test("Blackboard: each attempt, and names from the receipts", async () => {
  const [early, late] = ["Lab_1_a_b_attempt_2027-02-03-09-00-00", "Lab_1_a_b_attempt_2027-02-03-18-04-11"];
  const files = {
    ...named(`${early}_old.py`, `${late}_new.py`, "Lab_1_c_d_attempt_2027-02-01-10-00-00_x.py"),
    [`${late}.txt`]: "Nom : Student A (a_b)\r\n",
  };
  expect(await read(files)).toEqual({
    platform: "blackboard",
    students: {
      a_b: {
        name: "Student A",
        submittedAt: "2027-02-03T18:04:11",
        files: ["new.py"],
        before: [["2027-02-03T09:00:00", "old.py"]],
      },
      c_d: { submittedAt: "2027-02-01T10:00:00", files: ["x.py"] },
    },
    ignored: [],
  });
});

test("Brightspace: attempts are compared as dates", async () => {
  const { platform, students, ignored } = await read(
    named(
      "51-9 - Student A - Jan 30, 2027 1159 PM - old.py",
      "51-9 - Student A - Feb 3, 2027 1204 AM - my - scan.py",
      "52-9 - Student B - Feb 3, 2027 604 PM/a.py",
      "index.html",
    ),
  );
  expect([platform, ignored.length]).toEqual(["brightspace", 1]);
  expect(students).toEqual({
    51: {
      name: "Student A",
      submittedAt: "2027-02-03T00:04:00",
      files: ["my - scan.py"],
      before: [["2027-01-30T23:59:00", "old.py"]],
    },
    52: { name: "Student B", submittedAt: "2027-02-03T18:04:00", files: ["a.py"] },
  });
});

test("Gradescope: ids stay text, and groups keep their members", async () => {
  const metadata = `submission_1:
  :submitters:
  - { ":name": Student A, ":sid": 007 }
  - :name: Student B
    :email: b@example.edu
  :created_at: 2027-02-03 18:04:11.250000000 -08:00
...
---
submission_2:
  :submitters:
`;
  const { platform, students } = await read(
    { ...named("submission_1/a.py", "submission_2/a.py"), "submission_metadata.yml": metadata },
    "assignment_5_export",
  );
  expect([platform, Object.keys(students)]).toEqual(["gradescope", ["007", "submission_2"]]);
  expect(students["007"]).toMatchObject({
    submittedAt: "2027-02-04T02:04:11.250Z",
    members: [{ id: "007" }, { id: "b@example.edu" }],
  });
});

test("Gradescope: two people with one roster id are both graded", async () => {
  const entry = (n) =>
    `submission_${n}:\n  :submitters:\n  - :sid: none\n    :email: s${n}@example.edu\n  :created_at: 2027-02-0${n} 01:00:00.000000000 Z\n`;
  const { students } = await read({
    ...named("submission_1/a.py", "submission_2/a.py"),
    "submission_metadata.yml": `---\n${entry(1)}...\n${entry(2)}`,
  });
  expect(Object.keys(students)).toEqual(["s1@example.edu", "s2@example.edu"]);
});

test("Gradescope: a CSV has the time of each question", async () => {
  const { students } = await read({
    ...named("submission_1/a.py"),
    "submission_metadata.csv": `First Name,Last Name,Student ID,Email,Status,Submission ID,Question 1 Submitted At,Question 2 Submitted At,
Ada,Roe,031,a@example.edu,Ungraded,1,2027-02-03 19:00:00 -0800,2027-02-02 08:00:00 -0800
Bo,Poe,032,b@example.edu,Missing
`,
  });
  expect(students["031"]).toMatchObject({ name: "Ada Roe", submittedAt: "2027-02-04T03:00:00.000Z" });
});

test("cloned repositories lose their prefix", async () => {
  const result = JSON.stringify({ classroom: "cs-1", assignment: "grid-scan" });
  const clones = await read({
    ...named("cs-1-grid-scan-a-b/a.py", "cs-1-grid-scan-group-2/a.py", "scores.csv"),
    "cs-1-grid-scan-a-b/result.json": result,
  });
  expect([clones.platform, Object.keys(clones.students)]).toEqual(["repositories", ["a-b", "group-2"]]);
  expect(Object.keys((await read(named("hw-1-x-y/a.py", "hw-1-x-z/a.py"), "hw-1-submissions")).students)).toEqual([
    "x-y",
    "x-z",
  ]);
});

test("a class of one is not taken for a folder round a class", async () => {
  const { deliveries } = await openDownload(folder(named("only/main.py", "only/helper.py")));
  expect(deliveries.map(({ id }) => id)).toEqual(["only"]);
});

test("a student's zip, a damaged zip and a zip among other work are each one submission", async () => {
  const canvas = await zipOf(named("a_101_70001_a.js", "b_102_70002_a.js"));
  const idsIn = async (files) => (await openDownload(folder(files))).deliveries.map(({ id }) => id);
  expect(await idsIn({ "only.zip": await zipOf(named("main.py", "helper.py")) })).toEqual(["only"]);
  expect(await idsIn({ "cut.zip": canvas.subarray(0, 60) })).toEqual(["cut"]);
  expect(await idsIn({ "submissions.zip": canvas, "other.py": "x" })).toEqual(["other", "submissions"]);
});
