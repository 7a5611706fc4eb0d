import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { decide } from "../../../src/6-class/decide.js";
import { actionSchema } from "../../../src/6-class/journal-format.js";
import { readDecidedFor } from "../../../src/7-publish/decision-files.js";
import { gradesCsv } from "../../../src/7-publish/formats/grades-csv.js";
import { resultsJson } from "../../../src/7-publish/formats/results-json.js";
import { jsonOf } from "../../../src/7-publish/formats/safe-text.js";
import { reportsOf } from "../../../src/7-publish/reports.js";
import { readResults } from "../../../src/7-publish/results-file.js";
import { Shelf } from "../../../src/7-publish/shelf.js";
import { fixture, folder } from "../../support/files.js";
import { byId, storedResults } from "../../support/results.js";

const second = "test/fixtures/release-af008e9/out";
const secondResults = () => JSON.parse(readFileSync(join(second, "results.json"), "utf8"));
const fileOf = (content) => join(folder({ "results.json": content }), "results.json");

test("the first release's results get a command, a rubric id and decisions, and lose nothing", async () => {
  const results = await readResults("test/fixtures/release-0.1.0/out/results.json");
  expect(results).toMatchObject({ ...storedResults(), command: "grade", rubricId: expect.any(String) });
  expect(byId(results).paper.decisions).toMatchObject([{ item: "total", points: 60, scope: "student" }]);
  const one = { ...storedResults(), submissions: storedResults().submissions.slice(0, 1) };
  expect((await readResults(fileOf(JSON.stringify(one)))).command).toBe("check");
});

test("the second release's folder opens whole, and every decision comes to what it came to", async () => {
  const stored = await readResults(join(second, "results.json"));
  const decided = await readDecidedFor(second, stored);
  const later = ["mend", "attempt", "settle", "follow-up", "answer"];
  expect(new Set(decided.journal.entries.map(({ kind }) => kind))).toEqual(
    new Set(actionSchema.options.map(({ shape }) => shape.kind.value).filter((kind) => !later.includes(kind))),
  );
  const { results, warnings } = decide(stored, decided, stored);
  expect(results).toMatchObject(secondResults());
  expect(gradesCsv(results)).toBe(fixture("release-af008e9/out/grades.csv"));
  expect(warnings).toEqual([expect.stringContaining("counts for the whole team")]);
});

test("results are written a submission at a time, as the same text", () => {
  const results = { ...secondResults(), title: '\n  "submissions": [ ##[x' };
  const parts = [...resultsJson(results)];
  expect([parts.length, parts.join("")]).toEqual([results.submissions.length + 2, jsonOf(results)]);
});

test("shelved results hold no output, and give the same reports", async () => {
  const [plain, shelved] = await Promise.all(
    [new Shelf(), new Shelf(0)].map((shelf) => readResults(join(second, "results.json"), shelf)),
  );
  const { example } = byId(shelved)[12].checks.find((check) => check.example);
  expect(Object.getOwnPropertyDescriptor(example, "dialog")).not.toHaveProperty("value");
  expect([...resultsJson(shelved), ...reportsOf(shelved)]).toEqual([...resultsJson(plain), ...reportsOf(plain)]);
  example.dialog = [];
  expect(structuredClone(example).dialog).toEqual([]);
});

test.each(["utf8", "utf16le"])("a file in %s that is read in pieces comes out the same", async (encoding) => {
  const results = { later: { submissions: [{}] }, ...secondResults() };
  results.submissions[1].notes = ['\uFEFFé\n\uFEFF🙂\ud83d"]}'.repeat(9000)];
  const file = fileOf(Buffer.from(`\uFEFF${JSON.stringify(results)}`, encoding));
  expect(await readResults(file, new Shelf(0), 0)).toEqual({
    ...results,
    attemptRule: "latest",
    journal: expect.anything(),
  });
});

test.each([
  [(text) => text.slice(0, -50), /is not JSON/],
  [(text) => text.replace('"id":"12"', '"id":12'), /at submissions\.1\.id, /],
  [(text) => text.replace('"submissions":[', '"submissions":[7,'), /at submissions\.0, /],
  [(text) => text.replace('"format":1', '"format":2').replace('"id":"12"', '"id":12'), /newer gridgrade/],
])("a damaged file is refused, whole or in pieces (%#)", async (damage, message) => {
  const file = fileOf(damage(JSON.stringify(secondResults())));
  await expect(readResults(file)).rejects.toThrow(message);
  await expect(readResults(file, new Shelf(), 0)).rejects.toThrow(message);
});

test("a large file that is as it was written is read a submission at a time, and comes out the same", async () => {
  const { submissions, ...about } = await readResults(join(second, "results.json"));
  submissions[1].notes = ["\n    },\n    {\n  ]é🙂".repeat(150_000)];
  const results = { ...about, submissions, ignored: [1, 2, 3].map((at) => ({ path: `${at}`, reason: "x" })) };
  const text = [...resultsJson(results)].join("");
  expect(await readResults(fileOf(text), new Shelf(), 0)).toEqual(results);
  await expect(readResults(fileOf(text.slice(0, -500)), new Shelf(), 0)).rejects.toThrow("is not JSON");
});
