import type { Answered, Mistake, StepChange, Variant } from "../model/assignment.js";

/** One mistake in one of its forms. */
export interface Suspect {
  mistake: Mistake<object>;
  variant: Variant<object>;
  /** Its place in the assignment's list; among equals, the earlier is the likelier. */
  rank: number;
  key: string;
}

/** The mistakes that a program is supposed to have. The empty one is the reference. */
export type Hypothesis = Suspect[];

const maxMistakes = 3;
let fittedCount = 0;

export function suspectsOf(mistakes: Mistake<object>[], seen: Answered[]): Suspect[] {
  return mistakes.flatMap((mistake, rank) => {
    const { variants } = mistake;
    // A fitted variant belongs to one program, so its key must never meet another's in the shared cache.
    const [forms, tag] = typeof variants === "function" ? [variants(seen), `~${fittedCount++}`] : [variants, ""];
    return forms.map((variant, index) => ({ mistake, variant, rank, key: `${mistake.id}${tag}:${index}` }));
  });
}

/** Every combination of up to three suspects, of different families. */
export function hypothesesOf(suspects: Suspect[]): Hypothesis[] {
  const familyOf = ({ mistake }: Suspect): string => mistake.family ?? mistake.id;
  const extend = (chosen: Hypothesis, from: number): Hypothesis[] =>
    chosen.length === maxMistakes
      ? []
      : suspects.slice(from).flatMap((suspect, offset) => {
          if (chosen.some((other) => familyOf(other) === familyOf(suspect))) return [];
          const larger = [...chosen, suspect];
          return [larger, ...extend(larger, from + offset + 1)];
        });
  return extend([], 0);
}

export function without(hypothesis: Hypothesis, suspect: Suspect): Hypothesis {
  return hypothesis.filter((other) => other !== suspect);
}

export function namesOf(hypothesis: Hypothesis): string {
  return hypothesis.map((suspect) => suspect.mistake.id).join("+");
}

export function changeSteps(steps: object, changes: (StepChange<object> | undefined)[]): object {
  let changed = steps;
  for (const change of changes) changed = { ...changed, ...change?.(changed) };
  return changed;
}

/** Every form of the other mistakes in a suspect's family. */
export function kinOf({ mistake }: Suspect, mistakes: Mistake<object>[]): Suspect[] {
  if (mistake.family === undefined) return [];
  const kin = mistakes.filter((other) => other !== mistake && other.family === mistake.family);
  return suspectsOf(kin, []);
}
