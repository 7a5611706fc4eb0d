import { expect, test } from "vitest";
import { reportsOf } from "../../../src/7-publish/reports.js";
import { readResults } from "../../../src/7-publish/results-file.js";
import { fixture } from "../../support/files.js";

test("stored results give each student their two reports, and the grades.csv that was stored with them", async () => {
  const reports = new Map(reportsOf(await readResults("test/fixtures/release-0.1.0/out/results.json")));
  const own = ["broken", "miscounts", "paper", "right", "turned"].flatMap((id) => [
    `feedback/${id}.txt`,
    `students/${id}.html`,
  ]);
  expect([...reports.keys()]).toEqual(["grades.csv", ...own, "index.html"]);
  expect(reports.get("grades.csv")).toBe(fixture("release-0.1.0/out/grades.csv"));
});
