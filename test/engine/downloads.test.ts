import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { classSummaryText } from "../../src/7-publish/formats/text/class-summary.js";
import { zipOf } from "../../src/files/zip.js";
import { alwaysFour, doubler, doubling } from "../support/assignments.js";
import { folder } from "../support/files.js";
import { gradeInProcess } from "../support/in-process.js";
import { scoresOf } from "../support/results.js";

test("an LMS's zip alone in a folder is the class", async () => {
  const canvas = await zipOf({ "a_101_70001_a.js": doubler, "b_102_70002_a.js": doubler });
  const { results } = await gradeInProcess(doubling(), { "submissions.zip": canvas, "gradebook.csv": "" });
  expect(scoresOf({ results })).toEqual({ 101: 100, 102: 100 });
  expect(results.ignored.map(({ path }) => path)).toEqual(["gradebook.csv"]);
});

test.skipIf(process.platform === "win32")("a bad submission is refused alone, with its reason", async () => {
  const patched = (zip, from, to) => Buffer.from(zip.toString("latin1").replaceAll(from, to), "latin1");
  const withCentralField = (zip, offset, value) => {
    zip.writeUInt32LE(value, zip.indexOf("PK\x01\x02", 0, "latin1") + offset);
    return zip;
  };
  const good = () => zipOf({ "xx/a.js": doubler });
  let deep = await good();
  for (let depth = 0; depth < 5; depth++) deep = await zipOf({ "more.zip": deep });
  const submissions = folder({
    "backslashes.zip": patched(await good(), "xx/", "xx\\"),
    "climbs.zip": patched(await good(), "xx/", "..\\"),
    "cut.zip": (await good()).subarray(0, 60),
    "checksum.zip": withCentralField(await good(), 16, 1),
    "huge.zip": withCentralField(await good(), 24, 900_000_000),
    "zipLink.zip": withCentralField(await good(), 38, 0o120777 * 65536),
    "deep.zip": deep,
    "link/b.js": doubler,
    "README.md": "",
  });
  symlinkSync("b.js", join(submissions, "link/a.js"));
  mkdirSync(join(submissions, "nothing"));
  const graded = await gradeInProcess(doubling(), submissions);
  const reasons = {
    climbs: /outside/,
    cut: /damaged/,
    checksum: /checksum/,
    huge: /500 MB/,
    zipLink: /link/,
    deep: /nested/,
    link: /link/,
    nothing: /no files/,
  };
  for (const [id, reason] of Object.entries(reasons))
    expect(graded.by[id], id).toMatchObject({ score: null, reason: expect.stringMatching(reason) });
  expect(graded.results.submissions.filter(({ graderFault }) => graderFault)).toEqual([]);
  expect(graded.by.backslashes.score).toBe(100);
  expect(classSummaryText(graded.results)).toContain("README.md: a file about the class");
});

test("two real candidates, or none, are reported and not guessed", async () => {
  const graded = await gradeInProcess(doubling(), {
    "two/a.js": doubler,
    "two/b.js": `${doubler}${alwaysFour}`,
    "none.pdf": "%PDF",
  });
  expect(graded.results.submissions.filter(({ graderFault }) => graderFault)).toEqual([]);
  expect(graded.by.two).toMatchObject({
    status: "not-graded",
    score: null,
    reason: expect.stringContaining("a.js, b.js"),
  });
  expect(graded.by.none).toMatchObject({
    status: "not-graded",
    score: null,
    reason: expect.stringContaining("none.pdf"),
  });
});
