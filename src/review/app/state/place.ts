import type { Group, Overview } from "../../api.js";

export type Tab = "review" | "students" | "tests" | "similar" | "followUps" | "finish";

/** Where the instructor is. Each tab keeps its own position. */
export interface Place {
  tab: Tab;
  group?: string;
  member?: string;
  student?: string;
  search?: string;
  test?: string;
  pair?: string;
}

export const isOpen = ({ members }: Group): boolean => members.some((member) => member.isOpen);

export const isOptional = ({ kind }: Group): boolean => kind === "finding" || kind === "slip";

/** The same things, starting at one of them and going round. */
function startingAt<T extends { id: string }>(things: T[], id: string | undefined): T[] {
  const at = Math.max(
    0,
    things.findIndex((thing) => thing.id === id),
  );
  return [...things.slice(at), ...things.slice(0, at)];
}

export function startOf({ id, members }: Group): Pick<Place, "group" | "member"> {
  return { group: id, member: (members.find((member) => member.isOpen) ?? members[0])?.id };
}

/** The first student from here on who needs a person, or the last tab if nobody does. */
export function nextOpen({ groups }: Overview, from: Pick<Place, "group" | "member">): Partial<Place> {
  const group = startingAt(groups, from.group).find(isOpen);
  if (!group) return { tab: "finish" };
  const members = startingAt(group.members, group.id === from.group ? from.member : undefined);
  return { group: group.id, member: members.find((member) => member.isOpen)?.id };
}

/** One student on, or back. At the end of a group it goes into the next. */
export function stepFrom(groups: Group[], group: Group, member: string, step: 1 | -1): Partial<Place> {
  const within = group.members[group.members.findIndex(({ id }) => id === member) + step];
  if (within) return { group: group.id, member: within.id };
  const next = groups[groups.indexOf(group) + step];
  return next ? { group: next.id, member: next.members.at(step > 0 ? 0 : -1)?.id } : {};
}
