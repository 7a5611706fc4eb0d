import { expect, test } from "vitest";
import { assignmentOf } from "../support/assignments.js";
import { grade } from "../support/command-line.js";
import { fixture } from "../support/files.js";
import { everyLanguage } from "../support/languages.js";
import { scoresOf } from "../support/results.js";
import { ownPrograms } from "../support/sandboxes.js";
import { lacks } from "../support/tools.js";

test("a program in each language is built and run, and passes only the case that it gets right", async () => {
  const languages = everyLanguage.filter(({ needs }) => !lacks(...needs));
  const files = Object.fromEntries(languages.map(({ id, file, doubler }) => [`${id}/${file}`, doubler]));
  const { by } = await grade(assignmentOf({ doubled: ["2\n", "4\n"], tripled: ["5\n", "15\n"] }), files, ownPrograms);
  for (const { id } of languages)
    expect(by[id], id).toMatchObject({ language: id, checks: [{ verdict: "passed" }, { verdict: "wrong-output" }] });
});

test.skipIf(lacks("python3", "gcc"))("a dialog is played with a real process", async () => {
  const graded = await grade("grid-exam", { "python.py": fixture("exam.py"), "c.c": fixture("exam.c") }, ownPrograms);
  expect(scoresOf(graded)).toEqual({ python: 100, c: 100 });
});
