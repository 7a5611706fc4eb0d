// Classes whose downloads have times, graded without a process and stored as `grade` stores them.

import { withManualItems } from "../../src/5-score/manual.js";
import { scoringOf } from "../../src/5-score/rubric.js";
import { decide, nothingDecided } from "../../src/6-class/decide.js";
import { OutputFolder } from "../../src/7-publish/output-folder.js";
import { loadAssignment } from "../../src/assignment/load.js";
import { doubler, doubling } from "./assignments.js";
import { folder } from "./files.js";
import { doubles, gradeInProcess, prints } from "./in-process.js";

/** Sources that get 100, 50 and 0. */
export const sources = { right: `// right\n${doubler}`, half: `// half\n${doubler}`, wrong: `// wrong\n${doubler}` };
const programs = { right: doubles, half: prints("4\n"), wrong: prints("7\n") };

export const dueOn = (day) => `late: { due: 2027-02-${day} 23:59, zone: UTC, percentPerDay: 10 }\n`;

/** A Blackboard download, from words such as "a 10 right": who, on which day of February, and what. */
export function handedIn(...attempts) {
  const files = attempts.map((attempt) => {
    const [id, day, kind] = attempt.split(" ");
    return [`HW_${id}_attempt_2027-02-${day}-09-00-00_main.${sources[kind] ? "js" : "pdf"}`, sources[kind] ?? ""];
  });
  return Object.fromEntries(files);
}

export async function gradedBySource(download, yaml = "") {
  const assignment = doubling(yaml);
  const { results } = await gradeInProcess(
    assignment,
    download,
    {},
    { programOf: (text) => programs[/\w+/.exec(text)[0]] },
  );
  const { rubric, manual } = await loadAssignment(assignment);
  const submissions = results.submissions.map((result) => withManualItems(result, manual));
  const about = {
    command: "grade",
    rubricId: "r",
    scoring: scoringOf(rubric),
    attemptRule: results.attemptRule ?? "best",
  };
  return decide({ ...results, ...about, submissions }, nothingDecided).results;
}

export async function stored(results, out = folder()) {
  const opened = await OutputFolder.open(out, () => {});
  await opened.publish(results, { keepsOthers: false });
  await opened.close();
  return out;
}
