import { asSeen, sameText } from "../compare/text.js";
import type { Check, Look } from "../model/assignment.js";
import { storedCases } from "./case-checks.js";
import type { StoredCase } from "./case-files.js";

const hasEmptyLine = (text: string): boolean => /\n[ \t]*\n/.test(text.trim());

/**
 * Remarks on the cases that pass only because spaces are free. They cost nothing, with one exception: where `spacing`
 * has a cost and no expected output has an empty line, empty lines between the others are that finding.
 */
export function whitespaceRemarks(cases: StoredCase[], spacingHasCost: boolean): Check<object>[] {
  const free = cases.filter(
    ({ comparison, steps }) => !steps && comparison?.mode === "default" && !comparison.countsSpaces,
  );
  const mindsEmptyLines = spacingHasCost && !free.some(({ expected = "" }) => hasEmptyLine(expected));
  const remark = (shows: (actual: string) => boolean): Pick<Check, "weight" | "looks"> => {
    const same: Look["same"] = (actual, expected) =>
      actual === expected ||
      !sameText(String(actual), String(expected), { mode: "default", countsNotation: true }) ||
      asSeen(String(actual)) === asSeen(String(expected)) ||
      !shows(String(actual));
    return {
      weight: 0,
      looks: free.map(({ id }) => ({ group: storedCases, case: id, answer: "output", same, exact: true })),
    };
  };
  const whitespace = {
    id: "(whitespace)",
    title: "Spaces and empty lines are as expected",
    ...remark((actual) => !(mindsEmptyLines && hasEmptyLine(actual))),
    finding: {
      id: "whitespace",
      message:
        "Your output passes a test in which its spaces or empty lines differ from the expected ones. That costs nothing, but a stricter grader would mind.",
    },
  };
  const emptyLines = {
    id: "(empty-lines)",
    title: "No empty line is added",
    ...remark(hasEmptyLine),
    finding: {
      id: "spacing",
      title: "The spacing differs",
      message:
        "You print an empty line between two others, where none is expected. Your answers themselves are right there.",
    },
  };
  return free.length === 0 ? [] : [whitespace, ...(mindsEmptyLines ? [emptyLines] : [])];
}
