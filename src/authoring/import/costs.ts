/** What a right answer in the wrong form costs in an imported assignment, which is worth 100. */
export const usualCosts: Record<string, number> = {
  wording: 5,
  "extra-output": 5,
  "number-format": 5,
  spacing: 5,
  "crashes-at-end-of-input": 5,
  orientation: 10,
};

/** Where values are lined up in columns, leaving them ragged is one mistake in every test. */
export const paddingCost: Record<string, number> = { "only-spacing": 10 };

export const costComments: string[] = [
  "A right answer in the wrong form costs this once, however many tests it spoils. Delete a line, and such tests are lost as usual. With spacing here, added empty lines cost it too.",
  "To charge once, too, a program that one small edit mends, add a line such as one-slip: 20.",
];

export const costNote =
  "A right answer in the wrong form (wording, extra output, number format, spacing, a crash once the input has ended) costs 5 points once, and a flipped grid 10. To change that, edit costs in assignment.yaml.";
