import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { ciFormats } from "../../src/7-publish/formats/ci/index.js";
import { jsonOf } from "../../src/7-publish/formats/safe-text.js";
import { reportsOf } from "../../src/7-publish/reports.js";
import { doubler, doubling } from "../support/assignments.js";
import { gradeInProcess, prints } from "../support/in-process.js";

test.skipIf(process.platform === "win32")("names and output stay text in every format", async () => {
  const nasty = "<script>alert(1)</script>\n::error::x\n##[error]x\n</pre>![i](http://x)";
  const files = { "=1+1/a.js": `console.log(${JSON.stringify(nasty)})`, "<img src=x>|##[error]/a.js": doubler };
  const { results } = await gradeInProcess(doubling(), files, prints(`${nasty}\n`));
  const reports = new Map(reportsOf(results));
  expect(parse(reports.get("grades.csv")).map(([id]) => id)).toContain("'=1+1");
  expect(reports.get("index.html")).not.toMatch(/<script>alert|<img/);
  expect(jsonOf(results)).not.toContain("##[");
  for (const format of ["markdown", "junit"]) {
    const text = ciFormats[format](results, ".");
    expect(text).toContain("alert(1)");
    expect(text).not.toMatch(/<script|<img|##\[|^\s*::|<\/pre>!/m);
  }
});
