import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openDownload } from "../src/1-intake/download.js";
import { under } from "../src/files/read.js";
import { zipOf } from "../src/files/zip.js";
import { doubler, doubling, folder, grade, scoresOf } from "./support.js";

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
      deliveries.map(({ id, student, entries }) => [id, { ...student, files: paths(entries) }]),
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

test("Blackboard: the latest attempt, and names from the receipts", async () => {
  const [early, late] = ["Lab_1_a_b_attempt_2027-02-03-09-00-00", "Lab_1_a_b_attempt_2027-02-03-18-04-11"];
  const files = {
    ...named(`${early}_old.py`, `${late}_new.py`, "Lab_1_c_d_attempt_2027-02-01-10-00-00_x.py"),
    [`${late}.txt`]: "Nom : Student A (a_b)\r\n",
  };
  expect(await read(files)).toEqual({
    platform: "blackboard",
    students: {
      a_b: { name: "Student A", submittedAt: "2027-02-03T18:04:11", files: ["new.py"] },
      c_d: { submittedAt: "2027-02-01T10:00:00", files: ["x.py"] },
    },
    ignored: [`${early}_old.py`],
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
  expect([platform, ignored.length]).toEqual(["brightspace", 2]);
  expect(students).toEqual({
    51: { name: "Student A", submittedAt: "2027-02-03T00:04:00", files: ["my - scan.py"] },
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

test("the built command grades an export with YAML or CSV metadata", async () => {
  const yaml = { "submission_metadata.yml": "submission_1:\n  :submitters:\n  - :sid: '07'\n" };
  const csv = { "submission_metadata.csv": "Name,Student ID,Submission ID\nStudent A,07,1\n" };
  for (const metadata of [yaml, csv])
    expect((await grade(doubling(), { ...metadata, "submission_1/a.js": doubler })).by["07"].score).toBe(100);
});

test("where the latest attempt cannot be graded, the instructor hears of the earlier one", async () => {
  const files = { "L_a_attempt_2027-02-03-09-00-00_a.js": doubler, "L_a_attempt_2027-02-03-10-00-00_notes.pdf": "" };
  expect((await grade(doubling(), files)).by.a.review.join()).toContain("an earlier attempt");
});

test("a Canvas file name may start with a number", async () => {
  expect(Object.keys((await read(named("b_4432_90402_20271103_scan.py"))).students)).toEqual(["4432"]);
});

test("a class of one is not taken for a folder round a class", async () => {
  const { deliveries } = await openDownload(folder(named("only/main.py", "only/helper.py")));
  expect(deliveries.map(({ id }) => id)).toEqual(["only"]);
});

test("an LMS's zip alone in a folder is the class, and a student's zip is one submission", async () => {
  const canvas = await zipOf({ "a_101_70001_a.js": doubler, "b_102_70002_a.js": doubler });
  const { results } = await grade(doubling(), { "submissions.zip": canvas, "gradebook.csv": "" });
  expect(scoresOf({ results })).toEqual({ 101: 100, 102: 100 });
  expect(results.ignored.map(({ path }) => path)).toEqual(["gradebook.csv"]);

  const idsIn = async (files) => (await openDownload(folder(files))).deliveries.map(({ id }) => id);
  expect(await idsIn({ "only.zip": await zipOf(named("main.py", "helper.py")) })).toEqual(["only"]);
  expect(await idsIn({ "cut.zip": canvas.subarray(0, 60) })).toEqual(["cut"]);
  expect(await idsIn({ "submissions.zip": canvas, "other.py": "x" })).toEqual(["other", "submissions"]);
});

test.skipIf(process.platform === "win32")("a bad submission is refused alone, with its reason", async () => {
  const patched = (zip, from, to) => Buffer.from(zip.toString("latin1").replaceAll(from, to), "latin1");
  const withCentralField = (zip, offset, value) => {
    zip.writeUInt32LE(value, zip.indexOf("PK\x01\x02", 0, "latin1") + offset);
    return zip;
  };
  const good = () => zipOf({ "xx/a.js": doubler });
  let deep = await good();
  for (let depth = 0; depth < 5; depth++) deep = await zipOf({ "more.zip": deep });
  const submissions = folder({
    "backslashes.zip": patched(await good(), "xx/", "xx\\"),
    "climbs.zip": patched(await good(), "xx/", "..\\"),
    "cut.zip": (await good()).subarray(0, 60),
    "checksum.zip": withCentralField(await good(), 16, 1),
    "huge.zip": withCentralField(await good(), 24, 900_000_000),
    "zipLink.zip": withCentralField(await good(), 38, 0o120777 * 65536),
    "deep.zip": deep,
    "link/b.js": doubler,
    "README.md": "",
  });
  symlinkSync("b.js", join(submissions, "link/a.js"));
  mkdirSync(join(submissions, "nothing"));
  const graded = await grade(doubling(), submissions);
  const reasons = {
    climbs: /outside/,
    cut: /damaged/,
    checksum: /checksum/,
    huge: /500 MB/,
    zipLink: /link/,
    deep: /nested/,
    link: /link/,
    nothing: /no files/,
  };
  for (const [id, reason] of Object.entries(reasons))
    expect(graded.by[id], id).toMatchObject({ score: null, reason: expect.stringMatching(reason) });
  expect([graded.exitCode, graded.by.backslashes.score]).toEqual([0, 100]);
  expect(graded.stdout).toContain("README.md: a file about the class");
});
