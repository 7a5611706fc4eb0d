import { withoutLeniency } from "../../assignment/with-proof.js";
import { sameText } from "../../compare/text.js";
import { type Comparison, comparisonIn, isLoose, type NamedCase } from "../../model/case.js";
import { type Leniency, leniencies, type TurnedOff } from "../../model/proof.js";
import { casesByProgram, type Decoy } from "./decoys.js";

/** The most that a program which skips the task may get, as a share of the whole. */
export const idleShare = 0.1;

/** What we leave free unasked. An instructor's own choice, and trailing spaces, are overruled only by most of the tests. */
function isOurChoice(id: Leniency, { mode }: Comparison): boolean {
  return id === "notation" || (id === "spaces" && mode !== "tokens");
}

function unsafeIn(own: NamedCase[], decoys: Decoy[]): TurnedOff[] {
  const cases = own.filter(
    (kase) => !isLoose(comparisonIn(kase)) && !["exact", "numbers"].includes(comparisonIn(kase).mode),
  );
  const [first] = cases;
  let stricter: Partial<Comparison> = {};
  const passes = ({ outputIn }: Decoy, change: Partial<Comparison>): number =>
    cases.filter((kase) => sameText(outputIn(kase), kase.expected ?? "", { ...comparisonIn(kase), ...change })).length;
  const off: TurnedOff[] = [];
  for (const decoy of first ? decoys : []) {
    let passed = passes(decoy, stricter);
    for (const id of leniencies) {
      if (!first || passed <= idleShare * own.length) break;
      const change = { ...stricter, ...withoutLeniency[id] };
      const left = passes(decoy, change);
      // In one test the answer may be the input by chance, and a stricter comparison would then cost right programs.
      const isLifted = 2 * (passed - left) > own.length || (passed - left >= 2 && isOurChoice(id, comparisonIn(first)));
      if (!isLifted) continue;
      off.push({ id, cases: cases.map((kase) => kase.id), decoy: decoy.name, percent: (100 * passed) / own.length });
      [stricter, passed] = [change, left];
    }
  }
  return off;
}

/** What the comparisons leave free, where that lets a decoy pass. Each of an assignment's programs is judged on its own. */
export function unsafeLeniencies(cases: NamedCase[], decoys: Decoy[]): TurnedOff[] {
  return casesByProgram(cases).flatMap((own) => unsafeIn(own, decoys));
}
