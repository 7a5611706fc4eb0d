import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { readTree } from "../../src/files/read.js";
import { alwaysFour, doubler, doubling } from "../support/assignments.js";
import { launchChromium } from "../support/browser.js";
import { canvasWith, token } from "../support/canvas.js";
import { grade, gridgrade } from "../support/command-line.js";
import { edited, folder } from "../support/files.js";
import { markedAssignment } from "../support/marked-class.js";
import { programAnswering, reviewing } from "../support/review-server.js";
import { lacks } from "../support/tools.js";

async function newPage() {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 700, height: 800 } });
  const sees = (selector, words) => page.locator(selector, { hasText: words }).first().waitFor({ timeout: 30_000 });
  return { page, sees };
}

test.skipIf(lacks("chromium", "python3"))(
  "one command grades and totals the example course, whose page fits half a screen",
  async () => {
    const home = folder();
    cpSync("examples/course", home, { recursive: true, filter: (path) => !path.endsWith("reports") });
    const [file, roster] = ["course.yaml", "roster.csv"].map((name) => join(home, name));
    writeFileSync(roster, edited(readFileSync(roster, "utf8"), "Student F", "<img src=x> F"));
    const right = readFileSync(file, "utf8");
    writeFileSync(file, edited(right, "student: e", "student: q"));
    const refused = await gridgrade(["term", file, "--grade"]);
    expect([refused.exitCode, refused.stderr, existsSync(join(home, "reports"))]).toEqual([
      2,
      expect.stringContaining("course.yaml:14"),
      false,
    ]);

    writeFileSync(file, right);
    const { stdout, exitCode } = await gridgrade(["term", file, "--grade", "--json"]);
    const totals = JSON.parse(stdout).students.map(({ id, total, slipDaysLeft }) => `${id} ${total} ${slipDaysLeft}`);
    expect([exitCode, totals]).toEqual([0, ["a 100 2", "b 90 0", "c 92.5 2", "d 90 2", "e 93.33 2", "f 25 2"]]);

    const { page, sees } = await newPage();
    await page.goto(pathToFileURL(join(home, "reports/term/index.html")).href);
    await sees("#behind", /<img src=x> F.*Lately 0%, down from 100%, nothing handed in once/);
    await sees("#slips", /A wrong boundary1 student had it more than once/);
    await sees("#mistakes", "return");
    expect(await page.locator(".histogram").count()).toBe(3);
    expect(
      await page.evaluate(() => [document.documentElement.scrollWidth - innerWidth, document.images.length]),
    ).toEqual([0, 0]);
    await page.getByLabel("Search students").fill("student b");
    await page.locator("#students tr:visible a", { hasText: "90" }).click();
    await sees("main", "used 1 slip day. After it, you have 0 slip days left");
  },
);

test.skipIf(lacks("chromium"))(
  "markers settle a dispute, choose an attempt and answer a request, and write only their own files",
  async () => {
    const assignment = markedAssignment();
    writeFileSync(join(assignment, "assignment.yaml"), "late: { due: 2027-02-10 23:59, percentPerDay: 10 }\n", {
      flag: "a",
    });
    const files = {
      "HW_ada_attempt_2027-02-10-09-00-00_m.js": programAnswering("2 * n"),
      "HW_ada_attempt_2027-02-11-09-00-00_m.js": `// second try\n${programAnswering("2 * n")}`,
      "HW_bo_attempt_2027-02-10-09-00-00_m.js": programAnswering("n + n"),
    };
    const { out } = await grade(assignment, files);
    expect((await gridgrade(["deal", out, "ann", "bob"])).stdout).toMatch(/ann: 1 submission\nbob: 1 submission/);
    const before = readTree(out);
    const [ann, bob] = [
      await reviewing(out, ["--no-open", "--marker", "ann"]),
      await reviewing(out, ["--no-open", "--marker", "bob"]),
    ];
    await ann.decide("ada", { item: "design", points: 9 });
    await bob.decide("ada", { item: "design", points: 4 });

    const { page, sees } = await newPage();
    await page.goto(ann.address);
    await sees("[aria-label='Markers disagree']", /ann: Design set to 9.*bob: Design set to 4/);
    await page.getByRole("button", { name: "Keep what bob decided" }).click();
    await sees(".score", "94 / 100");
    await page.keyboard.press("a");
    await page.getByRole("button", { name: "See attempt 2" }).click();
    await sees("dialog", /second try.*94 \/ 100 → 84 \/ 100/s);
    await page.getByRole("button", { name: "Save" }).click();
    await sees(".score", "84 / 100");
    await page.keyboard.press("g");
    await page.keyboard.type("The server was down\n");
    await sees("footer", "Regrade request noted (ada)");
    await page.keyboard.press("d");
    await page.keyboard.type("95");
    await page.getByLabel("after lateness").check();
    await page.getByRole("button", { name: "Save" }).click();
    await sees(".score", "95 / 100");
    await page.keyboard.press("o");
    await page.getByRole("button", { name: "Answer" }).click();
    await page.getByLabel("upheld").check();
    await page.getByLabel("which the student reads").fill("It was");
    await page.keyboard.press("Enter");
    await sees("[aria-label='Regrade request']", /upheld.*The score was 84, and is now 95/s);
    await page.keyboard.press("f");
    await sees("[aria-label=Markers]", /bob 1 student4ann 1 student9/);

    for (const { child } of [ann, bob]) child.kill("SIGINT");
    await Promise.all([ann.ended, bob.ended]);
    const { "decisions-ann.jsonl": own, "decisions-bob.jsonl": other, ...rest } = readTree(out);
    expect([own.length > 0, other.length > 0, rest]).toEqual([true, true, before]);
    await gridgrade(["follow-up", out, "--pair", "ada", "bo", "--note", "Same comment", "--marker", "bob"]);
    expect((await gridgrade(["follow-up", out, "--state", "open", "--csv"])).stdout).toMatch(
      /^.*\n\w+,similarity,ada bo,.*Same comment.*\n$/,
    );
    const { stdout } = await grade(assignment, files, [], { out });
    expect(stdout.replace(/\s+/g, " ")).toMatch(
      /ada: 90 -> 95: attempt 2 counts; .*ann gives 95 after lateness on the total/,
    );
    expect(readFileSync(join(out, "feedback/ada.txt"), "utf8")).toContain("Your regrade request was upheld. It was");
  },
);

test("a class goes from Canvas through the course's slip days and back", async () => {
  const at = (day, text) => ({ at: `2027-02-${day}T12:00:00Z`, files: { "main.js": text } });
  const students = [
    { id: 1, name: "Student A", attempts: [at(10, alwaysFour), at(13, doubler)] },
    { id: 2, name: "Student B", attempts: [at(10, `console.error(process.env);\n${doubler}`)] },
    { id: 3, name: "Student C", excused: true },
  ];
  const canvas = await canvasWith({ students, percentPerDay: 10 });
  const cwd = folder({
    "course.yaml": `roster: r.csv\nslipDays: 2\nassignments: [{ results: out, assignment: ${doubling("late: { percentPerDay: 10 }")}, class: in }]`,
    "r.csv": "id,name\n1,Student A\n2,Student B\n3,Student C\n",
  });
  const run = (...args) => gridgrade(args, { cwd, env: { CANVAS_TOKEN: token }, all: true });
  const said = [
    await run("canvas", "pull", canvas.url, "--out", "in"),
    await run("term", "--grade"),
    await run("canvas", "push", canvas.url, "out"),
  ];
  expect([canvas.requests.filter(({ method }) => method !== "GET"), said[2].stdout]).toEqual([
    [],
    expect.stringContaining("Nothing was written"),
  ]);
  said.push(await run("canvas", "push", canvas.url, "out", "--yes"));
  expect(said.map(({ exitCode }) => exitCode)).toEqual([0, 0, 0, 0]);
  expect(students.map(({ id }) => canvas.submission(id).score)).toEqual([18, 20, null]);
  expect(canvas.submission(1).comments[0].comment).toContain("you have 0 slip days left");
  expect([said.map(({ all }) => all), Object.values(readTree(cwd))].join()).not.toContain(token);
  expect(readdirSync(join(cwd, "reports/term/students"))).toHaveLength(3);
});
