import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { messageOf } from "../../model/errors.js";
import type { Overview } from "../api.js";
import { ActionDialog } from "./dialogs/action-dialog.js";
import { TopBar } from "./parts/top-bar.js";
import type { Place, Tab } from "./state/place.js";
import { type Review, ReviewContext } from "./state/review.js";
import { useClass } from "./state/use-class.js";
import { useStored } from "./state/use-stored.js";
import { FinishTab } from "./tabs/finish.js";
import { FollowUpsTab } from "./tabs/follow-ups.js";
import { GroupsTab } from "./tabs/groups.js";
import { SimilarTab } from "./tabs/similar.js";
import { StudentsTab } from "./tabs/students.js";
import { TestsTab } from "./tabs/tests.js";

const mostUndone = 200;
const tabs: Record<Tab, () => VNode> = {
  review: GroupsTab,
  students: StudentsTab,
  tests: TestsTab,
  similar: SimilarTab,
  followUps: FollowUpsTab,
  finish: FinishTab,
};

export function App(): VNode {
  const [names, setNames] = useStored<Review["names"]>("names", "shown");
  const [place, setPlace] = useStored<Place>("place", { tab: "review" });
  const { overview, trouble, send } = useClass(names);
  const [status, setStatus] = useState({ words: "", isBad: false });
  // The answer to a question about the tests may settle many students at once, so it comes first.
  useEffect(() => {
    if (overview?.question && place.tab === "review" && !place.group) setPlace((old) => ({ ...old, tab: "tests" }));
  }, [overview === undefined]);
  // This tab's own entries, each with the place where it was made.
  const [made, setMade] = useStored<{ entry: string; place: Place }[]>("made", []);
  const [othersLast, setOthersLast] = useState<Overview["last"]>();
  const rows = useMemo(() => new Map(overview?.students.map((row) => [row.id, row])), [overview]);
  useLayoutEffect(() => {
    if (overview) document.title = `${overview.title}: review`;
    setStatus({ words: "", isBad: false });
  }, [overview?.title, overview?.problem, names]);
  if (!overview) return <p class="empty">{trouble ?? "Loading…"}</p>;

  const go: Review["go"] = (to) => setPlace((from) => ({ ...from, ...to }));
  const forget = (undone: string): void => setMade((all) => all.filter(({ entry }) => entry !== undone));
  const save: Review["save"] = async (action, then) => {
    try {
      const saved = await send(action);
      if (!saved) return "The last decision is still being saved.";
      if (action.kind === "undo") forget(action.of);
      else setMade((all) => [...all.slice(-mostUndone), { entry: saved.entry, place }]);
      setStatus({ words: `Saved. ${saved.words}`, isBad: false });
      if (then) go(then(saved.overview));
      return undefined;
    } catch (error) {
      setStatus({ words: `Not saved. ${messageOf(error)}`, isBad: true });
      return messageOf(error);
    }
  };
  const undo = async (): Promise<void> => {
    const own = made.at(-1);
    if (!own) return setOthersLast(overview.last);
    const fault = await save({ kind: "undo", of: own.entry }, () => own.place);
    // Another tab may have undone it, and it must not block those before it.
    if (fault?.includes("undone already")) forget(own.entry);
  };
  const Shown = tabs[place.tab];
  const alarm = trouble ?? (overview.problem && `${overview.problem} Nothing can be saved until that is mended.`);
  return (
    <ReviewContext.Provider value={{ overview, rows, names, place, go, save }}>
      <TopBar onUndo={undo} onNames={() => setNames((now) => (now === "shown" ? "hidden" : "shown"))} />
      {alarm && (
        <p class="alarm" role="alert">
          {alarm}
        </p>
      )}
      <Shown />
      {othersLast && (
        <ActionDialog
          title="Undo a decision that this tab did not make?"
          action={{ kind: "undo", of: othersLast.entry }}
          onClose={() => setOthersLast(undefined)}
        >
          <p>{othersLast.words}</p>
        </ActionDialog>
      )}
      <footer aria-live="polite" class={status.isBad ? "alarm" : "soft"}>
        {status.words || (overview.last ? `Last decision: ${overview.last.words}` : "Press ? for the keys.")}
      </footer>
    </ReviewContext.Provider>
  );
}
