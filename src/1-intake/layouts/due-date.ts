import type { Student } from "../../model/submission.js";

/** A submission's due date, from those that a platform gives its members. A group has the latest. */
export function dueDateOf(ofMembers: string[], forClass: string | undefined): Pick<Student, "dueAt" | "hasExtension"> {
  const own = ofMembers.toSorted((a, b) => Date.parse(a) - Date.parse(b)).at(-1);
  return {
    // A due date is chosen to the minute, and without its seconds it lasts for all of that minute.
    dueAt: (own ?? forClass)?.replace(/(T\d\d:\d\d):00(\.0+)?(?=[Z+-])/, "$1"),
    hasExtension: own !== undefined && (forClass === undefined || Date.parse(own) > Date.parse(forClass)),
  };
}
