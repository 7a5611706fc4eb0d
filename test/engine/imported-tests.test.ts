import { expect, test } from "vitest";
import { importTests } from "../../src/authoring/import/import-tests.js";
import { readTree } from "../../src/files/read.js";
import { doubler } from "../support/assignments.js";
import { folder } from "../support/files.js";
import { checkInProcess, gradeInProcess, prints } from "../support/in-process.js";
import { scoresOf } from "../support/results.js";

const imported = async (tests, inputAs) =>
  folder((await importTests(readTree(folder(tests)), "tests", { inputAs })).files);

test("existing tests keep their names and their data files", async () => {
  const assignment = await imported(
    {
      "t1.stdin": "a.txt\n",
      "t1.out": "A\n",
      "t2_invis.stdin": "b.txt\n",
      "t2_invis.out": "B\n",
      "a.txt": "A\n",
      "b.txt": "B\n",
      "lonely.in": "",
    },
    "stdin",
  );
  const good = async (io) => io.print(io.readFile(await io.readLine()));
  const graded = await gradeInProcess(
    assignment,
    { "good.js": doubler, "half.js": doubler },
    { good, half: prints("A\n") },
  );
  expect(scoresOf(graded)).toEqual({ good: 100, half: 50 });
  expect(graded.by.good.checks.map(({ id }) => id)).toEqual(["t1", "t2_invis"]);
});

test("a test's input can be a file whose name is typed", async () => {
  const assignment = await imported({ "x.in": "4\n", "x.ans": "8\n" }, "file-name");
  const program = async (io) => io.print(String(2 * io.readFile(await io.readLine())));
  expect((await checkInProcess(assignment, program)).score).toBe(100);
});
