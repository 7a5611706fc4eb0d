// Grades functions of the form `async (io) => {}`, which play students' programs without a process.

import { openDownload } from "../../src/1-intake/download.js";
import { asStudent } from "../../src/3-observe/in-process.js";
import { scoreEvaluation } from "../../src/5-score/rubric.js";
import { decide, nothingDecided } from "../../src/6-class/decide.js";
import { loadAssignment } from "../../src/assignment/load.js";
import { programWith, specimensOf } from "../../src/authoring/verify-mistakes.js";
import { attemptsIn, joined } from "../../src/pipeline/attempts.js";
import { Examiner } from "../../src/pipeline/examine.js";
import { gradeSubmission } from "../../src/pipeline/grade-submission.js";
import { proveForGrading } from "../../src/pipeline/proof/prove.js";
import { runnableOf } from "../../src/run/invocation.js";
import { doubler } from "./assignments.js";
import { folder } from "./files.js";
import { byId, resultsWith } from "./results.js";

export const doubles = async (io) => io.print(String(2 * (await io.readLine())));
export const prints = (text) => async (io) => io.write(text);

/** An assignment, ready to score programs. `having` scores its reference with some steps changed. */
export async function bench(name, seed = 1) {
  const loaded = await loadAssignment(name);
  const examiner = await Examiner.create(loaded, seed);
  const specimens = Object.fromEntries(specimensOf(loaded.assignment).map(({ id, changes }) => [id, changes[0]]));
  const scoreOf = async (runnable) => scoreEvaluation(loaded.rubric, await examiner.examine(runnable));
  return {
    loaded,
    specimens,
    score: (program) => scoreOf(runnableOf(program)),
    examine: (...changes) => examiner.examine(programWith(loaded.reference, changes)),
    having: (...changes) => scoreOf(programWith(loaded.reference, changes)),
  };
}

/**
 * Like `grade`, with nothing built or written. The files go through intake, parsing and the source rules, and a function
 * runs in each program's place: `programs` is one for everybody, or has one for each id. Or else `programOf`
 * chooses one by the text of the source.
 */
export async function gradeInProcess(name, submissions, programs = doubles, { seed = 1, cache, programOf } = {}) {
  const { loaded } = await proveForGrading(await loadAssignment(name));
  const examiner = await Examiner.create(loaded, seed);
  const download = await openDownload(typeof submissions === "string" ? submissions : folder(submissions));
  const graded = [];
  let runs = 0;
  for (const { attempt, ...delivery } of attemptsIn(download, loaded.settings.attempts).attempts) {
    const own = typeof programs === "function" ? programs : programs[delivery.id];
    const assessor = {
      conditions: async () => "",
      assess: async (project) => ({
        status: "graded",
        sandbox: "none",
        evaluation: await examiner.examine(runnableOf(asStudent(own ?? programOf(project.sources[0].text))), {
          project,
        }),
      }),
    };
    const course = { loaded, assessor, cache, reuse: true, conditions: String(seed) };
    const { result, ran } = await gradeSubmission(delivery, course);
    graded.push({ ...result, attempt });
    runs += Number(ran);
  }
  download.close();
  const { platform, ignored, canvas } = download;
  const { id, title } = loaded.assignment;
  const about = {
    assignment: id,
    title,
    platform,
    ignored,
    replayCommand: `gridgrade replay ${id}`,
    latePolicy: loaded.settings.late,
    attemptRule: loaded.settings.attempts,
    canvas,
  };
  const { results } = decide(resultsWith(joined(graded), about), nothingDecided);
  return { results, by: byId(results), runs };
}

/** The result of one function, where the source does not matter. */
export async function checkInProcess(name, program) {
  return (await gradeInProcess(name, { "a.js": doubler }, program)).by.a;
}
