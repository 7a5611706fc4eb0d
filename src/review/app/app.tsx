import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { messageOf } from "../../model/errors.js";
import { counted } from "../../model/words.js";
import type { Overview } from "../api.js";
import { ActionDialog } from "./dialogs/action-dialog.js";
import { TopBar } from "./parts/top-bar.js";
import { dropWaitingKeys, holdKeysWhile, queueKeys } from "./state/key-queue.js";
import type { Place, Tab } from "./state/place.js";
import { type Review, ReviewContext } from "./state/review.js";
import { useClass } from "./state/use-class.js";
import { type Step, useHistory } from "./state/use-history.js";
import { useIdleKeys } from "./state/use-keys.js";
import { useStored } from "./state/use-stored.js";
import { FinishTab } from "./tabs/finish.js";
import { FollowUpsTab } from "./tabs/follow-ups.js";
import { GroupsTab } from "./tabs/groups.js";
import { SimilarTab } from "./tabs/similar.js";
import { StudentsTab } from "./tabs/students.js";
import { TestsTab } from "./tabs/tests.js";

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
  const history = useHistory();
  useIdleKeys((key) => setStatus({ words: `The key ${key} does nothing here. Press ? for the keys.`, isBad: false }));
  useLayoutEffect(() => {
    queueKeys((count) => {
      const words = `The last ${counted(count, "key")} that you pressed came before the page was ready, and had no effect.`;
      setStatus({ words, isBad: true });
    });
  }, []);
  const [othersLast, setOthersLast] = useState<Overview["last"]>();
  const rows = useMemo(() => new Map(overview?.students.map((row) => [row.id, row])), [overview]);
  useLayoutEffect(() => {
    if (overview) document.title = `${overview.title}: review`;
    setStatus({ words: "", isBad: false });
  }, [overview?.title, overview?.problem, names]);
  if (!overview) return <p class="empty">{trouble ?? "Loading…"}</p>;

  const go: Review["go"] = (to) => setPlace((from) => ({ ...from, ...to }));
  const saveNow: Review["save"] = async (action, then) => {
    try {
      const saved = await send(action);
      history.note(action, saved.entry, place);
      setStatus({ words: `Saved. ${saved.words}`, isBad: false });
      if (then) go(then(saved.overview));
      return undefined;
    } catch (error) {
      const dropped = dropWaitingKeys();
      const keys = dropped > 0 ? ` The ${counted(dropped, "key")} that you pressed after it had no effect.` : "";
      setStatus({ words: `Not saved. ${messageOf(error)}${keys}`, isBad: true });
      return messageOf(error);
    }
  };
  const save: Review["save"] = (action, then) => {
    const saving = saveNow(action, then);
    holdKeysWhile("saving", saving);
    return saving;
  };
  const takeBack = async ({ entry, place: madeAt }: Step): Promise<void> => {
    const fault = await save({ kind: "undo", of: entry }, () => ({ ...madeAt, search: "" }));
    // Another tab may have undone it, and it must not block those before it.
    if (fault?.includes("undone already")) history.forget(entry);
  };
  const [lastDone, lastUndone] = [history.done.at(-1), history.undone.at(-1)];
  const undo = (): unknown => (lastDone ? takeBack(lastDone) : setOthersLast(overview.last));
  const isOwn = (entry: string): boolean => history.done.some((step) => step.entry === entry);
  const toggleNames = (): void => {
    go({ search: "" });
    setNames((now) => (now === "shown" ? "hidden" : "shown"));
  };
  const Shown = tabs[place.tab];
  const alarm = trouble ?? (overview.problem && `${overview.problem} Nothing can be saved until that is mended.`);
  return (
    <ReviewContext.Provider value={{ overview, rows, names, place, go, save, isOwn }}>
      <TopBar onUndo={undo} onRedo={lastUndone && (() => takeBack(lastUndone))} onNames={toggleNames} />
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
