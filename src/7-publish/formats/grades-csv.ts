import { gradebookScore, openReview, unmarkedItems } from "../../6-class/settled.js";
import { passRatesOf } from "../../6-class/statistics.js";
import { publishedIdOf, publishedNameOf } from "../../6-class/teams.js";
import { csvOf } from "../../files/csv-text.js";
import type { Results } from "../../model/results.js";
import { oneLine } from "./safe-text.js";

/** One row for each student. A student who was not graded has empty scores, never zeros, and one who is held has no final one. */
export function gradesCsv(results: Results): string {
  const items = passRatesOf(results).map(({ id }) => id);
  const header = [
    "id",
    "name",
    "status",
    "score",
    "max_score",
    "late_penalty",
    "final_score",
    "automatic_score",
    ...items,
    "findings",
    "review",
  ];
  const rows = results.submissions.map((each) => [
    ...[oneLine(publishedIdOf(each)), oneLine(publishedNameOf(each) ?? each.student.group ?? ""), each.status],
    ...[
      unmarkedItems(each).length > 0 ? null : each.score,
      each.maxScore,
      each.late?.penalty,
      gradebookScore(each),
      (each.automatic ?? each).score,
    ],
    ...items.map((id) => each.items.find((item) => item.id === id && item.manual !== "unmarked")?.score),
    each.findings.map(({ id }) => id).join(" "),
    oneLine(openReview(each).join("; ")),
  ]);
  return csvOf([header, ...rows]);
}
