import { paragraphs, section, wrap } from "../../7-publish/formats/text/layout.js";
import { tableText } from "../../7-publish/formats/text/table.js";
import { groupBy } from "../../model/group-by.js";
import { counted, listed } from "../../model/words.js";
import type { Term, TermStudent } from "../term.js";
import { meanOf } from "../trends.js";
import { scoreWords, totalWords } from "./words.js";

const shownChanges = 30;

/** For each assignment, the students whose score is open, by the reason. */
export function openScoresOf({
  assignments,
  students,
}: Term): { name: string; why: string; students: TermStudent[] }[] {
  return assignments.flatMap(({ name }, at) => {
    const open = students.filter(({ scores }) => scores[at]?.state === "open");
    return [...groupBy(open, ({ scores }) => scores[at]?.why ?? "")].map(([why, some]) => ({
      name,
      why,
      students: some,
    }));
  });
}

/** A zero may be for work that came in under another id, so those who have one are named beside it. */
export function strangerWarnings({ assignments, students }: Term): string[] {
  return assignments.flatMap(({ name, strangers }, at) => {
    if (strangers.length === 0) return [];
    const who = listed(strangers.map((each) => (each.name ? `${each.id} (${each.name})` : each.id)));
    const missing = students.flatMap(({ student, scores }) => (scores[at]?.state === "missing" ? student.id : []));
    const zeros = missing.length > 0 ? ` Counted as handing in nothing: ${listed(missing)}.` : "";
    return `${name}: Not on the roster, and so in no total: ${who}.${zeros} To give such work to a student, list it under aliases in the course file.`;
  });
}

/** What `term` prints. */
export function termText(term: Term, changes: string[]): string {
  const { title, assignments, students, hasSlipDays } = term;
  const rows = students.map((each) => [
    `${each.student.id} ${each.student.name}`.trim(),
    totalWords(each),
    ...(hasSlipDays ? [String(each.slipDaysLeft)] : []),
    each.scores.map(scoreWords).join(", "),
  ]);
  const totals = students.flatMap(({ total }) => total ?? []);
  const mean = totals.length > 0 ? `; mean ${Math.round(10 * meanOf(totals)) / 10}` : "";
  const more =
    changes.length > shownChanges
      ? [`and ${changes.length - shownChanges} more; see score-changes.csv in each folder`]
      : [];
  const sections = [
    [
      ...wrap(
        `${title}, out of 100: ${assignments.map(({ name, weight }) => `${name} (weight ${weight})`).join(", ")}`,
      ),
      tableText(["Student", "Total", ...(hasSlipDays ? ["Slip days left"] : []), "Scores, in percent"], rows),
      `${totals.length} of ${counted(students.length, "student")} with a total${mean}.`,
    ],
    section(
      "Open, so there is no total yet:",
      openScoresOf(term).map(
        ({ name, why, students }) => `${name}, ${listed(students.map(({ student }) => student.id))}: ${why}`,
      ),
    ),
    section("Changed in the assignments' own results and reports:", [...changes.slice(0, shownChanges), ...more]),
  ];
  return paragraphs(sections);
}
