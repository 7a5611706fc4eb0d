import { Figures, pageOf } from "../../7-publish/formats/html/document.js";
import { counted } from "../../model/words.js";
import type { Score, Term, TermStudent } from "../term.js";
import { nameOf, rounded } from "./words.js";

function noteOn({ state, slipDaysSpent, late }: Score): string {
  const stateWords = {
    scored: "",
    missing: "We have no submission from you, so it counts as 0.",
    excused: "You are excused, so it does not count.",
    open: "It has no final score yet. This is not a zero.",
  };
  const spent = slipDaysSpent > 0 && `It used ${counted(slipDaysSpent, "slip day")}.`;
  return [stateWords[state], spent, late && `Late penalty: ${late}.`].filter(Boolean).join(" ");
}

/** One student's term. It is safe to hand back: it holds nothing of other students. */
export function termStudentPage({ title, assignments, hasSlipDays }: Term, own: TermStudent): string {
  const { student, scores, total, slipDaysLeft } = own;
  return pageOf(
    `${title}: ${nameOf(own)}`,
    <main class="narrow">
      <header>
        <div>
          <h1>{title}</h1>
          <p class="soft">{[student.name, student.id].filter(Boolean).join(" · ")}</p>
        </div>
        <Figures
          values={{
            Total: total === null ? "none yet" : `${total} / 100`,
            ...(hasSlipDays && { "Slip days left": slipDaysLeft }),
          }}
        />
      </header>
      <section>
        <table>
          <thead>
            <tr>
              <th scope="col">Assignment</th>
              <th scope="col" class="number">
                Weight
              </th>
              <th scope="col" class="number">
                Score
              </th>
            </tr>
          </thead>
          <tbody>
            {scores.map((score, at) => (
              <tr key={at}>
                <th scope="row">
                  {assignments[at]?.name}
                  {noteOn(score) && <div class="soft">{noteOn(score)}</div>}
                </th>
                <td class="number">{assignments[at]?.weight}</td>
                <td class="number">{score.percent === null ? "–" : `${rounded(score.percent)}%`}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <p class="soft">
          The total is the mean of these scores, each counted by its weight.
          {hasSlipDays && " A slip day pays for one late day. They are spent in the order of the due dates."}
        </p>
      </section>
    </main>,
  );
}
