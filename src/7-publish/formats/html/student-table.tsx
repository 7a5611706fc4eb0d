import type { VNode } from "preact";
import { isHeld, openReview } from "../../../6-class/overrides.js";
import { urgencyOf } from "../../../6-class/statistics.js";
import type { Results, SubmissionResult } from "../../../model/results.js";
import { summaryOf } from "../summary.js";

/** Sorts and searches the table. Without it, the page still shows every student. */
export const tableScript = `
const body = document.querySelector("#students tbody");
const rows = [...body.rows].map((row) => ({ row, text: [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase() }));
const collator = new Intl.Collator(undefined, { numeric: true });
document.querySelector("#search").addEventListener("input", ({ target }) => {
  const words = target.value.toLowerCase().split(/\\s+/);
  for (const { row, text } of rows) row.hidden = !words.every((word) => text.includes(word));
  document.querySelector("#shown").textContent = rows.filter(({ row }) => !row.hidden).length;
});
const headings = [...document.querySelectorAll("#students thead th")];
headings.forEach((heading, column) => heading.addEventListener("click", () => {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const keyed = rows.map(({ row }) => ({ row, cell: row.cells[column] })).map(({ row, cell }) => ({ row, text: cell.textContent, score: cell.dataset.score }));
  keyed.sort((a, b) => sign * (a.score ? a.score - b.score : collator.compare(a.text, b.text)));
  body.replaceChildren();
  body.append(...keyed.map(({ row }) => row));
}));
`;

function StudentRow({ result, link }: { result: SubmissionResult; link: string }): VNode {
  const { id, student, finalScore, automatic, late } = result;
  const review = openReview(result);
  return (
    <tr>
      <th scope="row">
        <a href={link}>{student.name ?? id}</a>
        {student.name && <span class="soft"> {id}</span>}
      </th>
      <td class="number" data-score={finalScore ?? -1}>
        {finalScore ?? "none"}
        {automatic && <div class="soft">auto {automatic.score ?? "none"}</div>}
        {late && <div class="soft">late −{late.penalty}</div>}
      </td>
      <td>{summaryOf(result)}</td>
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
  return (
    <section>
      <div class="heading">
        <h2>
          Students (<span id="shown">{results.submissions.length}</span>)
        </h2>
        <input id="search" type="search" placeholder="Search names and findings" aria-label="Search students" />
      </div>
      <table id="students">
        <thead>
          <tr>
            {["Student", "Score", "Findings", "Review"].map((title) => (
              <th key={title} scope="col" class={title === "Score" ? "number" : undefined}>
                <button type="button">{title}</button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {results.submissions
            .toSorted((a, b) => urgencyOf(a) - urgencyOf(b))
            .map((result) => (
              <StudentRow key={result.id} result={result} link={linkTo(result.id)} />
            ))}
        </tbody>
      </table>
    </section>
  );
}
