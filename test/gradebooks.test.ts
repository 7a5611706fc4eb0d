import { readFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { beforeAll, describe, expect, test } from "vitest";
import { openZip } from "../src/1-intake/zip.js";
import { withLatePenalty } from "../src/6-class/late.js";
import { readOverrides } from "../src/6-class/overrides-csv.js";
import { readCanvasGradebook } from "../src/7-publish/formats/gradebook/canvas.js";
import { fillGradebook } from "../src/7-publish/formats/gradebook/fill.js";
import { writeFiles } from "../src/files/write.js";
import { zipOf } from "../src/files/zip.js";
import { alwaysFour, doubler, doubling, folder, grade, gridgrade, scoresOf } from "./support.js";

const semicolons = (text) => text.replace(/"[^"]*"|,/g, (match) => (match === "," ? ";" : match));
const excelForms = {
  clean: (text) => text,
  "a byte order mark and CRLF": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  semicolons,
  "decimal commas": (text) => semicolons(text).replace(/(\d)\.(\d)/g, "$1,$2"),
  "a sep= line": (text) => `sep=;\n${semicolons(text)}`,
  "another letter case": (text) => text.replace(/.*/, (header) => header.toUpperCase()),
  "empty rows": (text) => text.replaceAll("\n", "\n,,,\n\n"),
  "a title above the header": (text) => `Grades, spring term\n\n${text}`,
  "UTF-16 with tabs": (text) => iconv.encode(semicolons(text).replaceAll(";", "\t"), "utf-16le", { addBOM: true }),
  "Windows-1252": (text) => iconv.encode(text, "windows-1252"),
};

async function namesInZip(file) {
  return (await openZip(readFileSync(file), "zip", 100)).entries.map(({ path }) => path);
}

describe("Canvas", () => {
  const book = (a = "", b = "") =>
    `Student,ID,SIS User ID,SIS Login ID,Section,Essay (7),Double (8)\n    Points Possible,,,,,10.00,15.00\n"Ä, Student",101,,a,S,9.5,${a}\n"B, Student",102,,b,S,EX,${b}\n"C, Student",103,,c,S,,3.5\n"D, Student",104,,d,S,,\n`;
  let graded: Awaited<ReturnType<typeof grade>>;
  beforeAll(async () => {
    const zip = await zipOf({
      "a_101_9001_x.js": doubler,
      "b_LATE_102_9002_x.js": alwaysFour,
      "c_103_9003_x.pdf": "%PDF",
      "e_105_9005_x.js": doubler,
    });
    graded = await grade(doubling("late: { percentPerDay: 20 }"), join(folder({ "class.zip": zip }), "class.zip"));
  });

  test("two commands go from the zip to the gradebook, scaled, with all else as it was", async () => {
    const into = join(folder({ "book.csv": book() }), "book.csv");
    const { stdout, stderr } = await gridgrade(["export", "canvas", join(graded.out, "results.json"), "--into", into]);
    expect(stdout).toBe(book("15", "4.5"));
    expect(stderr).toMatch(
      /102\) got 4.5 but still awaits review.*103\) was not graded.*104\) has no submission.*105 \(e\) could not be matched/s,
    );
    expect(graded.by[102]).toMatchObject({ score: 50, late: { penalty: 20 }, finalScore: 30 });
  });

  test.each(Object.entries(excelForms))("a gradebook with %s", (_, save) => {
    const { content } = fillGradebook(
      graded.results,
      readCanvasGradebook(Buffer.from(save(book())), "book.csv", graded.results),
    );
    const { students, column } = readCanvasGradebook(Buffer.from(content), "book.csv", graded.results);
    expect(students.map(({ row }) => row.cells[column].replace(",", "."))).toEqual(["15", "4.5", "3.5", ""]);
    expect(students[0].label).toBe("Ä, Student (101)");
  });

  test("a Canvas id is never taken for someone's student number", () => {
    const { content } = fillGradebook(
      graded.results,
      readCanvasGradebook(Buffer.from(book().replace("104,,", "104,105,")), "book.csv", graded.results),
    );
    expect(content).toContain("104,105,d,S,,\n");
  });

  test("an unclear column is asked for", () => {
    const read = (column) =>
      readCanvasGradebook(Buffer.from(book().replace("Double", "Other")), "book.csv", graded.results, column);
    expect(() => read()).toThrow(/--column.*"Essay \(7\)", "Other \(8\)"/);
    expect([read("other").column, read("7").column]).toEqual([6, 5]);
  });

  test("the feedback zip keeps both ids", async () => {
    const out = join(folder(), "feedback.zip");
    await gridgrade(["export", "canvas-feedback", join(graded.out, "results.json"), "--out", out]);
    expect(await namesInZip(out)).toEqual(
      ["a_101_9001", "b_102_9002", "c_103_9003", "e_105_9005"].map((name) => `${name}_feedback.html`),
    );
  });
});

test("Moodle: the worksheet in two languages, and the feedback zip", async () => {
  const { out } = await grade(doubling(), {
    "Student A_31_assignsubmission_file/a.js": alwaysFour,
    "Student B_32_assignsubmission_file/a.pdf": "",
  });
  const exported = (format, ...flags) => gridgrade(["export", format, join(out, "results.json"), ...flags]);
  const english = (value) =>
    `Identifier,"Full name",Grade,"Maximum Grade","Last modified (grade)"\nParticipant 31,"Student A",${value},25.00,-\nParticipant 32,"Student B",,25.00,-\n`;
  const german = (value) => `ID,Name,Bewertung,Bestwertung\nTeilnehmer/in31,Student A,${value},"25,00"\n`;
  const sheets = folder({ "en.csv": english(""), "de.csv": german("") });
  expect((await exported("moodle", "--into", join(sheets, "en.csv"))).stdout).toBe(english("12.5"));
  expect((await exported("moodle", "--into", join(sheets, "de.csv"), "--column", "Bewertung")).stdout).toBe(
    german('"12,5"'),
  );
  await exported("moodle-feedback", "--out", join(sheets, "back.zip"));
  expect(await namesInZip(join(sheets, "back.zip"))).toContain("Student A_31_assignsubmission_file/feedback.html");
});

describe("overrides", () => {
  const items = [{ id: "tests", maxScore: 100 }];
  const read = (content) => readOverrides(join(folder({ "o.csv": content }), "o.csv"), items);

  test("they survive a regrade, show beside the automatic score, and warn once the work has changed", async () => {
    const [assignment, submissions, out] = [doubling(), folder({ "a.js": alwaysFour, "007.pdf": "" }), folder()];
    const again = () => grade(assignment, submissions, [], { out });
    await again();
    writeFiles(out, {
      "overrides.csv": "student,item,points,comment\na,tests,75.5,Nearly\n7,total,60,Read on paper\nnobody,total,1,\n",
    });
    expect((await gridgrade(["export", "markdown", join(out, "results.json")])).stdout).toContain("75.5 / 100");
    const first = await again();
    expect([scoresOf(first), first.by.a.automatic.score, first.by["007"].items[0].score]).toEqual([
      { a: 75.5, "007": 60 },
      50,
      60,
    ]);
    expect(first.stderr).toContain("there is no");
    expect(first.stderr).not.toContain("has changed");
    expect(readFileSync(join(out, "feedback/a.txt"), "utf8")).toContain("(automatic score: 50). Nearly");

    writeFiles(submissions, { "a.js": doubler });
    await again();
    const changed = await again();
    expect([changed.by.a.score, changed.stderr]).toEqual([
      75.5,
      expect.stringContaining("The submission of a has changed"),
    ]);
    writeFiles(out, { "overrides.csv": "" });
    expect(scoresOf(await again())).toEqual({ a: 100, "007": null });
  });

  test.each(Object.entries(excelForms))("with %s", (_, save) => {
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
});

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
