import { slipIds } from "./mend.js";

/** The findings that are named on any assignment. assignment.yaml can give each a cost. */
export const formIds = ["wording", "extra-output", "number-format", "spacing"] as const;

export const isForm = (id: string): boolean => formIds.some((form) => form === id);

export const symptomIds = [
  "wrong-stream",
  "reads-nothing",
  "junk-bytes",
  "misses-end-of-input",
  "reads-past-the-end",
  "crashes-at-end-of-input",
  "does-not-stop",
  "no-output",
  "constant-output",
  "echoes-input",
  "swapped-answers",
  "fraction-lost",
  "number-too-large",
  "only-spacing",
  "output-cut-short",
  "output-goes-on",
  "wrong-order",
] as const;

export const callFaultIds = [
  "missing-function",
  "wrong-parameters",
  "prints-for-returning",
  "returns-for-printing",
  "returns-nothing",
  "changes-argument",
  "leaves-argument",
  "wrong-type",
] as const;

export const generalFindingIds: readonly string[] = [...formIds, ...symptomIds, ...callFaultIds, ...slipIds];
