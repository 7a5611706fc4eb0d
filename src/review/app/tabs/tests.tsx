import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ExampleView } from "../../../7-publish/formats/html/example.js";
import { counted } from "../../../model/words.js";
import type { TestRow } from "../../api.js";
import { TestDialog, type Verb } from "../dialogs/test.js";
import { KeyButton } from "../parts/key-button.js";
import { SideList } from "../parts/side-list.js";
import { useReview } from "../state/review.js";
import { useSteps } from "../state/use-keys.js";
import { useView } from "../state/use-view.js";

const rulingWords = { drop: "dropped", credit: "credited" };

function TestScreen({ test }: { test: TestRow }): VNode {
  const { canRescore, question } = useReview().overview;
  const isAsked = question?.tests.includes(test.id) ?? false;
  const others = isAsked ? (question?.tests.filter((id) => id !== test.id) ?? []) : [];
  const [asked, setAsked] = useState<{ test: TestRow; others: string[]; verb: Verb }>();
  const view = useView("test", test.id);
  const { title, failing, ruling, dispute } = test;
  const ask = (verb: Verb): (() => void) | false =>
    canRescore && (dispute !== undefined || verb !== (ruling ?? "restore")) && (() => setAsked({ test, others, verb }));
  return (
    <main>
      <div class="bar-of-group">
        <div>
          <h2>
            {title} {ruling && <span class="badge review">{rulingWords[ruling]}</span>}
          </h2>
          <p class="soft">
            Failed by {counted(failing, "student")}.{" "}
            {canRescore
              ? "You see whose scores change before anything is saved."
              : "To drop or credit a test, first grade the whole class again."}
          </p>
        </div>
        <div class="buttons">
          {isAsked && (
            <KeyButton shortcut="s" onPress={ask("keep")}>
              Keep…
            </KeyButton>
          )}
          <KeyButton shortcut="d" onPress={ask("drop")}>
            Drop…
          </KeyButton>
          <KeyButton shortcut="c" onPress={ask("credit")}>
            Credit…
          </KeyButton>
          <KeyButton shortcut="x" onPress={ask("restore")}>
            Restore…
          </KeyButton>
        </div>
      </div>
      <div class="scroller evidence">
        {isAsked && (
          <section class="notice" aria-label="A question for you">
            {question?.words}
          </section>
        )}
        {dispute && (
          <section class="notice">Markers disagree: {dispute}. Scores are held until you rule once more.</section>
        )}
        {view?.answers.map(({ students, example }, at) => (
          <section key={at}>
            <h2>The answer of {counted(students, "student")}</h2>
            {example.problem && <p>{example.problem.message}</p>}
            <ExampleView example={example} whose="Theirs" />
          </section>
        ))}
      </div>
      {asked && <TestDialog {...asked} onClose={() => setAsked(undefined)} />}
    </main>
  );
}

export function TestsTab(): VNode {
  const { overview, place, go } = useReview();
  const { tests } = overview;
  const at = Math.max(
    0,
    tests.findIndex(({ id }) => id === place.test),
  );
  const test = tests[at];
  useSteps((step) => go({ test: (tests[at + step] ?? test)?.id }));
  if (!test) return <p class="empty">No test was run.</p>;
  return (
    <div class="layout">
      <aside>
        <SideList
          name="Tests"
          things={tests}
          at={at}
          onPick={({ id }) => go({ test: id })}
          lineOf={({ id, title, failing, ruling, dispute }) => ({
            label: title,
            aside: `${failing} fail`,
            note: ruling
              ? rulingWords[ruling]
              : dispute || overview.question?.tests.includes(id)
                ? "in question"
                : undefined,
            heading: "Most failed first",
          })}
        />
      </aside>
      <TestScreen test={test} />
    </div>
  );
}
