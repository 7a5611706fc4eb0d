import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../src/files/write.js";
import { alwaysFour, doubler, doubling, folder, gridgrade, start, until } from "./support.js";

test.each([
  [["grade", "grid-scam", "."], /no assignment called grid-scam/],
  [["grade", "grid-scan", "no/such/folder"], /no folder or zip/],
  [["grade", "grid-scan", "LICENSE"], /neither a folder nor a zip/],
  [["grade", "grid-scan", "submissions/grid-scan", "--only", "nobody"], /no student with the id nobody/],
  [["grade", "grid-scan", "submissions/grid-scan", "--out", "LICENSE"], /cannot be written/],
  [["check", "grid-scan", "--seed", "x"], /whole number/],
  [["check", "grid-scan", "--sead", "1"], /unknown option '--sead'/],
  [["check", "src"], /holds no assignment\.yaml/],
  [["replay", "grid-scan", "test/fixtures/scan.py", "nothing"], /no case called nothing/],
  [["export", "junit", "package.json"], /not a gridgrade results file/],
  [["init", "src"], /not an empty folder/],
  [["run", "grid-exam"], /reads test\.txt/],
  [["worker", "--queue", "localhost"], /redis:\/\//],
])("%j gets one sentence and exit 2", async (args, message) => {
  const { exitCode, stdout, stderr } = await gridgrade(args, { input: "" });
  expect([exitCode, stdout, stderr.trim().split("\n")]).toEqual([2, "", [expect.stringMatching(message)]]);
});

test("run plays each reference in the current directory", async () => {
  const scan = await gridgrade(["run", "grid-scan"], {
    cwd: folder({ "g.txt": "abc\r\ndef\r\n\r\n" }),
    input: "g.txt\nN 1 0 2\n",
  });
  expect(scan.stdout).toBe("eb\n\na.c\nd.f\n");
  const exam = await gridgrade(["run", "grid-exam"], {
    cwd: folder({ "test.txt": "2 1\nK 1 0\n" }),
    input: "1\n1 0\nq\n",
  });
  expect(exam.stdout).toMatch(/^Initial Print:\n- K\n.*K is at spot 1 0/s);
  expect((await gridgrade(["run", "daisies"], { input: "g\n10\n1\n2\nm\nq\n" })).stdout).toMatch(
    /out of bounds.*Daisies at \(1,2\).*Most Daisies/s,
  );
});

test("check writes nothing unless asked, and its status follows --min-score; grade writes to reports/", async () => {
  const [assignment, cwd] = [doubling(), folder({ "a.js": alwaysFour })];
  const exits = [];
  for (const flags of [[], ["--min-score", "50"], ["--min-score", "50.5"]])
    exits.push((await gridgrade(["check", assignment, ...flags], { cwd })).exitCode);
  expect([exits, readdirSync(cwd)]).toEqual([[1, 0, 1], ["a.js"]]);
  await gridgrade(["grade", assignment, "."], { cwd });
  const { stdout } = await gridgrade(["grade", assignment, ".", "--json"], { cwd });
  expect(stdout).toBe(readFileSync(join(cwd, "reports/double/results.json"), "utf8"));
  expect(JSON.parse(stdout).submissions.map(({ id }) => id)).toEqual(["a"]);
});

test("check --watch grades again on each save", async () => {
  const program = folder({ "a.js": alwaysFour });
  const watching = start(["check", doubling(), program, "--watch"]);
  await until(() => watching.output.includes("Score: 50"));
  writeFiles(program, { "a.js": doubler });
  await until(() => watching.output.includes("Score: 100"));
  watching.child.kill("SIGINT");
  await watching.ended;
  expect(watching.output.match(/Score:/g)).toHaveLength(2);
});
