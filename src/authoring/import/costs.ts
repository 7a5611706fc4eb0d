import { usualSlipCosts } from "../../model/mend.js";

/** What a right answer in the wrong form, and a slip, cost in an imported assignment, which is worth 100. */
export const usualCosts: Record<string, number> = {
  wording: 5,
  "extra-output": 5,
  "number-format": 5,
  spacing: 5,
  "crashes-at-end-of-input": 5,
  orientation: 10,
  ...usualSlipCosts,
};

/** A value has no form to get wrong. */
export const callCosts: Record<string, number> = { orientation: 10, ...usualSlipCosts };

/** Where values are lined up in columns, leaving them ragged is one mistake in every test. */
export const paddingCost: Record<string, number> = { "only-spacing": 10 };

export const costComments: string[] = [
  "A right answer in the wrong form costs this once, however many tests it spoils. Delete a line, and such tests are lost as usual. With spacing here, added empty lines cost it too.",
  "A program that up to three small edits make right pays syntax-slip for each that kept it from building, and one-slip for each other. Delete those lines, and gridgrade review only offers you each mend.",
];

export const slipNote =
  "A program that up to three small edits make right pays for each slip in place of its tests: 10 points for one that keeps it from building (syntax-slip), and 15 for any other (one-slip). To change that, edit costs in assignment.yaml.";

export const costNote: string = `A right answer in the wrong form (wording, extra output, number format, spacing, a crash once the input has ended) costs 5 points once, and a flipped grid 10. ${slipNote}`;
