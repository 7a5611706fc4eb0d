import { expect, test } from "vitest";
import { testResultsIn } from "../../../src/run/test-results.js";

const read = async (text) =>
  (await testResultsIn(text)).map(({ name, outcome, message }) => [name, outcome, outcome === "failed" && message]);

test("JUnit XML, in nested suites and after other output", async () => {
  const xml = `building\n<?xml version="1.0"?><testsuites><testsuite><testsuite>
<testcase classname="A" name="1"/><testcase classname="A" name="1"><failure message="1 &lt; 2"/></testcase></testsuite>
<testcase name="b c"><error>boom</error></testcase><testcase name="d"><skipped/></testcase><testcase name="e"><failure/></testcase></testsuite></testsuites>`;
  expect(await read(xml)).toEqual([
    ["b%20c", "failed", "boom"],
    ["d", "skipped", false],
    ["e", "failed", "It failed."],
    ["A.1", "passed", false],
    ["A.1#2", "failed", "1 < 2"],
  ]);
});

test("TAP, with subtests, comments and tests that have no name", async () => {
  const tap =
    "ok 1\nnot ok 2 - sum\n# got 3\n# Subtest: more\n    ok 1 - inner\n    1..1\nok 3 - more\nok 4 - later # SKIP\n1..4\n";
  expect(await read(tap)).toEqual([
    ["1", "passed", false],
    ["sum", "failed", "got 3"],
    ["more%20%3E%20inner", "passed", false],
    ["later", "skipped", false],
  ]);
});
