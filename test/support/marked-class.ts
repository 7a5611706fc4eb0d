// A small class on an assignment with two items of tests, and one that a person marks.

import { withManualItems } from "../../src/5-score/manual.js";
import { scoringOf } from "../../src/5-score/rubric.js";
import { decide } from "../../src/6-class/decide.js";
import { parseOverrides } from "../../src/6-class/overrides-csv.js";
import { loadAssignment } from "../../src/assignment/load.js";
import { assignmentOf, doubler } from "./assignments.js";
import { gradeInProcess } from "./in-process.js";
import { byId } from "./results.js";

export const markedAssignment = (manual = true) =>
  assignmentOf(
    { two: ["2\n", "4\n"], five: ["5\n", "10\n"], ninety: ["90\n", "180\n"] },
    `rubric:
  - { id: small, title: Small numbers, points: 60, cases: [two, five] }
  - { id: large, title: Large numbers, points: 30, cases: [ninety] }
${manual ? "  - { id: design, title: Design, points: 10, manual: true }" : ""}
costs: { extra-output: 5 }
`,
  );

/** Each student's answer to the number n, as JavaScript. */
export const answers = {
  ada: "2 * n",
  bo: "n * n",
  cy: "n ** 2",
  di: "(n * n) | 0",
  ed: "n > 50 ? 7 : 2 * n",
  flo: "n > 50 ? 9 : 2 * n",
  gus: '2 * n + "\\nGoodbye"',
};

/** As `grade` stores it before any decision. hal handed in no program. */
export async function markedClass(manual = true) {
  const assignment = markedAssignment(manual);
  const loaded = await loadAssignment(assignment);
  const programOf = (answer) => async (io) =>
    io.print(String(new Function("n", `return ${answer}`)(Number(await io.readLine()))));
  const { results } = await gradeInProcess(
    assignment,
    { ...Object.fromEntries(Object.keys(answers).map((id) => [`${id}.js`, `// by ${id}\n${doubler}`])), "hal.pdf": "" },
    {
      ...Object.fromEntries(Object.entries(answers).map(([id, answer]) => [id, programOf(answer)])),
      hal: programOf("0"),
    },
  );
  const submissions = results.submissions.map((result) => withManualItems(result, loaded.manual));
  return { ...results, command: "grade", scoring: scoringOf(loaded.rubric), submissions };
}

/** The results with some rows of overrides.csv and some actions of the app, whose entries are called e0, e1 and so on. */
export function decidedWith(results, rows = [], actions = [], earlier = results) {
  const csv = Buffer.from(["student,item,points,comment,adjust,line,lateness", ...rows, ""].join("\n"));
  const entries = actions.map((action, at) => ({ format: 1, id: `e${at}`, at: "", ...action }));
  const items = (results.submissions[0].automatic ?? results.submissions[0]).items;
  const decided = decide(
    results,
    { rows: parseOverrides(csv, "o.csv", items), journal: { entries, warnings: [] } },
    earlier,
  );
  return { ...decided, by: byId(decided.results) };
}

/** Students as an action names them. */
export const seenIn = (results, ...ids) => ids.map((id) => ({ id, fingerprint: byId(results)[id].fingerprint }));
