// Runs before each unit and engine test file. It forbids child processes, and takes from the sources what would
// otherwise come from dist/, so that these tests need no build.

import { ChildProcess } from "node:child_process";
import { readdirSync } from "node:fs";
import { vi } from "vitest";

ChildProcess.prototype.spawn = ({ file }) => {
  throw new Error(`A test that starts ${file} belongs in test/languages or test/journeys.`);
};

vi.mock("../../src/assignment/code.js", async (original) => ({
  ...(await original()),
  builtInIds: () => readdirSync("reference"),
  importBuiltIn: async (id) => (await import(`../../reference/${id}/assignment.ts`)).default,
}));

vi.mock("../../src/model/installation.js", async (original) => ({ ...(await original()), buildId: () => "source" }));
