import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SimilarPair } from "../../../model/similarity.js";
import type { Overview } from "../../api.js";
import { FollowUpView, NoteButton } from "../parts/follow-ups.js";
import { KeyButton } from "../parts/key-button.js";
import { SideList } from "../parts/side-list.js";
import { Source } from "../parts/source.js";
import { useReview } from "../state/review.js";
import { useKeys, useSteps } from "../state/use-keys.js";
import { useView } from "../state/use-view.js";

const keyOf = ({ a, b }: SimilarPair): string => JSON.stringify([a, b]);
const percentOf = ({ score }: SimilarPair): string => `${Math.round(100 * score)}%`;

function followUpOf({ a, b }: SimilarPair, { followUps }: Overview): Overview["followUps"][number] | undefined {
  return followUps.findLast(({ students }) => students.includes(a) && students.includes(b));
}

function Side({ pair, side, part }: { pair: SimilarPair; side: "a" | "b"; part: number }): VNode {
  const { label, score } = useReview().rows.get(pair[side]) ?? {};
  const view = useView("student", pair[side]);
  const pane = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void pane.current?.querySelector(".chosen")?.scrollIntoView({ block: "center" }), [part, view]);
  const classOf = (path: string, line: number): string => {
    const holders = pair.matches.map(({ [side]: { file, from, to } }) => file === path && from <= line && line <= to);
    return holders[part] ? "match chosen" : holders.includes(true) ? "match" : "";
  };
  return (
    <div class="source-pane">
      <div class="pane-bar">
        <b>{label}</b> <span class="soft">{score}</span>
      </div>
      <div class="scroller" ref={pane}>
        {view?.files.map((file) => (
          <Source key={file.path} file={file} classOf={(line) => classOf(file.path, line)} />
        ))}
      </div>
    </div>
  );
}

function PairScreen({ pair }: { pair: SimilarPair }): VNode {
  const [part, setPart] = useState(0);
  const { overview, save } = useReview();
  const [who, followUp] = [[pair.a, pair.b], followUpOf(pair, overview)];
  const count = pair.matches.length;
  useKeys({ ArrowDown: () => setPart(Math.min(count - 1, part + 1)), ArrowUp: () => setPart(Math.max(0, part - 1)) });
  return (
    <main>
      <div class="bar-of-group">
        <div>
          <h2>{percentOf(pair)} similar</h2>
          <p class="soft">
            These two have more in common than others of the class. That is a reason to look, and no proof. It changes
            no score, and students see nothing of it.
          </p>
        </div>
        <div class="buttons">
          {count > 0 && (
            <button type="button" onClick={() => setPart((part + 1) % count)}>
              Matching part {part + 1} of {count}
              <kbd>↓</kbd>
            </button>
          )}
          {!followUp && <NoteButton who={who}>Look into it…</NoteButton>}
          {!followUp && (
            <KeyButton
              shortcut="x"
              onPress={() => save({ kind: "follow-up", about: "similarity", who, note: "", state: "dismissed" })}
            >
              Dismiss
            </KeyButton>
          )}
        </div>
      </div>
      {followUp && (
        <div class="evidence">
          <FollowUpView followUp={followUp} />
        </div>
      )}
      <div class="panes">
        <Side pair={pair} side="a" part={part} />
        <Side pair={pair} side="b" part={part} />
      </div>
    </main>
  );
}

export function SimilarTab(): VNode {
  const { overview, rows, place, go } = useReview();
  const { pairs } = overview;
  const at = Math.max(0, pairs.map(keyOf).indexOf(place.pair ?? ""));
  const pair = pairs[at];
  const pick = (other: SimilarPair | undefined): unknown => other && go({ pair: keyOf(other) });
  useSteps((step) => pick(pairs[at + step]));
  if (!pair) return <p class="empty">These results hold no pair of submissions that stands out from the class.</p>;
  return (
    <div class="layout">
      <aside>
        <SideList
          name="Pairs"
          things={pairs}
          at={at}
          onPick={(each) => pick(each)}
          lineOf={(each) => ({
            label: `${rows.get(each.a)?.label} and ${rows.get(each.b)?.label}`,
            aside: percentOf(each),
            note: followUpOf(each, overview)?.state,
            heading: "Most alike first",
          })}
        />
      </aside>
      <PairScreen key={keyOf(pair)} pair={pair} />
    </div>
  );
}
