// `term` on a large course. Its results are those of a small class that was really graded, repeated under new ids.
import { mkdirSync, mkdtempSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { timed } from "./timing.mjs";

const [students, assignments] = [1500, 15];
const dayOf = (days) => new Date(Date.UTC(2027, 0, 4 + days)).toISOString().slice(0, 10);

/** One submission in ten is late by up to three days, and one in thirty is missing. */
function resultsFor(week, graded) {
  const submissions = Array.from({ length: students }, (_, at) => {
    const luck = (at * 7 + week * 13) % 30;
    const student = { name: `Student ${at}`, submittedAt: `${dayOf(7 * week + (luck < 3 ? luck + 1 : 0))}T12:00:00Z` };
    return luck === 29 ? [] : { ...graded.submissions[(at + week) % graded.submissions.length], id: `s${at}`, student };
  });
  const latePolicy = { due: `${dayOf(7 * week)} 23:59`, zone: "America/Denver", percentPerDay: 10 };
  const { submissions: _, ...about } = graded;
  return {
    ...about,
    similar: [],
    latePolicy: { ...latePolicy, maxPercent: 100, graceMinutes: 0, extensions: {} },
    submissions: submissions.flat(),
  };
}

export function term({ work, bin, report }, graded) {
  const tests = graded.submissions[0].checks.length;
  const course = mkdtempSync(join(work, "course-"));
  const weeks = Array.from({ length: assignments }, (_, week) => `week-${week + 1}`);
  for (const [week, name] of weeks.entries()) {
    mkdirSync(join(course, name, ".gridgrade"), { recursive: true });
    writeFileSync(join(course, name, "results.json"), JSON.stringify(resultsFor(week, graded), undefined, 2));
  }
  const roster = Array.from({ length: students }, (_, at) => `s${at},Student ${at}\n`);
  writeFileSync(join(course, "roster.csv"), `id,name\n${roster.join("")}`);
  const listed = weeks.map((name) => `  - { results: ${name} }\n`).join("");
  writeFileSync(join(course, "course.yaml"), `roster: roster.csv\nslipDays: 3\nassignments:\n${listed}`);
  const [last, lastAsGraded] = [
    join(course, weeks.at(-1), "results.json"),
    JSON.stringify(resultsFor(assignments - 1, graded), undefined, 2),
  ];
  const size = `${tests} tests and ${(statSync(last).size / 2 ** 20).toFixed(0)} MB of results each`;

  const peakFile = join(work, "peak");
  const runs = [
    `\`term\`, 1,500 students and 15 assignments of ${size}, all new`,
    "With only the last one new",
    "With none new",
  ];
  for (const name of runs) {
    if (name === runs[1]) writeFileSync(last, lastAsGraded);
    const args = ["--require", resolve("bench/peak-memory.cjs"), bin, "term", course, "--json"];
    const { time, stdout } = timed(process.execPath, args, {
      env: { ...process.env, PEAK_FILE: peakFile },
      maxBuffer: 2 ** 28,
    });
    if (JSON.parse(stdout).students.filter(({ total }) => total > 0).length !== students)
      throw new Error("a total is missing");
    const megabytes = Number(readFileSync(peakFile, "utf8")) / 1024;
    report(name, `${time.toFixed(1)} s and ${megabytes.toFixed(0)} MB`, "under 10 s and 500 MB");
  }
}
