import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { render } from "preact-render-to-string";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { classPage } from "../../src/7-publish/formats/html/class-page.js";
import { ExampleView } from "../../src/7-publish/formats/html/example.js";
import { styles } from "../../src/7-publish/formats/html/styles.js";
import { launchChromium } from "../support/browser.js";
import { grade, gridgrade } from "../support/command-line.js";
import { edited, fixture } from "../support/files.js";
import { lacks } from "../support/tools.js";

describe.skipIf(lacks("chromium", "python3"))("in Chromium", () => {
  let browser: Browser;
  let graded: Awaited<ReturnType<typeof grade>>;
  const exam = fixture("exam.py");

  beforeAll(async () => {
    browser = await launchChromium();
    const miscounts = edited(exam, '"We found", count', '"<script>document.title=1</script>", count ** 2 + 7');
    graded = await grade("grid-exam", {
      "a-right.py": exam,
      "b-turned.py": edited(exam, "for row in grid:", "for row in zip(*grid):"),
      "c-miscounts.py": miscounts,
      "d-miscounts.py": `# again\n${miscounts}`,
      "e-paper.pdf": "",
    });
  });
  afterAll(() => browser?.close());

  async function open(file, options = {}) {
    const page = await browser.newPage(options);
    const trouble = [];
    page.on("request", (request) => request.url().startsWith("file:") || trouble.push(request.url()));
    page.on("pageerror", (error) => trouble.push(error.message));
    await page.goto(pathToFileURL(join(graded.out, file)).href);
    expect(trouble).toEqual([]);
    return page;
  }
  const shown = (page) => page.locator("#students tbody tr:not([hidden]) a").allTextContents();

  test("the class page puts those who need a person first, groups lookalikes, sorts and searches", async () => {
    const page = await open("index.html");
    expect(await shown(page)).toEqual(["e-paper", "c-miscounts", "d-miscounts", "a-right", "b-turned"]);
    expect(await page.locator("summary", { hasText: "(2)" }).count()).toBe(1);
    await page.getByRole("button", { name: "Score" }).dblclick();
    expect((await shown(page)).slice(0, 2)).toEqual(["a-right", "b-turned"]);
    await page.getByLabel("Search students").fill("transposed");
    await page.locator("#students tbody tr:not([hidden]) a").click();
    expect(await page.title()).toBe("Grid exam: b-turned");
    await page.goBack();
    expect(await shown(page)).toEqual(["b-turned"]);
    await page.getByLabel("Search students").fill("");
    expect((await shown(page)).slice(0, 2)).toEqual(["a-right", "b-turned"]);
  });

  test("the class page starts with the table, uses names, shows examples, and finds what an instructor types", async () => {
    const [right, turned, miscounts, , paper] = graded.results.submissions;
    const remark = { id: "a-remark", item: right.items[0].id, cost: 0, message: "It costs nothing." };
    const crashed = {
      ...miscounts,
      checks: miscounts.checks.map((check) => (check.example ? { ...check, verdict: "crashed" } : check)),
    };
    const submissions = [
      { ...right, findings: [remark] },
      { ...turned, student: { name: "Ana García" } },
      { ...crashed, findings: [remark] },
      paper,
    ];
    writeFileSync(join(graded.out, "named.html"), classPage({ ...graded.results, submissions }));
    const page = await open("named.html");
    expect((await page.locator("#students").boundingBox()).y).toBeLessThan(300);
    for (const [words, found] of Object.entries({
      garcia: "Ana García",
      crash: "c-miscounts",
      "not graded": "e-paper",
    })) {
      await page.getByLabel("Search students").fill(words);
      expect(await shown(page), words).toEqual([found]);
    }
    const first = page.locator("#mistakes details").first();
    expect([await first.locator("a").textContent(), await first.locator("pre.actual").count()]).toEqual([
      "Ana García",
      1,
    ]);
  });

  test("the class page speaks for no group in one student's words, searches all that it shows, and keeps the place", async () => {
    const [right, turned] = graded.results.submissions;
    const finding = (message) => [{ id: "odd-output", title: "Odd output", item: right.items[0].id, cost: 1, message }];
    const submissions = Array.from({ length: 80 }, (_, n) => ({
      ...right,
      id: `s${n}`,
      findings: finding(`You print ${n}.`),
    }));
    writeFileSync(
      join(graded.out, "place.html"),
      classPage({ ...graded.results, submissions: [...submissions, turned] }),
    );
    const page = await open("place.html");
    expect(await page.locator("main").innerText()).not.toMatch(/You print|odd-output|finding:/);
    await page.getByLabel("Search students").fill("each row comes out as a column");
    expect(await shown(page)).toEqual(["b-turned"]);
    await page.getByLabel("Search students").fill("");
    await page.locator("summary", { hasText: "transposed" }).click();
    await page.locator("#students a", { hasText: "b-turned" }).scrollIntoViewIfNeeded();
    const placeIn = () => [
      scrollY,
      document.querySelector(".scrolls").scrollTop,
      document.querySelectorAll("details[open]").length,
    ];
    const before = await page.evaluate(placeIn);
    await page.locator("#students a", { hasText: "b-turned" }).dispatchEvent("click");
    await page.waitForURL(/b-turned/);
    await page.goBack();
    expect([await page.evaluate(placeIn), before[1] > 0]).toEqual([before, true]);
  });

  test("a student's page marks cells by more than colour, and holds nobody else", async () => {
    const page = await open("students/b-turned.html");
    const mark = page.locator("pre.actual mark").first();
    expect(await mark.evaluate((cell) => getComputedStyle(cell).textDecorationLine)).toBe("underline");
    expect(await page.locator("pre.source").textContent()).toContain("zip(*grid)");
    expect(await page.content()).not.toMatch(/a-right|miscounts|e-paper/);
    const scripted = await open("students/c-miscounts.html");
    expect([await scripted.title(), await scripted.locator("script").count()]).toEqual(["Grid exam: c-miscounts", 0]);
    expect(await scripted.locator("kbd").first().textContent()).toBe("4");
  });

  test.each(["index.html", "students/c-miscounts.html"])(
    "%s fits a phone, has a dark look, and prints light",
    async (file) => {
      const page = await open(file, { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
      const ink = () => page.evaluate(() => Number(getComputedStyle(document.body).color.match(/\d+/)[0]));
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
      expect(await ink()).toBeGreaterThan(200);
      await page.emulateMedia({ media: "print" });
      expect(await ink()).toBeLessThan(50);
    },
  );

  test.each([390, 1200])("at %i px a sentence wraps at its words, and a wide row scrolls", async (width) => {
    const sentence =
      "After a long and careful search of every row of this wonderful grid we have found 3 of A. ".repeat(3);
    const row = "- ".repeat(90);
    const example = {
      ...graded.by["c-miscounts"].checks.find((check) => check.example).example,
      difference: { label: "answer", expected: `${row}\n`, actual: sentence },
    };
    writeFileSync(
      join(graded.out, "wide.html"),
      `<style>${styles}</style>${render(ExampleView({ example, whose: "Yours" }))}`,
    );
    const page = await open("wide.html", { viewport: { width, height: 700 } });
    const overflow = (selector) => page.locator(selector).evaluate((box) => box.scrollWidth - box.clientWidth);
    expect([await overflow("html"), await overflow("pre.actual")]).toEqual([0, 0]);
    expect(await overflow("pre.expected")).toBeGreaterThan(0);
    const brokenWords = await page.locator("pre.actual").evaluate((box) => {
      const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
      const broken = [];
      while (walker.nextNode()) {
        for (const { 0: word, index } of walker.currentNode.data.matchAll(/\S+/g)) {
          const range = new Range();
          range.setStart(walker.currentNode, index);
          range.setEnd(walker.currentNode, index + word.length);
          if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
        }
      }
      return broken;
    });
    expect(brokenWords).toEqual([]);
  });

  test("2,000 students can be searched", async () => {
    const submissions = Array.from({ length: 2000 }, (_, n) => ({
      ...graded.results.submissions[n % 5],
      id: `s${n}x`,
    }));
    writeFileSync(join(graded.out, "large.html"), classPage({ ...graded.results, submissions }));
    const page = await open("large.html");
    await page.getByLabel("Search students").fill("s1999x");
    expect(await shown(page)).toEqual(["s1999x"]);
  });

  test("JUnit is well-formed XML whose counts match its cases", async () => {
    const { stdout } = await gridgrade(["export", "junit", join(graded.out, "results.json")]);
    const suites = await (await browser.newPage()).evaluate((xml) => {
      const parsed = new DOMParser().parseFromString(xml, "application/xml");
      const counts = (suite) =>
        ["failure", "error"].flatMap((tag) => [
          Number(suite.getAttribute(`${tag}s`)),
          suite.querySelectorAll(tag).length,
        ]);
      return parsed.querySelector("parsererror") ? "malformed" : [...parsed.querySelectorAll("testsuite")].map(counts);
    }, stdout);
    expect([suites[0], suites[2], suites[4]]).toEqual([
      [0, 0, 0, 0],
      [1, 1, 0, 0],
      [0, 0, 1, 1],
    ]);
  });
});
