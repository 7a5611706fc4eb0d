import { expect, test } from "vitest";
import { Prompt, repliesTo, yesAndNo } from "../../../src/dialog/prompt.js";

test.each([
  ["Again? (y/n) ", ["y", "n"]],
  ["Continuar [N/s]: ", ["s", "N"]],
  ["Type yes or no", ["yes", "no"]],
  ["Noch einmal? ja/nein", ["ja", "nein"]],
  ["Enter x/y: ", undefined],
])("the yes and no of %j", (prompt, words) => {
  expect(yesAndNo(prompt)).toEqual(words);
});

test("words set the order of trying, and rule nothing out", () => {
  expect(repliesTo("Press Enter to go on")[0]).toBe("");
  expect(repliesTo("Type 'menu' to go back")[0]).toBe("menu");
  for (const prompt of ["???", "Seguir? s/n"])
    expect(repliesTo(prompt)).toEqual(expect.arrayContaining(["", "y", "n"]));
});

test("a wait is known again with other numbers, values and lines before it", () => {
  const known = new Prompt("Where shall A go, from 0 to 4? ", "AB");
  expect(known.fits(new Prompt("Fine.\nWhere shall B go, from 0 to 11? ", "AB"))).toBe(true);
  expect(known.fits(new Prompt("Which value? ", "AB"))).toBe(false);
});
