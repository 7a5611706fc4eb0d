import { expect, test } from "vitest";
import { pythonCommands } from "../../../../src/languages/python/toolchain.js";
import { windows, windowsPrograms } from "../../../support/hosts.js";

test("on Windows, py -3 is tried before python", () => {
  const [py, python] = windowsPrograms;
  expect(pythonCommands(windows)).toEqual([[py, "-3"], [python]]);
});
