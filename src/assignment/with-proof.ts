import type { Item, Mistake } from "../model/assignment.js";
import { type Comparison, comparisonIn } from "../model/case.js";
import { isRemark } from "../model/checks.js";
import { hashOf } from "../model/hash.js";
import { share, toHundredths, toPoints } from "../model/points.js";
import { type Leniency, leniencies, type Proof } from "../model/proof.js";
import { checkOf } from "./case-checks.js";
import type { LoadedAssignment } from "./load.js";
import { whitespaceRemarks } from "./whitespace-remarks.js";

type Cases = LoadedAssignment["fixedCases"];

/** What each leniency's end changes in a comparison. */
export const withoutLeniency: Record<Leniency, Partial<Comparison>> = {
  spaces: { countsSpaces: "within-lines" },
  "trailing-spaces": { countsSpaces: "everywhere" },
  notation: { countsNotation: true },
  "letter-case": { ignoreCase: false },
  order: { anyOrder: false },
  tolerance: { absoluteTolerance: undefined, relativeTolerance: undefined },
};

function withPrinters(cases: Cases, { printers }: Proof): Cases {
  const known = cases.find(({ start }) => start?.calls)?.start;
  if (!printers || !known?.calls) return cases;
  const start = { ...known, calls: { ...known.calls, printers } };
  return cases.map((kase) => (kase.steps ? { ...kase, start } : kase));
}

function countedCases({ fixedCases }: LoadedAssignment, { broken, turnedOff }: Proof): Cases {
  const dropped = new Set(broken.map(({ id }) => id));
  return fixedCases
    .filter(({ id }) => !dropped.has(id))
    .map((kase) => {
      const off = leniencies.filter((each) =>
        turnedOff.some(({ id, cases }) => id === each && cases?.includes(kase.id)),
      );
      if (off.length === 0) return kase;
      return { ...kase, comparison: Object.assign({}, comparisonIn(kase), ...off.map((id) => withoutLeniency[id])) };
    });
}

/** An item's other tests share the points of one that does not count, and the other items those of an item with none left. */
function itemsFor(items: Item<object>[], cases: Cases, costs: Record<string, number>): Item<object>[] {
  const byId = new Map(cases.map((kase) => [kase.id, kase]));
  const rebuilt = items.map((item) => ({
    ...item,
    checks: item.checks.flatMap((check) => {
      if (check.source) return { ...check, needsAny: [...byId.keys()] };
      const kase = isRemark(check) ? undefined : byId.get(check.id);
      return kase ? checkOf(kase) : [];
    }),
  }));
  const points = items.map((item) => toHundredths(item.points));
  const shares = share(
    points.reduce((sum, each) => sum + each, 0),
    rebuilt.map(({ checks }, at) => (checks.length > 0 ? (points[at] ?? 0) : 0)),
  );
  const remarks = whitespaceRemarks(cases, costs.spacing !== undefined).map(({ finding, ...check }) => ({
    ...check,
    finding: finding && { ...finding, cost: costs[finding.id] },
  }));
  const host = rebuilt.findIndex(({ checks }) => checks.length > 0);
  return rebuilt.map((item, at) => ({
    ...item,
    points: toPoints(shares[at] ?? 0),
    checks: at === host ? [...item.checks, ...remarks] : item.checks,
  }));
}

/** The assignment as it is graded: without its broken tests, and forgiving only what is safe. `sample` narrows it to some cases. */
export function withProof(written: LoadedAssignment, proof: Proof, sample?: ReadonlySet<string>): LoadedAssignment {
  const { assignment, rubric, reference } = written;
  const unforgiven = proof.turnedOff.flatMap(({ id, cases }) => (cases ? [] : id));
  const changes = [proof.broken.map(({ id }) => id), proof.turnedOff.map(({ id, cases }) => [id, cases])];
  const proven = {
    ...written,
    fixedCases: withPrinters(written.fixedCases, proof),
    proof,
    asWritten: written,
    fingerprint: hashOf([written.fingerprint, JSON.stringify({ ...proof, turnedOff: changes })]),
  };
  if (changes.flat().length === 0 && !sample) return proven;

  const fixedCases = countedCases(proven, proof).filter(({ id }) => sample?.has(id) ?? true);
  const costs = Object.fromEntries(Object.entries(rubric.costs ?? {}).filter(([id]) => !unforgiven.includes(id)));
  const itemsOf = (items: Item<object>[]): Item<object>[] => (reference ? items : itemsFor(items, fixedCases, costs));
  const kept = (mistakes?: Mistake<object>[]): Mistake<object>[] | undefined =>
    mistakes?.filter(({ id }) => !unforgiven.includes(id));
  const starts = assignment.starts?.filter((start) => fixedCases.some((kase) => kase.start?.id === start?.id));
  return {
    ...proven,
    fixedCases,
    unforgiven,
    assignment: {
      ...assignment,
      starts: starts?.some(Boolean) ? starts : undefined,
      rubric: itemsOf(assignment.rubric),
      mistakes: kept(assignment.mistakes),
    },
    rubric: {
      ...rubric,
      rubric: itemsOf(rubric.rubric),
      mistakes: kept(rubric.mistakes),
      costs: rubric.costs && costs,
    },
    rubricId: hashOf([written.rubricId, JSON.stringify(changes)]),
  };
}
