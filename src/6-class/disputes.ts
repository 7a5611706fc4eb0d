// Where markers decide the same thing. If they agree it counts once, and if they do not, nothing counts until one settles it.
import type { TestDecision } from "../model/decision.js";
import { groupBy } from "../model/group-by.js";
import { sumOfPoints } from "../model/points.js";
import type { Made, Standing, TestEntry } from "./journal.js";
import type { Entry } from "./journal-format.js";
import { hasNumber } from "./precedence.js";

/** Two markers who settle a dispute in opposite ways, each unaware of the other, keep both sides. So it stays open. */
export function withoutSettled(made: Made[], live: Entry[]): Made[] {
  const settlements = live.filter((entry) => entry.kind === "settle");
  if (settlements.length === 0) return made;
  const keysOf = (student: string, ids: string[]): string[] => ids.map((id) => `${id} ${student}`);
  const over = new Set(settlements.flatMap((each) => keysOf(each.student, each.over)));
  const kept = new Set(
    settlements.flatMap(({ id, student, keeps }) => (over.has(`${id} ${student}`) ? [] : keysOf(student, keeps))),
  );
  return made.filter(({ entry, student }) => !over.has(`${entry} ${student}`) || kept.has(`${entry} ${student}`));
}

/** Comments decide nothing, so they have no subject. */
function subjectOf(made: Made): string | undefined {
  const { student, item, scope, mend, attempt, stands } = made;
  if (!mend && !attempt && !stands && !hasNumber(made)) return undefined;
  return JSON.stringify([student, item, scope, Boolean(mend), Boolean(attempt)]);
}

function verdictOf(own: Made[]): string {
  const { points, afterLateness = false, excludes } = own.find((each) => each.points !== undefined) ?? {};
  const adjust = sumOfPoints(own.map((each) => each.adjust ?? 0));
  return JSON.stringify([points, afterLateness, excludes, adjust, own[0]?.mend, own[0]?.attempt]);
}

export function splitByAgreement(made: Made[]): { agreed: Made[]; disputes: Made[][] } {
  if (new Set(made.map(({ marker }) => marker)).size < 2) return { agreed: made, disputes: [] };
  const subjects = groupBy(made, subjectOf);
  subjects.delete(undefined);
  // Adjustments for different groups are about different mistakes, and add up.
  const rivals = [...subjects.values()].flatMap((same) =>
    same.some(({ points, mend }) => (points ?? mend) !== undefined)
      ? [same]
      : [...groupBy(same, ({ group }) => group).values()],
  );
  const disputes = rivals.filter(
    (same) => new Set([...groupBy(same, ({ marker }) => marker).values()].map(verdictOf)).size > 1,
  );
  const disputed = new Set(disputes.flat());
  const repeated = new Set(rivals.flatMap((same) => same.filter(({ marker }) => marker !== same.at(-1)?.marker)));
  const agreed = made.flatMap((each) => {
    if (disputed.has(each)) return [];
    if (!repeated.has(each)) return each;
    return each.comment === "" ? [] : { ...each, points: undefined, adjust: undefined };
  });
  return { agreed, disputes };
}

/** A ruling replaces its marker's own, and those that it names under `over`, which were on the page when it was made. */
export function testRulingsIn(live: Entry[]): Pick<Standing, "rulings" | "testEntries"> {
  const ruled = live
    .filter((entry) => entry.kind === "test")
    .flatMap((entry) => [entry.check, ...(entry.others ?? [])].map((check) => ({ check, entry })));
  const testEntries = new Map<string, TestEntry[]>();
  const rulings: TestDecision[] = [];
  for (const [check, all] of groupBy(ruled, (each) => each.check)) {
    const over = new Set(all.flatMap(({ entry }) => entry.over ?? []));
    const latest = new Map(all.map(({ entry }) => [entry.marker, entry]));
    const entries = [...latest.values()].filter(({ id }) => !over.has(id));
    testEntries.set(check, entries);
    const { action = "restore", comment = "" } = entries.at(-1) ?? {};
    if (action !== "restore" && !isDisputed(entries)) rulings.push({ check, action, comment });
  }
  return { rulings, testEntries };
}

export function isDisputed(entries: TestEntry[]): boolean {
  return new Set(entries.map(({ action }) => (action === "restore" ? "keep" : action))).size > 1;
}
