import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { zipOf } from "../../src/files/zip.js";
import { doubler, doubling } from "../support/assignments.js";
import { grade, gridgrade } from "../support/command-line.js";
import { folder } from "../support/files.js";
import { disguised, programOf } from "../support/similar.js";

const helper = (name) => `function ${name}(rows, limit) {
  let best = -1;
  for (let y = 0; y < rows.length; y += 2) {
    while (rows[y].length > limit && best !== y) rows[y].pop();
    if (rows[y].some((cell) => cell % 7 === 3)) best = Math.max(best, y * limit - 4);
  }
  return best < 0 ? null : rows.slice(best).flat();
}
`;
const students = { "ann/a.js": helper("trim") + doubler, "bob/b.js": doubler + helper("cut"), "cy/c.js": doubler };

test("similarity lists the pairs of a download, with names and lines", async () => {
  const files = {
    "Ann A_31_assignsubmission_file/a.py": programOf(1),
    "Bob \u202eB_32_assignsubmission_file/b.py": disguised(1),
    "Cy C_33_assignsubmission_file/c.pdf": "",
  };
  const home = folder({ "class.zip": await zipOf(files), "given/start.py": programOf(1) });
  const similarity = (...flags) => gridgrade(["similarity", "class.zip", ...flags], { cwd: home });
  const [text, all, given, wrong] = await Promise.all([
    similarity(),
    similarity("--json", "--all"),
    similarity("--json", "--starter", "given"),
    similarity("--starter", "missing"),
  ]);
  expect(text.stdout).toMatch(/100% {2}Ann A.* and Bob \\u202eB.*\n +a\.py:1-14 is like b\.py:17-30\n/);
  expect(text.stdout).toContain("not proof");
  expect(text.stderr).toContain("was not compared");
  expect(JSON.parse(all.stdout).pairs.map(({ score }) => score)).toEqual([1, 0, 0]);
  expect(JSON.parse(given.stdout)).toEqual({ pairs: [] });
  expect([text.exitCode, wrong.exitCode]).toEqual([0, 2]);
});

test("grade finds the pair, and nothing that a student gets depends on it", async () => {
  const [assignment, path] = [doubling(), folder(students)];
  const { out, results } = await grade(assignment, path);
  expect(results.similar).toMatchObject([{ a: "ann", b: "bob", matches: [{ a: { file: "a.js", from: 1, to: 7 } }] }]);
  const forStudents = async () => {
    const reports = ["feedback", "students"].flatMap((kind) =>
      readdirSync(join(out, kind)).map((name) => join(kind, name)),
    );
    const exports = await Promise.all(
      ["markdown", "gradescope"].map((format) => gridgrade(["export", format, out, "--only", "ann"], { reject: true })),
    );
    return [
      ...[...reports, "grades.csv"].map((name) => readFileSync(join(out, name), "utf8")),
      ...exports.map(({ stdout }) => stdout),
    ];
  };
  const withPair = await forStudents();
  const again = await grade(assignment, path, ["--starter", join(path, "ann")], { out });
  expect(again.results).toEqual({ ...results, similar: [] });
  expect(await forStudents()).toEqual(withPair);

  // A folder in the place of the stored pairs makes the comparison fail. With --only, nothing tries to prune it.
  const stored = readdirSync(join(out, ".gridgrade")).map((name) => join(out, ".gridgrade", name));
  const pairsFile = stored.find((file) => readFileSync(file, "utf8").startsWith('{"pairs"'));
  rmSync(pairsFile);
  mkdirSync(pairsFile);
  const failed = await grade(assignment, path, ["--starter", join(path, "ann"), "--only", "cy"], { out });
  expect(failed.stderr).toContain("not compared");
  expect([failed.exitCode, failed.results.submissions]).toEqual([0, results.submissions]);
});

test("provided code counts as starter code", async () => {
  const assignment = doubling("provided: [given.js]\n", { "given.js": helper("given") });
  expect((await grade(assignment, students)).results.similar).toEqual([]);
});
