import { expect, test } from "vitest";
import { shellWord } from "../../../../src/7-publish/formats/safe-text.js";

test("on Windows, a path with a space gets double quotation marks", () => {
  expect(shellWord("C:\\My Work\\a.py", "win32")).toBe('"C:\\My Work\\a.py"');
});
