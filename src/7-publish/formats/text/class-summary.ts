import { commonMistakesOf, lookalikesOf, toMarkOf } from "../../../6-class/groups.js";
import { isHeld, isInDoubt, isOnOffer, openDoubts } from "../../../6-class/settled.js";
import { awaitingReview, statisticsOf } from "../../../6-class/statistics.js";
import { handedIn, publishedIdOf, publishedNameOf } from "../../../6-class/teams.js";
import type { Results, SubmissionResult } from "../../../model/results.js";
import { counted, listed } from "../../../model/words.js";
import { changesOf } from "../changes.js";
import { slipsOf } from "../hints.js";
import { markerLinesOf } from "../markers.js";
import { questionIn } from "../question.js";
import { titleOf } from "../remarks.js";
import { attemptWords, summaryOf } from "../summary.js";
import { exampleLines } from "./example.js";
import { paragraphs, section, wrap } from "./layout.js";
import { tableText } from "./table.js";

const shownPairs = 10;

function slipLines(results: Results): string[] {
  const lines = slipsOf(results).flatMap(({ title, edits }) => [
    ...wrap(`${title} (${edits.length})`, "  - "),
    ...edits.flatMap(({ id, place, edit }) => wrap(`${id}, ${place}: ${edit}`, "      ")),
  ]);
  return lines.length > 0 ? ["Mended, by kind of slip:", ...lines] : [];
}

function questionLines(results: Results): string[] {
  const { words, example } = questionIn(results) ?? {};
  if (!words) return [];
  return [
    "A question for you:",
    ...wrap(words, "  "),
    ...(example ? exampleLines(example, "  ") : []),
    ...wrap(
      "Keep or drop it on the Tests tab of gridgrade review, or with these rows in overrides.csv, where keep may stand for drop:",
      "  ",
    ),
    ...(results.question?.tests ?? []).map((test) => `    *,test:${test},drop,,`),
  ];
}

function labelOf(result: SubmissionResult): string {
  const [id, name] = [publishedIdOf(result), publishedNameOf(result)];
  return name && !id.startsWith(name) ? `${id} ${name}` : id;
}

export function changeLines(results: Results, earlier: Results | undefined, onlyFinal = false): string[] {
  if (!earlier) return [];
  const words = (score: number | null | undefined): string => String(score ?? "not graded");
  const current = new Set(results.submissions.map(({ id }) => id));
  return [
    ...changesOf(results, earlier)
      .filter(({ now }) => !onlyFinal || !isHeld(now))
      .map(
        ({ before, now, why }) =>
          `${now.id}: ${words(before.finalScore)} -> ${words(now.finalScore)}${why && `: ${why}`}`,
      ),
    ...earlier.submissions.flatMap(({ id, member, finalScore }) =>
      current.has(member?.team ?? id) ? [] : `${id}: ${words(finalScore)} -> no longer in the class`,
    ),
  ];
}

/** What `grade` prints: the class table, then what an instructor should look at. */
export function classSummaryText(results: Results, earlier?: Results): string {
  const { submissions, ignored, platform } = results;
  const rows = submissions.map((each) => [
    labelOf(each),
    `${each.finalScore ?? "none"}${each.automatic && each.automatic.score !== each.score ? ` (auto ${each.automatic?.score ?? "none"})` : ""}`,
    [summaryOf(each), attemptWords(each), each.late ? `late -${each.late.penalty}` : ""].filter(Boolean).join(", "),
  ]);
  const { graded, mean, median } = statisticsOf(results);
  const from = platform === "folder" ? "" : ` (read as a ${platform} download)`;
  const sections = [
    [
      ...wrap(`${results.title}, out of ${submissions[0]?.maxScore}, seed ${results.seed}${from}`),
      tableText(["Student", "Score", "Findings"], rows),
      `${graded} of ${submissions.length} graded${graded > 0 ? `; mean ${mean}, median ${median}` : ""}.`,
    ],
    questionLines(results),
    section(
      "Mistakes, most common first:",
      commonMistakesOf(results).map(
        ({ id, title, students }) => `${titleOf({ id, title })} (${id}, ${students.length}): ${listed(students)}`,
      ),
    ),
    section(
      "Unexplained failures, grouped where programs answer alike:",
      lookalikesOf(results).map(
        ({ students, checks }) =>
          `${listed(students)}: ${listed(
            checks.map(({ id }) => id),
            4,
          )}`,
      ),
    ),
    slipLines(results),
    section(
      "Mends on offer, which count only if you accept them in gridgrade review:",
      handedIn(submissions).flatMap((each) =>
        isOnOffer(each) ? `${each.id}: ${each.mend?.before} -> ${each.mend?.after}` : [],
      ),
    ),
    section(
      "For a person to review:",
      awaitingReview(results)
        .filter((each) => openDoubts(each).length > 0)
        .map(
          (each) => `${each.id}${isInDoubt(each) ? " (held out of gradebooks)" : ""}: ${openDoubts(each).join("; ")}`,
        ),
    ),
    section(
      "For a person to mark (held out of gradebooks until then):",
      toMarkOf(results).map(({ title, students }) => `${title} (${students.length}): ${listed(students)}`),
    ),
    section(
      "Each marker's mean, the lowest first:",
      markerLinesOf(results).map(
        ({ title, means }) =>
          `${title}: ${means.map(({ marker, mean, students }) => `${marker} ${mean} (${counted(students, "student")})`).join(", ")}`,
      ),
    ),
    section(
      "To follow up, which gridgrade follow-up lists:",
      (results.followUps ?? []).flatMap(({ state, about, students }) =>
        state === "open" ? `${students.join(" and ")}: ${about}` : [],
      ),
    ),
    section(
      "Similar submissions, which is a reason to look and no proof:",
      (results.similar ?? [])
        .slice(0, shownPairs)
        .map(({ a, b, score }) => `${a} and ${b}: ${Math.round(100 * score)}%`),
    ),
    section(
      "In the download, but not graded as a submission:",
      ignored.map(({ path, reason }) => `${path}: ${reason}`),
    ),
    section("Changed since the last run:", changeLines(results, earlier)),
  ];
  return paragraphs(sections);
}
