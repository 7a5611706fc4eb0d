import { decisionsOf, withoutDecisions } from "../../6-class/apply.js";
import { commonMistakesOf, slipGroupsOf } from "../../6-class/groups.js";
import { doubtsOf, isOnOffer, openDoubts, unmarkedItems } from "../../6-class/settled.js";
import { ownersIn } from "../../6-class/shares.js";
import { handedIn } from "../../6-class/teams.js";
import { titleOf } from "../../7-publish/formats/remarks.js";
import { withTitles } from "../../7-publish/formats/summary.js";
import { idKey } from "../../files/csv.js";
import { totalItem } from "../../model/decision.js";
import { groupBy } from "../../model/group-by.js";
import { hashOf } from "../../model/hash.js";
import type { CheckResult, SubmissionResult } from "../../model/results.js";
import type { Group } from "../api.js";
import type { Snapshot } from "../state/snapshot.js";
import { causeWords, failingWords } from "./cause-words.js";
import { entryWords } from "./decision-words.js";
import { maskFor, type Names } from "./names.js";

interface Draft extends Pick<Group, "id" | "kind" | "title" | "why" | "item"> {
  students: SubmissionResult[];
  isOpen(result: SubmissionResult): boolean;
}

const isInQuestion = (result: SubmissionResult): boolean => openDoubts(result).length > 0;
const failuresOf = ({ checks }: SubmissionResult): CheckResult[] =>
  checks.filter(({ verdict }) => verdict !== "passed");
const largestFirst = (drafts: Draft[]): Draft[] =>
  drafts.sort((a, b) => b.students.length - a.students.length || (a.id < b.id ? -1 : 1));

/** The one item in which all of them lost points, or else the total. */
function likelyItem(students: SubmissionResult[]): string {
  const lost = students.flatMap((result) =>
    withoutDecisions(result).items.flatMap(({ id, score, maxScore, manual }) =>
      score < maxScore && !manual ? id : [],
    ),
  );
  return (new Set(lost).size === 1 && lost[0]) || totalItem;
}

/** Those whose cause nobody shares are put with others who fail the same tests and have the same score. */
function byCause(doubtful: SubmissionResult[], names: Names): Draft[] {
  const causeOf = (result: SubmissionResult): string => result.signature ?? hashOf([result.held ?? result.id]);
  const sharers = groupBy(doubtful, causeOf);
  const idOf = (result: SubmissionResult): string => {
    const { score } = withoutDecisions(result);
    if (score === null || sharers.get(causeOf(result))?.length !== 1) return causeOf(result);
    const failures = failuresOf(result).map(({ id, verdict }) => `${id} ${verdict}`);
    return `mixed:${hashOf([String(score), ...failures, ...doubtsOf(result)])}`;
  };
  return [...groupBy(doubtful, idOf)].flatMap(([id, students]) => {
    const [first] = students;
    if (!first) return [];
    const isMixed = id.startsWith("mixed:") && students.length > 1;
    const { text } = maskFor(first, names);
    const alike = isMixed ? "They have the same score, and may have different mistakes." : "They fail alike.";
    return {
      id,
      kind: "cause",
      title: text(isMixed ? `${failingWords(first)}, in different ways` : causeWords(first)),
      why: text(
        `${students.length > 1 ? `${alike} ` : ""}To review, since ${doubtsOf(first)
          .map((reason) => withTitles(reason, first))
          .join("; ")}.`,
      ),
      item: likelyItem(students),
      students,
      isOpen: isInQuestion,
    };
  });
}

/** A decision for an earlier version of a submission, or one that is in doubt, is looked at again, one student at a time. */
function changed(others: SubmissionResult[], { labelOf }: Names): Draft[] {
  return others.flatMap((result): Draft | [] => {
    const own = decisionsOf(result).filter(({ ofTeam }) => !ofTeam);
    const doubt = own.find((each) => each.doubt)?.doubt;
    const isStale = own.some(({ stale }) => stale);
    if (!doubt && !isStale) return [];
    return {
      id: `changed:${hashOf([result.id])}`,
      kind: "cause",
      title: `${isStale ? "Handed in again since you decided" : "Decide again"}: ${labelOf(result.id)}`,
      why: doubt
        ? `The score is held, since ${doubt}. Remove that decision, or make it again.`
        : "Your decisions still count. Remove them, or say that the score stands.",
      item: totalItem,
      students: [result],
      isOpen: isInQuestion,
    };
  });
}

/** A student stays here once settled, so that the page does not move under whoever settled it. */
function disputed({ standing }: Snapshot, { order }: Names): Draft[] {
  const settled = new Set(standing.live.flatMap((entry) => (entry.kind === "settle" ? entry.student : [])));
  const students = order.filter(({ id, disputes }) => disputes || settled.has(id));
  if (students.length === 0) return [];
  const why = "Two markers have decided the same thing in different ways. The score is held until you keep one.";
  const isOpen = ({ disputes }: SubmissionResult): boolean => disputes !== undefined;
  return [{ id: "disputes", kind: "dispute", title: "Markers disagree", why, item: totalItem, students, isOpen }];
}

/** What was dealt to nobody is everyone's, so that it is not forgotten. So is a dispute. */
function sharesOf(drafts: Draft[], { viewer: { marker = "", shares } }: Snapshot): Draft[] {
  if (shares.length === 0) return drafts;
  const ownersOf = ownersIn(shares);
  return drafts.flatMap((draft) => {
    const students = draft.students.filter(({ id, member }) => {
      const owners = ownersOf(member?.team ?? id, draft.kind === "mark" ? draft.item : totalItem);
      return draft.kind === "dispute" || owners.length === 0 || owners.includes(idKey(marker));
    });
    return students.length > 0 ? { ...draft, students } : [];
  });
}

function toBeMarked({ items }: Snapshot, { order }: Names): Draft[] {
  return items
    .filter(({ manual }) => manual)
    .map(({ id, title, maxScore }) => ({
      id: `mark:${id}`,
      kind: "mark",
      title: `Mark ${title}`,
      why: `Out of ${maxScore}. Mark each with the keys 1 to 5, or give the group one mark and change the exceptions.`,
      item: id,
      students: order.filter((result) => result.items.some((item) => item.id === id)),
      isOpen: (result) =>
        unmarkedItems(result).some((item) => item.id === id) && !result.disputes?.some(([first]) => first?.item === id),
    }));
}

/** All mends in one group, so that one key covers them, and then each kind of slip. */
function byMend({ results }: Snapshot, { order }: Names): { all: Draft[]; slips: Draft[] } {
  const mended = order.filter(({ mend }) => mend);
  const isOffered = mended.some((result) => withoutDecisions(result).mend?.counts === false);
  const why = isOffered
    ? "A few small edits make each of these right. A mend whose slips have no cost in the assignment counts only if you accept it."
    : "A few small edits make each of these right, and their slips are charged in place of their tests. Refuse a mend to grade the program as it was handed in.";
  const group = (id: string, title: string, students: SubmissionResult[]): Draft => ({
    ...{ id, title, why, students, item: totalItem },
    ...(id === "mends" && isOffered ? { kind: "mend", isOpen: isOnOffer } : { kind: "slip", isOpen: () => false }),
  });
  const all = mended.length > 0 ? [group("mends", "All mended programs", mended)] : [];
  const slips = slipGroupsOf(results).map(({ title, students }) =>
    group(
      `slip:${hashOf([title])}`,
      title,
      mended.filter(({ id }) => students.includes(id)),
    ),
  );
  return isOffered ? { all, slips } : { all: [], slips: [...all, ...slips] };
}

function byFinding({ results }: Snapshot, { order }: Names): Draft[] {
  return commonMistakesOf(results).map((mistake) => {
    const students = order.filter(({ findings }) => findings.some(({ id }) => id === mistake.id));
    return {
      id: `finding:${mistake.id}`,
      kind: "finding",
      title: titleOf(mistake),
      why: "Their reports name this mistake. It needs no decision, unless you want to change a score or add a comment.",
      item: likelyItem(students),
      students,
      isOpen: () => false,
    };
  });
}

/** What needs a person, the largest group first. Marking comes after, since it is easier once the rest is known. */
export function groupsOf(snapshot: Snapshot, everyone: Names): Group[] {
  // A member's own result follows what is decided for the team.
  const names = { ...everyone, order: handedIn(everyone.order) };
  const { takenOut, made, live } = snapshot.standing;
  // Decisions do not change the doubts, so a group stays in its place once it is decided.
  const doubtful = groupBy(names.order, (result) => doubtsOf(result).length > 0);
  const inForce = new Set(made.map(({ entry }) => entry));
  const entries = groupBy(
    live,
    (entry) => (entry.kind === "decide" || entry.kind === "mend") && inForce.has(entry.id) && entry.group,
  );
  const mends = byMend(snapshot, names);
  const drafts = [
    ...disputed(snapshot, everyone),
    ...mends.all,
    ...largestFirst(byCause(doubtful.get(true) ?? [], names)),
    ...changed([...(doubtful.get(false) ?? []), ...everyone.order.filter(({ member }) => member)], names),
    ...toBeMarked(snapshot, names),
    ...mends.slips,
    ...largestFirst(byFinding(snapshot, names)),
  ];
  return sharesOf(drafts, snapshot).map(({ students, isOpen, ...group }) => ({
    ...group,
    members: students.map((result) => ({
      id: result.id,
      isOpen: isOpen(result),
      takenOutBy: takenOut.get(group.id)?.get(result.id),
    })),
    decisions: (entries.get(group.id) ?? []).map((entry) => ({
      entry: entry.id,
      words: `${entryWords(entry, snapshot, names)}${entry.marker ? `, by ${entry.marker}` : ""}`,
    })),
  }));
}
