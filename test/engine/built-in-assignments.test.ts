import { describe, expect, test } from "vitest";
import { builtInIds, importBuiltIn } from "../../src/assignment/code.js";
import { loadAssignment } from "../../src/assignment/load.js";
import { validateAssignment } from "../../src/assignment/validate.js";
import { expectedOutputs } from "../../src/authoring/generate.js";

describe.each(["grid-scan", "grid-exam", "daisies"])("%s", (id) => {
  test("it passes the validation that an instructor's assignment.ts gets", async () => {
    expect(validateAssignment(await importBuiltIn(id), id).id).toBe(id);
  });

  test("the fixed cases' expected output is up to date", async () => {
    expect((await expectedOutputs(await loadAssignment(id))).filter(({ isStale }) => isStale)).toEqual([]);
  });
});

test("there is no other built-in assignment", () => {
  expect(builtInIds().sort()).toEqual(["daisies", "grid-exam", "grid-scan"]);
});
