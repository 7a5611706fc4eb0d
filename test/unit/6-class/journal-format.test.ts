import { expect, test } from "vitest";
import { parseJournals } from "../../../src/6-class/journal-format.js";

const line = (more) => JSON.stringify({ format: 1, id: "a", at: "", kind: "undo", of: "b", ...more });
const read = (text) => parseJournals([{ bytes: Buffer.from(text), path: "d.jsonl" }]);

test("a line that was cut off costs only itself, however an editor saved the file", () => {
  const { entries, warnings } = read(`\uFEFF${line()}\r\n${line().slice(0, 20)}\r\n\r\n${line({ id: "c" })}`);
  expect([entries.map(({ id }) => id), warnings]).toEqual([["a", "c"], [expect.stringMatching(/^d\.jsonl:2: /)]]);
});

test("a line of a later format is refused, and never skipped", () => {
  expect(() => read(line({ format: 2 }))).toThrow(/d\.jsonl:1: .*newer gridgrade/);
});

test("a line that is there twice counts once, and another with its id is refused", () => {
  expect(read([line(), line({ id: "c" }), ` ${line()}`].join("\n")).entries.map(({ id }) => id)).toEqual(["a", "c"]);
  expect(() => read(`${line()}\n\n${line({ of: "z" })}`)).toThrow(/d\.jsonl:3: line 1 has the id a too/);
});

const students = [{ id: "s", fingerprint: "f" }];
const decision = { id: "d", kind: "decide", of: undefined, students, item: "total", comment: "" };

test.each([
  [{ pionts: 4 }, "no key pionts"],
  [{ Points: 4 }, "no key Points"],
  [{ check: "t" }, "no key check"],
  [{ students: [{ ...students[0], adjust: 1 }] }, "no key students.0.adjust"],
  [{ item: undefined, itme: "total" }, "item: "],
])("a misspelt or unknown key is refused with its line: %j", (change, words) => {
  expect(() => read(`${line()}\n${line({ ...decision, ...change })}`)).toThrow(new RegExp(`^d.jsonl:2: .*${words}`));
});
