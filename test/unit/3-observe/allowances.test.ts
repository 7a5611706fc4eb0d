import { expect, test } from "vitest";
import { byLines, withoutClosingPrompt } from "../../../src/3-observe/allowances.js";
import { printedText } from "../../../src/model/transcript.js";

test.each([
  ["4\n\nPress any key to continue . . .", false, "4\n"],
  ["4\nHit ENTER\n", false, "4\n"],
  ["4\nPressione Enter para sair", true, "4\n"],
  ["4\nPressione Enter para sair", false, undefined],
  ["4\nEnter a number: ", true, undefined],
  ["4 Press any key", false, "4"],
  ["4\ncache hit for key 5\n", false, undefined],
  ["Press Enter\n4\n", true, undefined],
])("the closing prompt of %j, when waiting is %s", (printed, waits, rest) => {
  const [run] = withoutClosingPrompt({
    turns: [{ printed }],
    ending: "exited",
    ...(waits && { waitedAtEnd: printed.length }),
  });
  expect(run && printedText(run)).toBe(rest);
});

test("a prompt within a line moves before it, and an answer within a line stays", () => {
  const typedInWords = (middle) =>
    byLines({ turns: [{ printed: "X: " }, { typed: "1 ", printed: middle }, { typed: "2", printed: "3\n" }] }).turns;
  expect(typedInWords("Y: ")).toEqual([{ printed: "X: Y: " }, { typed: "1 2", printed: "3\n" }]);
  expect(typedInWords("1 ")).toEqual([{ printed: "X: " }, { typed: "1 2", printed: "1 3\n" }]);
});
