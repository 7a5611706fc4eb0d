import { expect, test } from "vitest";
import { gridgrade } from "../support/command-line.js";
import { lacks } from "../support/tools.js";

test.skipIf(lacks("python3", "gcc"))("the word search of the authoring guide passes verify", async () => {
  const { stdout, exitCode } = await gridgrade(["verify", "examples/word-search"]);
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/two-mistakes +│ 80 +│ ok/)]);
});
