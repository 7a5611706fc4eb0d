import type { VNode } from "preact";
import { isHeld, openReview } from "../../../6-class/settled.js";
import { urgencyOf } from "../../../6-class/statistics.js";
import { publishedIdOf, publishedNameOf } from "../../../6-class/teams.js";
import type { Results, SubmissionResult } from "../../../model/results.js";
import { attemptWords, searchWordsOf, summaryOf } from "../summary.js";

/** Sorts and searches the table, and keeps both in the history, so that going back shows the same view. */
export const tableScript = `
const body = document.querySelector("#students tbody");
const search = document.querySelector("#search");
const headings = [...document.querySelectorAll("#students thead th")];
const plain = (text) => text.normalize("NFD").replace(/\\p{M}/gu, "").toLowerCase();
const rows = [...body.rows].map((row) => ({ row, text: plain([...[...row.cells].map((cell) => cell.textContent), row.dataset.words].join(" ")) }));
const collator = new Intl.Collator(undefined, { numeric: true });
const view = { search: "", ...history.state };
function filter() {
  const whole = plain(view.search).trim();
  const words = rows.some(({ text }) => text.includes(whole)) ? [whole] : whole.split(/\\s+/);
  for (const { row, text } of rows) row.hidden = !words.every((word) => text.includes(word));
  document.querySelector("#shown").textContent = rows.filter(({ row }) => !row.hidden).length;
}
function sort() {
  for (const other of headings) other.removeAttribute("aria-sort");
  headings[view.column].ariaSort = view.sign > 0 ? "ascending" : "descending";
  const keyed = rows.map(({ row }) => ({ row, cell: row.cells[view.column] })).map(({ row, cell }) => ({ row, text: cell.textContent, score: cell.dataset.score }));
  keyed.sort((a, b) => view.sign * (a.score ? a.score - b.score : collator.compare(a.text, b.text)));
  body.replaceChildren();
  body.append(...keyed.map(({ row }) => row));
}
const keep = (change) => history.replaceState(Object.assign(view, change), "");
search.addEventListener("input", () => { keep({ search: search.value }); filter(); });
headings.forEach((heading, column) => heading.addEventListener("click", () => { keep({ column, sign: heading.ariaSort === "ascending" ? -1 : 1 }); sort(); }));
addEventListener("hashchange", () => keep({}));
search.value = view.search;
filter();
if (view.sign) sort();
`;

function StudentRow({ result, link }: { result: SubmissionResult; link: string }): VNode {
  const { finalScore, automatic, late } = result;
  const [id, name] = [publishedIdOf(result), publishedNameOf(result)];
  const review = openReview(result);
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
        <input
          id="search"
          type="search"
          autocomplete="off"
          placeholder="Search names and findings"
          aria-label="Search students"
        />
      </div>
      <div class="scrolls">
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
      </div>
    </section>
  );
}
