import type { Action } from "../../api.js";
import type { Place } from "./place.js";
import { useStored } from "./use-stored.js";

/** An entry that this tab wrote, with the place where its decision was made. */
export interface Step {
  entry: string;
  place: Place;
  /** For an undo: the entry that it took back. */
  of?: string;
}

export interface History {
  /** What can be undone, and the undoing that can be taken back. The latest comes last. */
  done: Step[];
  undone: Step[];
  note(action: Action, entry: string, place: Place): void;
  forget(entry: string): void;
}

const mostKept = 200;

/** The list of students may be searched or moved later, so the student is named. */
function placeOf(action: Action, place: Place): Place {
  const student = "students" in action ? action.students[0]?.id : "student" in action ? action.student : undefined;
  return place.tab === "students" && student ? { ...place, student } : place;
}

export function useHistory(): History {
  const [history, change] = useStored<Pick<History, "done" | "undone">>("history", { done: [], undone: [] });
  const without = (steps: Step[], gone: string): Step[] => steps.filter(({ entry }) => entry !== gone);
  const note: History["note"] = (action, entry, place) =>
    change(({ done, undone }) => {
      if (action.kind !== "undo")
        return { done: [...done.slice(-mostKept), { entry, place: placeOf(action, place) }], undone: [] };
      const redone = undone.find((each) => each.entry === action.of);
      if (redone?.of)
        return { done: [...done, { entry: redone.of, place: redone.place }], undone: without(undone, action.of) };
      const madeAt = done.find((each) => each.entry === action.of)?.place ?? place;
      return { done: without(done, action.of), undone: [...undone, { entry, of: action.of, place: madeAt }] };
    });
  const forget: History["forget"] = (entry) =>
    change((old) => ({ ...old, done: without(old.done, entry), undone: without(old.undone, entry) }));
  return { ...history, note, forget };
}
