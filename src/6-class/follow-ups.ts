import type { FollowUp } from "../model/follow-up.js";
import { groupBy } from "../model/group-by.js";
import type { Entry } from "./journal-format.js";

/** The oldest first. */
export function followUpsIn(live: Entry[]): FollowUp[] {
  const answersTo = groupBy(
    live.filter((entry) => entry.kind === "answer"),
    ({ of }) => of,
  );
  return live.flatMap((entry) => {
    if (entry.kind !== "follow-up") return [];
    const { id, about, who, note, at, marker, scoreThen } = entry;
    const answers = (answersTo.get(id) ?? []).map(({ state, answer, marker }) => ({ state, answer, marker }));
    const state = answers.at(-1)?.state ?? entry.state ?? "open";
    return { id, about, students: who, note, at, marker, scoreThen, state, answers };
  });
}
