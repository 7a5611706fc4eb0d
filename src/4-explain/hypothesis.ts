import type { Answered, Mistake, Variant } from "../model/assignment.js";

/** One mistake in one of its forms. */
export interface MistakeForm {
  mistake: Mistake<object>;
  variant: Variant<object>;
  /** Its place in the assignment's list; among equals, the earlier is the likelier. */
  rank: number;
  /** Names it for the whole class. A form that was fitted to one program has none. */
  key?: string;
}

/** The mistakes that a program is supposed to have. The empty one is the reference. */
export type Hypothesis = MistakeForm[];

const maxMistakes = 3;

export function formsOf(mistakes: Mistake<object>[], seen: Answered[]): MistakeForm[] {
  return mistakes.flatMap((mistake, rank): MistakeForm[] => {
    const { variants } = mistake;
    if (typeof variants === "function") return variants(seen).map((variant) => ({ mistake, variant, rank }));
    return variants.map((variant, index) => ({ mistake, variant, rank, key: `${mistake.id}:${index}` }));
  });
}

/** Every combination of up to three forms, of different families. */
export function hypothesesOf(forms: MistakeForm[]): Hypothesis[] {
  const familyOf = ({ mistake }: MistakeForm): string => mistake.family ?? mistake.id;
  const extend = (chosen: Hypothesis, from: number): Hypothesis[] =>
    chosen.length === maxMistakes
      ? []
      : forms.slice(from).flatMap((form, offset) => {
          if (chosen.some((other) => familyOf(other) === familyOf(form))) return [];
          const larger = [...chosen, form];
          return [larger, ...extend(larger, from + offset + 1)];
        });
  return extend([], 0);
}

export function without(hypothesis: Hypothesis, form: MistakeForm): Hypothesis {
  return hypothesis.filter((other) => other !== form);
}

export function namesOf(hypothesis: Hypothesis): string {
  return hypothesis.map((form) => form.mistake.id).join("+");
}

/** Every form of the other mistakes in a form's family. */
export function kinOf({ mistake }: MistakeForm, mistakes: Mistake<object>[]): MistakeForm[] {
  if (mistake.family === undefined) return [];
  const kin = mistakes.filter((other) => other !== mistake && other.family === mistake.family);
  return formsOf(kin, []);
}
