import type { VNode } from "preact";
import { aboutWords } from "../../7-publish/formats/follow-up-words.js";
import { Figures, pageOf } from "../../7-publish/formats/html/document.js";
import { SearchableTable } from "../../7-publish/formats/html/searchable-table.js";
import { tableScript } from "../../7-publish/formats/html/table-script.js";
import type { Term, TermAssignment, TermStudent } from "../term.js";
import { behind, fallingBehind, meanOf, recurringIn } from "../trends.js";
import { Heat, pictureStyles, Spread, Trend } from "./pictures.js";
import { openScoresOf, strangerWarnings } from "./summary.js";
import { nameOf, scoreWords, totalWords } from "./words.js";

/** Where the other pages are, from this one. */
export interface Links {
  toStudent(student: TermStudent): string;
  toFolder(assignment: TermAssignment): string;
}

const shownKinds = 12;
const shownNames = 50;

function Totals({ term, links }: { term: Term; links: Links }): VNode {
  const { assignments, students, hasSlipDays } = term;
  const folders = assignments.map(links.toFolder);
  const numbers = ["Total", ...(hasSlipDays ? ["Slip days left"] : []), ...assignments.map(({ name }) => name)];
  const headings = [{ title: "Student" }, ...numbers.map((title) => ({ title, isNumber: true }))];
  const rows = students.map((each) => (
    <tr key={each.student.id}>
      <th scope="row">
        <a href={links.toStudent(each)}>{nameOf(each)}</a>{" "}
        <span class="soft">
          {[each.student.name && each.student.id, each.student.section].filter(Boolean).join(" · ")}
        </span>
      </th>
      <td class="number" data-score={each.total ?? -1}>
        <b>{totalWords(each)}</b>
      </td>
      {hasSlipDays && <td class="number">{each.slipDaysLeft}</td>}
      {each.scores.map((score, at) => (
        <td key={at} class={score.state === "missing" ? "number bad" : "number"} data-score={score.percent ?? -1}>
          {score.page ? (
            <a href={`${folders[at]}/students/${encodeURIComponent(score.page)}.html`}>{scoreWords(score)}</a>
          ) : (
            scoreWords(score)
          )}
        </td>
      ))}
    </tr>
  ));
  return <SearchableTable headings={headings} rows={rows} placeholder="Search names and sections" isWide />;
}

/** The instructor's page for the term. */
export function termPage(term: Term, links: Links): string {
  const { title, assignments, students } = term;
  const totals = students.flatMap(({ total }) => total ?? []);
  const [open, strangers, falling] = [openScoresOf(term), strangerWarnings(term), fallingBehind(term)];
  const followUps = assignments.flatMap(({ name, followUps }) =>
    followUps.flatMap(({ state, about, names }) =>
      state === "open" ? `${name}: ${aboutWords[about]}, ${names.join(" and ")}` : [],
    ),
  );
  const linksTo = (some: TermStudent[]): VNode => (
    <>
      {some.slice(0, shownNames).map((each, at) => [
        at > 0 ? ", " : "",
        <a key={at} href={links.toStudent(each)}>
          {nameOf(each)}
        </a>,
      ])}
      {some.length > shownNames && ` and ${some.length - shownNames} more`}
    </>
  );
  const body = (
    <main>
      <header>
        <h1>{title}</h1>
        <Figures
          values={{
            "With a total": `${totals.length} of ${students.length}`,
            Mean: totals.length > 0 ? Math.round(10 * meanOf(totals)) / 10 : "none",
            "Falling behind": falling.length,
          }}
        />
      </header>
      {open.length + strangers.length + followUps.length > 0 && (
        <section class="notice">
          <h2>Still open</h2>
          <div class="scrolls">
            {open.map(({ name, why, students }) => (
              <p key={name + why}>
                {name}, {linksTo(students)}: {why}
              </p>
            ))}
            {[...strangers, ...followUps].map((words, at) => (
              <p key={at}>{words}</p>
            ))}
          </div>
        </section>
      )}
      <section>
        <h2>Scores on each assignment, in percent</h2>
        <div class="spreads">
          {assignments.map((assignment, at) => (
            <figure key={at}>
              <figcaption>
                <a href={`${links.toFolder(assignment)}/index.html`}>{assignment.name}</a>{" "}
                <span class="soft">weight {assignment.weight}</span>
              </figcaption>
              <Spread term={term} at={at} />
            </figure>
          ))}
        </div>
      </section>
      <section id="behind">
        <h2>Falling behind ({falling.length})</h2>
        <p class="soft">
          The mean of their last {behind.latest} scores is under {behind.below}%, or {behind.drop} points or more below
          that of their earlier ones.
        </p>
        <div class="scrolls">
          <table>
            <tbody>
              {falling.map(({ student, why }) => (
                <tr key={student.student.id}>
                  <th scope="row">{linksTo([student])}</th>
                  <td>
                    <Trend student={student} />
                  </td>
                  <td>{why}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </section>
      {(["mistakes", "slips"] as const).map((kind) => {
        const rows = recurringIn(term, kind);
        return (
          rows.length > 0 && (
            <section key={kind} id={kind}>
              <h2>{kind === "slips" ? "Slips" : "Mistakes"}, the most recurring first</h2>
              <Heat term={term} rows={rows.slice(0, shownKinds)} linksTo={linksTo} />
              {rows.length > shownKinds && (
                <p class="soft">The assignments' own pages have {rows.length - shownKinds} more.</p>
              )}
            </section>
          )
        );
      })}
      <Totals term={term} links={links} />
    </main>
  );
  return pageOf(`${title}: the term`, body, tableScript, pictureStyles);
}
