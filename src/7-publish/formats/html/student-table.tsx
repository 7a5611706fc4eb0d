import type { VNode } from "preact";
import { isHeld, openReview } from "../../../6-class/settled.js";
import { urgencyOf } from "../../../6-class/statistics.js";
import { publishedIdOf, publishedNameOf } from "../../../6-class/teams.js";
import type { Results, SubmissionResult } from "../../../model/results.js";
import { attemptWords, searchWordsOf, summaryOf, withTitles } from "../summary.js";
import { SearchableTable } from "./searchable-table.js";

function StudentRow({ result, link }: { result: SubmissionResult; link: string }): VNode {
  const { finalScore, automatic, late } = result;
  const [id, name] = [publishedIdOf(result), publishedNameOf(result)];
  const review = openReview(result).map((reason) => withTitles(reason, result));
  return (
    <tr data-words={searchWordsOf(result)}>
      <th scope="row">
        <a href={link}>{name ?? id}</a>
        {name && <span class="soft"> {id}</span>}
        {result.attempts && <div class="soft">{attemptWords(result)}</div>}
      </th>
      <td class="number" data-score={finalScore ?? -1}>
        {finalScore ?? "none"}
        {automatic && automatic.score !== result.score && <div class="soft">auto {automatic.score ?? "none"}</div>}
        {late && <div class="soft">late −{late.penalty}</div>}
      </td>
      <td>{summaryOf(result, true)}</td>
      <td>
        {review.length > 0 && [
          <span key="badge" class="badge review">
            {isHeld(result) ? "Held" : "Review"}
          </span>,
          ` ${review.join("; ")}`,
        ]}
      </td>
    </tr>
  );
}

export function StudentTable({ results, linkTo }: { results: Results; linkTo(id: string): string }): VNode {
  const headings = [
    { title: "Student" },
    { title: "Score", isNumber: true },
    { title: "Findings" },
    { title: "Review" },
  ];
  const rows = results.submissions
    .toSorted((a, b) => urgencyOf(a) - urgencyOf(b))
    .map((result) => <StudentRow key={result.id} result={result} link={linkTo(result.id)} />);
  return <SearchableTable headings={headings} rows={rows} placeholder="Search this page" />;
}
