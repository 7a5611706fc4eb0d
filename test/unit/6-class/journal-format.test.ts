import { expect, test } from "vitest";
import { parseJournal } from "../../../src/6-class/journal-format.js";

const line = (more) => JSON.stringify({ format: 1, id: "a", at: "", kind: "undo", of: "b", ...more });
const read = (text) => parseJournal(Buffer.from(text), "d.jsonl");

test("a line that was cut off costs only itself, however an editor saved the file", () => {
  const { entries, warnings } = read(`\uFEFF${line()}\r\n${line().slice(0, 20)}\r\n\r\n${line({ id: "c" })}`);
  expect([entries.map(({ id }) => id), warnings]).toEqual([["a", "c"], [expect.stringMatching(/^d\.jsonl:2: /)]]);
});

test("a line of a later format is refused, and never skipped", () => {
  expect(() => read(line({ format: 2 }))).toThrow(/d\.jsonl:1: .*newer gridgrade/);
});
