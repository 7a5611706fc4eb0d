import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { readTree, under } from "../../src/files/read.js";
import { alwaysFour, assignmentOf, doubler, doubling } from "../support/assignments.js";
import { check, grade, gridgrade } from "../support/command-line.js";
import { edited, fixture, folder, isLinux } from "../support/files.js";
import { lacks, pathOf } from "../support/tools.js";

const withSecret = () =>
  assignmentOf(
    { two: ["2\n", "4\n"], five: ["5\n", "10\n"], last: ["7364521\n", "14729042\n"] },
    "hidden: [last]\nsolution: s.js",
    { "s.js": `// the solution\n${doubler}` },
  );
const allText = (path) => Object.values(readTree(path)).join("\n");
const selfCheck = (pack, ...args) => execa(process.execPath, [join(pack, "check.mjs"), ...args], { reject: false });

async function packed(assignment, ...flags) {
  const out = join(folder(), flags.includes("gradescope") ? "pack.zip" : "pack");
  const { exitCode, stderr } = await gridgrade(["pack", assignment, "--out", out, "--for", ...flags]);
  expect(exitCode, stderr).toBe(0);
  return out;
}

test("nothing meant for a student shows a hidden case", async () => {
  const [assignment, echo] = [withSecret(), 'throw new Error(require("fs").readFileSync(0, "utf8"))'];
  const { out } = await grade(assignment, { "a.js": echo });
  expect(readFileSync(join(out, "results.json"), "utf8")).toContain("7364521");
  const texts = [
    allText(join(out, "feedback")),
    allText(join(out, "students")),
    allText(await packed(assignment, "student")),
  ];
  for (const format of [
    "junit",
    "markdown",
    "gradescope",
    "classroom50",
    "classroom50-release",
    "github-annotations",
  ]) {
    texts.push((await gridgrade(["export", format, join(out, "results.json")])).stdout);
  }
  const kept = folder();
  texts.push(JSON.stringify(await check(assignment, { "a.js": echo }, ["--out", kept])), allText(kept));
  expect(texts.map((text) => text.length > 0 && !/7364521|14729042|\/\/ the solution/.test(text))).toEqual(
    texts.map(() => true),
  );
  expect(texts[0]).toContain("hidden test");
});

test("a student pack runs from inside the student's folder, and calls its score an estimate", async () => {
  const home = folder({ "a.js": alwaysFour });
  cpSync(await packed(withSecret(), "student"), join(home, "pack"), { recursive: true });
  const { stdout, exitCode } = await selfCheck(join(home, "pack"), home);
  expect([exitCode, stdout]).toEqual([
    1,
    expect.stringMatching(/Estimated score: 50 \/ 100.*has 1 check .*check\.mjs replay/s),
  ]);
  expect((await selfCheck(join(home, "pack"), "replay", home, "five")).stdout).toContain("This case fails");
});

describe.skipIf(lacks("python3"))("built-in assignments", () => {
  test("a pack records the reference's output, and leaves the reference out", async () => {
    const pack = await packed("grid-scan", "student");
    expect(allText(join(pack, "gridgrade"))).not.toMatch(/fell off of the grid|Most Daisies|is at spot/);
    const scores = [];
    for (const program of [fixture("scan.py"), `import copy\n${fixture("scan.py")}`]) {
      scores.push(
        JSON.parse((await selfCheck(pack, folder({ "a.py": program }), "--json")).stdout).submissions[0].score,
      );
    }
    expect(scores).toEqual([100, 95]);
  });

  test("a dialog needs --include-reference", async () => {
    const refused = await gridgrade(["pack", "grid-exam", "--for", "student", "--out", folder()]);
    expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining("--include-reference")]);
    expect(
      (await selfCheck(await packed("grid-exam", "student", "--include-reference"), "test/fixtures/exam.py")).exitCode,
    ).toBe(0);
  });

  test("Classroom 50's entry script writes its result, and exits 0 though tests fail", async () => {
    const [pack, cwd] = [
      await packed(withSecret(), "classroom50"),
      folder({ "a.js": alwaysFour, "result.json": "forged", "release-body.md": "forged" }),
    ];
    await execa("python3", [join(pack, "autograder.py")], {
      cwd,
      env: { CLASSROOM: "cs", ASSIGNMENT: "d", COMMIT_URL: "https://example.edu/c" },
    });
    expect(JSON.parse(readFileSync(join(cwd, "result.json"), "utf8"))).toEqual({
      schema: "classroom50/result/v1",
      classroom: "cs",
      assignment: "d",
      submission: "",
      release: "",
      commit: "https://example.edu/c",
      review: "https://example.edu/c",
      score: 50,
      "max-score": 100,
      datetime: expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/),
      tests: [{ "test-name": "Tests", passed: false, score: 50, "max-score": 100 }],
    });
    expect(readFileSync(join(cwd, "release-body.md"), "utf8")).toMatch(
      /^## .*50 \/ 100.*Expected +Yours.*node check\.mjs replay \. five/s,
    );
    expect(allText(pack)).not.toContain("7364521");
  });
});

describe.skipIf(!isLinux || lacks("python3", "unzip"))("Gradescope", () => {
  async function autograde(zip, submission, metadata = {}, env = {}) {
    const root = folder({
      ...under("submission", submission),
      "submission_metadata.json": JSON.stringify({ created_at: "2027-02-03T18:04:11.25-08:00", ...metadata }),
    });
    mkdirSync(join(root, "results"));
    await execa("unzip", ["-q", zip, "-d", join(root, "source")]);
    expect(existsSync(join(root, "source/setup.sh"))).toBe(true);
    await execa("bash", ["-n", join(root, "source/setup.sh")]);
    cpSync(join(root, "source/run_autograder"), join(root, "run_autograder"));
    await execa("./run_autograder", { cwd: root, env });
    return JSON.parse(readFileSync(join(root, "results/results.json"), "utf8"));
  }

  test("grade, check and the bundle give one program one score", async () => {
    const program = { "a.py": edited(fixture("scan.py"), "for row in rows:", "for row in rows[::-1]:") };
    const results = await autograde(await packed("grid-scan", "gradescope", "--seed", "4"), program);
    const [graded, checked] = [
      await grade("grid-scan", program, ["--seed", "4"]),
      await check("grid-scan", program, ["--seed", "4"]),
    ];
    expect([results.score, graded.by.a.score, checked.score]).toEqual([95, 95, 95]);
    expect([results.output_format, results.tests.reduce((sum, { score }) => sum + score, 0)]).toEqual(["text", 95]);
  });

  test("an extension counts, from assignment.yaml or from Gradescope, for anyone in the group", async () => {
    const policy =
      'late: { due: "2027-02-01T23:59-08:00", percentPerDay: 10, extensions: { "0042": "2027-02-02 23:59" } }';
    const zip = await packed(doubling(policy), "gradescope");
    const until = (time) => ({ due_date: `2027-02-${time}:00.000000-08:00` });
    const assignment = until("01T23:59");
    const plain = { id: 5, sid: "", email: "ada@example.edu", name: "Ada", assignment };
    const groups = [[plain], [plain, { ...plain, sid: "0042" }], [plain, { ...plain, assignment: until("03T18:04") }]];
    const graded = await Promise.all(groups.map((users) => autograde(zip, { "a.js": doubler }, { assignment, users })));
    expect(graded.map(({ score }) => score)).toEqual([80, 90, 100]);
    expect(graded[0].output).toContain("ada@example.edu");
  });

  test.skipIf(lacks("javac"))(
    "the JDK that setup.sh names is used, though the image has an older one first",
    async () => {
      const image = folder({
        release: 'JAVA_VERSION="11.0.2"',
        "bin/javac": "#!/bin/sh\nexit 1\n",
        "bin/java": "#!/bin/sh\nexit 1\n",
        "bin/dpkg": `#!/bin/sh\ncase "$*" in *openjdk-21-jdk*) echo ${realpathSync(pathOf("javac"))} ;; esac\n`,
      });
      for (const name of ["javac", "java", "dpkg"]) chmodSync(join(image, "bin", name), 0o755);
      const program = {
        "A.java":
          "record A(int n) { public static void main(String[] a) { System.out.println(2 * new A(new java.util.Scanner(System.in).nextInt()).n()); } }",
      };
      const env = { PATH: `${join(image, "bin")}:${process.env.PATH}` };
      expect((await autograde(await packed(doubling(), "gradescope"), program, {}, env)).score).toBe(100);
    },
  );

  test("a score that the time budget cut short is held, and an ungradable submission gets none", async () => {
    const cases = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`n${n}`, [`${n}\n`, `${2 * n}\n`]]));
    const zip = await packed(assignmentOf(cases), "gradescope", "--time-budget", "6");
    const slow = await autograde(zip, { "a.py": "import time\ntime.time()\ntime.sleep(0.5)\nprint(2 * int(input()))" });
    expect([slow.score, slow.output]).toEqual([undefined, expect.stringContaining("time budget ran out")]);
    expect(await autograde(zip, { "a.pdf": "" })).toEqual({
      output: expect.stringContaining("not a zero"),
      output_format: "text",
    });
  });
});
