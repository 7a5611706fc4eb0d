import { expect, test } from "vitest";
import { formsOf } from "../../../src/dialog/forms.js";

const forms = formsOf([["value"], ["x", "y"]]).map((form) =>
  form.map(({ fields, separator }) => fields.join(separator)).join("|"),
);

test("the handout's form comes first, and none comes twice", () => {
  expect(forms[0]).toBe("value|x y");
  expect(new Set(forms).size).toBe(forms.length);
});

test("lines may be moved, split or joined, but the fields of one keep their order", () => {
  expect(forms).toEqual(expect.arrayContaining(["x y|value", "value|x|y", "value x y", "x,y|value", "x, y, value"]));
  for (const form of forms) expect(form.indexOf("x")).toBeLessThan(form.indexOf("y"));
});
