import type { VNode } from "preact";
import { commonMistakesOf, lookalikesOf } from "../../../6-class/groups.js";
import { awaitingReview, passRatesOf, statisticsOf } from "../../../6-class/statistics.js";
import type { Example } from "../../../model/evaluation.js";
import type { Results, SandboxKind } from "../../../model/results.js";
import { listed } from "../../../model/words.js";
import { fileNamesOf } from "../file-names.js";
import { slipsOf } from "../hints.js";
import { markerLinesOf } from "../markers.js";
import { questionIn } from "../question.js";
import { titleOf } from "../remarks.js";
import { describeProblem } from "../student-view.js";
import { testNameOf } from "../summary.js";
import { Figures, pageOf } from "./document.js";
import { ExampleView } from "./example.js";
import { Histogram } from "./histogram.js";
import { MarkerMeans } from "./markers.js";
import { StudentTable } from "./student-table.js";
import { tableScript } from "./table-script.js";

const shownGroups = 30;
const sandboxWords: Record<SandboxKind, string> = {
  bubblewrap: "programs ran in a sandbox",
  namespaces: "programs ran in a sandbox",
  landlock: "programs ran in a sandbox",
  user: "programs ran as an unprivileged user",
  none: "programs ran unconfined",
};

function rowFor(student: string): VNode {
  return (
    <details class="soft">
      <summary>To decide for all of them in overrides.csv</summary>
      Write <code>{student}</code> under student.
    </details>
  );
}

function PassRates({ results }: { results: Results }): VNode {
  return (
    <section>
      <h2>Full marks, by item</h2>
      <table class="rates">
        <tbody>
          {passRatesOf(results).map(({ id, title, full, of }) => (
            <tr key={id}>
              <th scope="row">{title}</th>
              <td class="track">
                <span class="bar" style={{ width: `${(100 * full) / (of || 1)}%` }} />
              </td>
              <td class="number">{of > 0 ? `${Math.floor((100 * full) / of)}%` : "to mark"}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** The instructor's page. Unlike a student's, it may show hidden cases. */
export function classPage(results: Results): string {
  const names = fileNamesOf(results);
  const linkTo = (id: string): string => `students/${encodeURIComponent(names.get(id) ?? "")}.html`;
  const people = new Map(results.submissions.map(({ id, student }) => [id, student.name]));
  const links = (ids: string[]): (VNode | string)[][] =>
    ids.map((id, at) => [
      at > 0 ? ", " : "",
      <a key={id} href={linkTo(id)}>
        {people.get(id) ?? id}
      </a>,
    ]);
  const exampleOf = (id: string, example: Example): VNode => (
    <>
      <p class="soft whose">One example, from {people.get(id) ?? id}:</p>
      {example.problem && <p>{describeProblem(example.problem)}</p>}
      <ExampleView example={example} whose="Theirs" />
    </>
  );
  const { graded, mean, median } = statisticsOf(results);
  const [mistakes, groups, slips] = [commonMistakesOf(results), lookalikesOf(results), slipsOf(results)];
  const { similar = [] } = results;
  const sections: Record<string, [title: string, count: number]> = {
    mistakes: ["Common mistakes", mistakes.length],
    groups: ["Unexplained failures", groups.length],
    edits: ["Slips", slips.length],
    similar: ["Similar pairs", similar.length],
  };
  const question = questionIn(results);
  return pageOf(
    `${results.title}: class results`,
    <main>
      <header>
        <div>
          <h1>{results.title}</h1>
          <p class="soft">{`Out of ${results.submissions[0]?.maxScore} · seed ${results.seed} · ${sandboxWords[results.sandbox]}`}</p>
        </div>
        <Figures
          values={{
            Graded: `${graded} of ${results.submissions.length}`,
            Mean: mean,
            Median: median,
            "To review": awaitingReview(results).length,
          }}
        />
      </header>
      <nav>
        {Object.entries(sections).map(
          ([id, [title, count]]) => count > 0 && <a key={id} href={`#${id}`}>{`${title} (${count})`}</a>,
        )}
        <span class="soft">To decide and comment, run gridgrade review on this folder.</span>
      </nav>
      {question && (
        <section>
          <h2>A question for you</h2>
          <p>{question.words} Keep or drop it on the Tests tab of gridgrade review.</p>
          {question.example && <ExampleView example={question.example} whose="Theirs" />}
        </section>
      )}
      {results.proof && (
        <section>
          <h2>About the tests</h2>
          {results.proof.map((sentence) => (
            <p key={sentence}>{sentence}</p>
          ))}
        </section>
      )}
      <StudentTable results={results} linkTo={linkTo} />
      {mistakes.length > 0 && (
        <section id="mistakes">
          <h2>Common mistakes</h2>
          {mistakes.map(({ id, title, message, students, costs, example, shownBy = "" }) => (
            <details key={id}>
              <summary>
                <b>{titleOf({ id, title })}</b> ({students.length}
                {costs ? "" : ", no cost"}) <span class="soft">{message?.split(/(?<=\.) /)[0]}</span>
              </summary>
              <p>{links(students)}</p>
              {example && exampleOf(shownBy, example)}
              {rowFor(`finding:${id}`)}
            </details>
          ))}
        </section>
      )}
      {groups.length > 0 && (
        <section id="groups">
          <h2>Unexplained failures, grouped where programs answer alike</h2>
          {groups.slice(0, shownGroups).map(({ signature, students, checks, example }) => (
            <details key={students[0]}>
              <summary>
                <b>{`Fails ${listed(checks.map(testNameOf), 3)}`}</b> ({students.length})
              </summary>
              <p>{links(students)}</p>
              {example && exampleOf(students[0] ?? "", example)}
              {rowFor(`group:${signature}`)}
            </details>
          ))}
          {groups.length > shownGroups && (
            <p class="soft">{groups.length - shownGroups} smaller groups are in gridgrade review.</p>
          )}
        </section>
      )}
      {slips.length > 0 && (
        <section id="edits">
          <h2>Mended programs, by kind of slip</h2>
          <p class="soft">Students are shown the line, and not the edit unless the assignment has showFixes.</p>
          {slips.map(({ title, edits }) => (
            <details key={title} open={edits.length <= 3}>
              <summary>
                <b>{title}</b> ({edits.length})
              </summary>
              {edits.map(({ id, place, edit }) => (
                <p key={id}>
                  {links([id])}, {place}: <code>{edit}</code>
                </p>
              ))}
            </details>
          ))}
        </section>
      )}
      {similar.length > 0 && (
        <section id="similar">
          <h2>Similar submissions</h2>
          <p class="soft">This is a reason to look, and no proof. gridgrade review shows them side by side.</p>
          {similar.map(({ a, b, score }) => (
            <p key={`${a} ${b}`}>
              {links([a, b])}: {Math.round(100 * score)}%
            </p>
          ))}
        </section>
      )}
      <div class="columns">
        <section>
          <h2>Scores, in percent</h2>
          <Histogram
            percents={results.submissions.flatMap(({ finalScore, maxScore }) =>
              finalScore === null ? [] : (100 * finalScore) / maxScore,
            )}
          />
        </section>
        <PassRates results={results} />
      </div>
      <MarkerMeans lines={markerLinesOf(results)} />
      {results.ignored.length > 0 && (
        <section>
          <h2>In the download, but not graded as a submission</h2>
          {results.ignored.map(({ path, reason }) => (
            <p key={path}>{`${path}: ${reason}`}</p>
          ))}
        </section>
      )}
    </main>,
    tableScript,
  );
}
