import { expect, test } from "vitest";
import { loadAssignment } from "../../../src/assignment/load.js";
import { template } from "../../support/assignments.js";
import { edited, folder } from "../../support/files.js";

test.each([
  ["an unknown check", edited(template, '["adds"]', '["ads"]'), /needs an unknown check, ads/],
  ["no default export", "export const a = 1", /export default/],
  ["a syntax error", "const = 1", /assignment\.ts does not load/],
])("an assignment.ts with %s is named with its cause", async (_, source, message) => {
  await expect(loadAssignment(folder({ "assignment.ts": source }))).rejects.toThrow(message);
});
