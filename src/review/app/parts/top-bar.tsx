import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { HelpDialog } from "../dialogs/help.js";
import { isOpen, isOptional, type Tab } from "../state/place.js";
import { useReview } from "../state/review.js";
import { KeyButton } from "./key-button.js";

export function TopBar({ onUndo, onRedo, onNames }: { onUndo(): void; onRedo?(): void; onNames(): void }): VNode {
  const { overview, names, place, go } = useReview();
  const { title, groups, pairs, last, followUps, marker, isDealt } = overview;
  const [isHelpOpen, setHelpOpen] = useState(false);
  const wanted = groups.flatMap((group) => (isOptional(group) ? [] : group.members));
  const done = wanted.filter((member) => !member.isOpen).length;
  const tabs: [Tab, string, string, number?][] = [
    ["review", "r", "Review", groups.filter(isOpen).length],
    ["students", "a", "All students"],
    ["tests", "t", "Tests"],
    ["similar", "m", "Similar", pairs.length],
    ["followUps", "o", "Follow-up", followUps.filter(({ state }) => state === "open").length],
    ["finish", "f", "Finish"],
  ];
  return (
    <header class="top">
      <h1>{title}</h1>
      {marker && <span class="badge soft">{isDealt ? `${marker}'s share` : marker}</span>}
      <nav>
        {tabs.map(([tab, key, label, count]) => (
          <KeyButton key={tab} shortcut={key} isCurrent={place.tab === tab} onPress={() => go({ tab })}>
            {label}
            {!!count && <span class="count">{count}</span>}
          </KeyButton>
        ))}
      </nav>
      <label class="progress">
        <progress value={done} max={wanted.length} /> {done} of {wanted.length} settled
      </label>
      <div class="buttons">
        <KeyButton shortcut="u" onPress={last && onUndo}>
          Undo
        </KeyButton>
        <KeyButton shortcut="U" onPress={onRedo}>
          Redo
        </KeyButton>
        <KeyButton shortcut="h" onPress={onNames}>
          {names === "shown" ? "Hide names" : "Show names"}
        </KeyButton>
        <KeyButton shortcut="?" onPress={() => setHelpOpen(true)}>
          Keys
        </KeyButton>
      </div>
      {isHelpOpen && <HelpDialog onClose={() => setHelpOpen(false)} />}
    </header>
  );
}
