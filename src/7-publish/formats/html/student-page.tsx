import type { VNode } from "preact";
import { publishedIdOf, publishedNameOf } from "../../../6-class/teams.js";
import { marginOf } from "../../../model/cells.js";
import type { Results, SubmissionResult } from "../../../model/results.js";
import type { SourceFile } from "../../../model/submission.js";
import { linesOf, type Problem } from "../../../model/transcript.js";
import { type CommentOnCode, commentsOnCode, generalWords, rubricLinesOf } from "../decisions.js";
import { codeAt, type PlaceToLookAt, placesToLookAt } from "../hints.js";
import { costWords, type Remark, remarksOf } from "../remarks.js";
import {
  caveatsOf,
  describeProblem,
  heldWords,
  mendWords,
  placeOf,
  replayCommandOf,
  scoreWords,
  skippedOf,
} from "../student-view.js";
import { timeWords, timingWords } from "../timing.js";
import { Figures, pageOf } from "./document.js";
import { Block, ExampleView } from "./example.js";
import { Rubric } from "./rubric.js";

/** Messages quote with backticks, which only a terminal needs. */
function withCode(words: string): (string | VNode)[] {
  return words.split(/`([^`]+)`/).map((part, at) =>
    at % 2 === 1 ? (
      <code key={at} class="quoted">
        {part}
      </code>
    ) : (
      part
    ),
  );
}

function Reason({ result: { reason, problem, score } }: { result: SubmissionResult }): VNode {
  return (
    <section class="notice">
      <h2>{problem ? "Your program does not build" : "It could not be graded automatically"}</h2>
      <p>{problem ? describeProblem(problem) : `${reason}${score === null ? " This is not a zero." : ""}`}</p>
      {problem && <Block title="The full message" text={reason ?? ""} />}
    </section>
  );
}

function RemarkView({ remark, results, code }: { remark: Remark; results: Results; code: string }): VNode {
  const { title, cost, paragraphs, problem, example } = remark;
  return (
    <section>
      <div class="heading">
        <h2>{title}</h2>
        <span class={`badge ${cost > 0 && !remark.decided ? "bad" : "soft"}`}>{costWords(remark, "−")}</span>
      </div>
      {paragraphs.map((paragraph) => (
        <p key={paragraph}>{withCode(paragraph)}</p>
      ))}
      {problem && <p>{describeProblem(problem)}</p>}
      {code.trim() && <pre>{code.trim()}</pre>}
      {example && <ExampleView example={example} whose="Yours" />}
      {example && <Block title="To repeat it" text={replayCommandOf(results, example)} />}
    </section>
  );
}

function WhereToLook({ places }: { places: PlaceToLookAt[] }): VNode {
  return (
    <section>
      <h2>Where to look</h2>
      {places.map((place, at) => (
        <p key={placeOf(place)}>
          <a href={`#hint-${at}`}>{placeOf(place)}</a>: {withCode(place.messages.join(" "))}
        </p>
      ))}
    </section>
  );
}

interface SourceProps {
  file: SourceFile;
  problems: (Problem | undefined)[];
  places: PlaceToLookAt[];
  comments: CommentOnCode[];
}

function Source({ file, problems, places, comments }: SourceProps): VNode {
  const marked = [...problems, ...places].flatMap((place) => (place?.file === file.path ? place.line : []));
  return (
    <section>
      <h2>{file.path}</h2>
      <pre class="source">
        {linesOf(file.text).map((line, index) => {
          const at = places.findIndex((place) => place.file === file.path && place.line === index + 1);
          const { heading } = marginOf(file.cells, index + 1);
          return [
            heading && <b key={heading}>{heading}</b>,
            <span
              key={index}
              id={at < 0 ? undefined : `hint-${at}`}
              class={marked.includes(index + 1) ? "at" : undefined}
            >
              {line}
            </span>,
            at >= 0 && <small key={`hint-${at}`}>{withCode(places[at]?.messages.join(" ") ?? "")}</small>,
            comments
              .filter((each) => each.file === file.path && each.line === index + 1)
              .map(({ words }) => (
                <small key={words} class="comment">
                  Your instructor: {words}
                </small>
              )),
          ];
        })}
      </pre>
    </section>
  );
}

/** One student's page. It is safe to hand back: it holds nothing of other students or of hidden cases. */
export function studentPage(results: Results, result: SubmissionResult): string {
  const remarks = remarksOf(result);
  const places = placesToLookAt(result, remarks);
  const { group, submittedAt } = result.student;
  const [id, name] = [publishedIdOf(result), publishedNameOf(result)];
  const notices = [
    ...caveatsOf(results),
    heldWords(result) ?? [],
    timingWords(results, result),
    mendWords(result) ?? [],
  ].flat();
  const [comments, general] = [commentsOnCode(result), generalWords(results, result)];
  return pageOf(
    `${results.title}: ${name ?? id}`,
    <main class="narrow">
      <header>
        <div>
          <h1>{results.title}</h1>
          <p class="soft">
            {[...new Set([name, group]), id, submittedAt && timeWords(submittedAt)].filter(Boolean).join(" · ")}
          </p>
        </div>
        <Figures values={{ [results.estimate ? "Estimated score" : "Score"]: scoreWords(result) }} />
      </header>
      {notices.map((notice) => (
        <section key={notice} class="notice">
          {notice}
        </section>
      ))}
      {result.reason !== undefined && <Reason result={result} />}
      {result.items.length > 0 && <Rubric lines={rubricLinesOf(result)} />}
      {comments.length + general.length > 0 && (
        <section>
          <h2>From your instructor</h2>
          {[...general, ...comments.map((each) => (each.line ? `${placeOf(each)}: ${each.words}` : each.words))].map(
            (words) => (
              <p key={words} class="words">
                {words}
              </p>
            ),
          )}
        </section>
      )}
      {places.length > 0 && <WhereToLook places={places} />}
      {result.notes.length > 0 && (
        <section>
          <h2>Notes</h2>
          {result.notes.map((note) => (
            <p key={note}>{withCode(note)}</p>
          ))}
        </section>
      )}
      {remarks.map((remark) => (
        <RemarkView key={remark.title} remark={remark} results={results} code={codeAt(result, remark.problem ?? {})} />
      ))}
      {skippedOf(result).map(({ why, checks }) => (
        <section key={why}>
          <h2>Not tried</h2>
          <p>{why}</p>
          <ul>
            {checks.map(({ id, title, cost }) => (
              <li key={id}>{cost > 0 ? `${title} (−${cost})` : title}</li>
            ))}
          </ul>
        </section>
      ))}
      {result.sources.map((file) => (
        <Source
          key={file.path}
          file={file}
          places={places}
          comments={comments}
          problems={[result.problem, ...remarks.map(({ problem }) => problem)]}
        />
      ))}
    </main>,
  );
}
