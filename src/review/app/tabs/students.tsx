import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { plainLetters } from "../../plain-letters.js";
import { NoteButton } from "../parts/follow-ups.js";
import { SideList } from "../parts/side-list.js";
import { useReview } from "../state/review.js";
import { useKeys, useSteps } from "../state/use-keys.js";
import { Deciding } from "../student/deciding.js";
import { StudentScreen } from "../student/screen.js";

export function StudentsTab(): VNode {
  const { overview, names, place, go } = useReview();
  const { search = "" } = place;
  const words = plainLetters(search).split(/\s+/).filter(Boolean);
  const found = overview.students.filter(({ id, label }) =>
    words.every((word) => plainLetters(names === "shown" ? `${label} ${id}` : label).includes(word)),
  );
  const at = Math.max(
    0,
    found.findIndex(({ id }) => id === place.student),
  );
  const [box, row] = [useRef<HTMLInputElement>(null), found[at]];
  useSteps((step) => go({ student: (found[at + step] ?? row)?.id }));
  useKeys({ "/": () => box.current?.select() });
  return (
    <div class="layout">
      <aside>
        <input
          type="search"
          ref={box}
          aria-label="Search students"
          placeholder="Search (press /)"
          value={search}
          onInput={({ currentTarget }) => go({ search: currentTarget.value })}
          onKeyDown={({ key, currentTarget }) => ["Enter", "Escape"].includes(key) && currentTarget.blur()}
        />
        <SideList
          name="Students"
          things={found}
          at={at}
          onPick={({ id }) => go({ student: id })}
          lineOf={({ label, score, state }) => ({ label, aside: score, state })}
        />
      </aside>
      <main>
        {row ? (
          <StudentScreen id={row.id} ahead={[found[at + 1]?.id, found[at - 1]?.id]}>
            <Deciding ids={[row.id]} />
            <NoteButton who={[row.id]}>Regrade request…</NoteButton>
          </StudentScreen>
        ) : (
          <p class="empty">Nobody has that name.</p>
        )}
      </main>
    </div>
  );
}
