import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { counted } from "../../../model/words.js";
import type { Group, Member } from "../../api.js";
import { KeyButton } from "../parts/key-button.js";
import { type Line, SideList } from "../parts/side-list.js";
import { isOpen, isOptional, nextOpen, startOf, stepFrom } from "../state/place.js";
import { type Then, useReview } from "../state/review.js";
import { useKeys, useSteps } from "../state/use-keys.js";
import { Deciding } from "../student/deciding.js";
import { MendButtons } from "../student/mend.js";
import { StudentScreen } from "../student/screen.js";

const headings: Record<Group["kind"], string> = {
  dispute: "To settle",
  mend: "Mends on offer",
  cause: "Needs a look",
  mark: "To mark",
  slip: "Slips (optional)",
  finding: "Named mistakes (optional)",
};

function lineOf(group: Group): Line {
  const { title, members, kind } = group;
  const left = members.filter((member) => member.isOpen).length;
  return {
    label: title,
    aside: left > 0 && left < members.length ? `${left} of ${members.length}` : members.length,
    state: left > 0 ? "open" : isOptional(group) ? "plain" : "done",
    heading: headings[kind],
  };
}

function GroupView({ group, member }: { group: Group; member: Member }): VNode {
  const { overview, rows, go, save } = useReview();
  const { groups } = overview;
  const { id, members, item, kind } = group;
  const here = { group: id, member: member.id };
  const step = (by: 1 | -1): ReturnType<typeof stepFrom> => stepFrom(groups, group, member.id, by);
  const [previous, next] = [-1, 1].map((by) => groups[groups.indexOf(group) + by]);
  useSteps((by) => go(step(by)));
  useKeys({ n: next && (() => go(startOf(next))), p: previous && (() => go(startOf(previous))) });

  // Changing an earlier decision leaves the instructor where they are.
  const onwardsIf =
    (wasOpen: boolean): Then =>
    (now) =>
      wasOpen ? nextOpen(now, here) : {};
  const afterMarking: Then = (now) => (member.isOpen ? nextOpen(now, here) : step(1).group === id ? step(1) : {});
  const { takenOutBy } = member;
  const isShared = members.length > 1 && !takenOutBy && kind !== "dispute";
  const isOfMends = kind === "mend" || kind === "slip";
  const toggle = (): unknown =>
    save(takenOutBy ? { kind: "undo", of: takenOutBy } : { kind: "take-out", student: member.id, group: id });
  return (
    <div class="layout">
      <aside>
        <SideList
          name="Groups"
          things={groups}
          at={groups.indexOf(group)}
          lineOf={lineOf}
          onPick={(each) => go(startOf(each))}
        />
        <h3>In this group</h3>
        <SideList
          name="Members"
          things={members}
          at={members.indexOf(member)}
          onPick={(each) => go({ member: each.id })}
          lineOf={(each) => ({
            label: rows.get(each.id)?.label ?? "",
            aside: rows.get(each.id)?.score ?? "",
            state: each.isOpen ? "open" : "done",
            note: each.takenOutBy && "taken out",
          })}
        />
      </aside>
      <main>
        <div class="bar-of-group">
          <div>
            <h2>
              {group.title} <span class="badge soft">{counted(members.length, "student")}</span>
            </h2>
            <p class="soft">{group.why}</p>
            {group.decisions.map(({ entry = "", words }) => (
              <p key={entry} class="decision good">
                {words}
                <button type="button" onClick={() => save({ kind: "undo", of: entry })}>
                  Undo for all
                </button>
              </p>
            ))}
          </div>
          <div class="buttons">
            {isOfMends && (
              <MendButtons
                ids={members.flatMap((each) => (each.takenOutBy ? [] : each.id))}
                group={id}
                then={onwardsIf(isOpen(group))}
              />
            )}
            {isShared && !isOfMends && (
              <Deciding
                ids={members.map((each) => each.id)}
                group={group}
                item={item}
                then={onwardsIf(isOpen(group))}
              />
            )}
          </div>
        </div>
        <StudentScreen
          id={member.id}
          ahead={[step(1).member, next && startOf(next).member, step(-1).member]}
          markedItem={kind === "mark" ? item : undefined}
          afterMend={onwardsIf(member.isOpen)}
          isMendShifted={isOfMends}
          afterMarking={kind === "mark" ? afterMarking : undefined}
        >
          <Deciding
            ids={[member.id]}
            item={item}
            isDisputed={kind === "dispute"}
            isShifted={isShared && !isOfMends}
            then={onwardsIf(member.isOpen)}
          />
          {members.length > 1 && kind !== "dispute" && (
            <KeyButton shortcut="x" onPress={toggle}>
              {takenOutBy ? "Put back" : "Take out"}
            </KeyButton>
          )}
        </StudentScreen>
      </main>
    </div>
  );
}

export function GroupsTab(): VNode {
  const { overview, place, go } = useReview();
  const { groups } = overview;
  const group = groups.find(({ id }) => id === place.group) ?? groups.find(isOpen) ?? groups[0];
  const wanted = group?.id === place.group ? place.member : undefined;
  const member =
    group?.members.find(({ id }) => id === wanted) ?? group?.members.find(({ id }) => id === startOf(group).member);
  // The place is pinned, so that what another tab decides never moves this one.
  useLayoutEffect(() => go({ group: group?.id, member: member?.id }), [group?.id, member?.id]);
  if (!group || !member)
    return <p class="empty">Nobody needs a person. Press f to finish, or a to see all students.</p>;
  return <GroupView group={group} member={member} />;
}
