import { readFileSync } from "node:fs";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { appIn, launchChromium } from "../support/browser.js";
import { grade } from "../support/command-line.js";
import { folder } from "../support/files.js";
import { answers, markedAssignment } from "../support/marked-class.js";
import { canvasFiles, programAnswering, reviewing } from "../support/review-server.js";
import { lacks } from "../support/tools.js";

describe.skipIf(lacks("chromium"))("the review app in Chromium", () => {
  let browser: Browser;
  let graded: Awaited<ReturnType<typeof grade>>;
  const markup = "<img src=x onerror=document.title=1>";

  beforeAll(async () => {
    browser = await launchChromium();
    const files = {
      ...canvasFiles,
      "gus_106_906_main.js": `// ${markup}\n${programAnswering(`2 * n + "\\n${markup}"`)}`,
    };
    graded = await grade(markedAssignment(), files);
  });
  afterAll(() => browser?.close());

  function serverOn(change = (results) => results) {
    const out = folder({ "results.json": JSON.stringify(change(graded.results)) });
    return reviewing(out);
  }

  const open = (server, options = {}) => appIn(browser, server, options);

  test("a class goes from its groups to the gradebook by keyboard alone", async () => {
    const { page, sees, shows, press, type } = await open(await serverOn());
    // Chromium hands over file dialogs only some time after the first listener is added, and a key can be quicker.
    page.on("filechooser", () => {});
    await press("j", "x");
    await sees("footer", "Saved. cy taken out");
    await press("k", "d");
    await type("+15");
    await press("Tab");
    await type("Squaring is close");
    await sees(".preview", "2 scores will change");
    await press("Enter");
    await shows("cy");
    await press("s");
    await shows("ed");
    await press("s");
    await sees(".bar-of-group", "Mark Design");
    await press("u");
    await sees("footer", "Undone");
    await shows("ed");
    await press("f");
    await sees("[aria-label='What is still open']", /left as it is: 7 students.*Fails ninety/);
    await press("r", "s");
    await sees(".bar-of-group", "Mark Design");
    await shows("ada");
    await press("3");
    await shows("bo");
    await press("d");
    await type("10");
    await press("Enter");
    await sees("h2", "Nothing is open");
    await sees(".progress", "12 of 12");

    const rows = Object.keys(answers).map((name, at) => `${name},10${at},\n`);
    const gradebook = `Student,ID,double (7)\nPoints Possible,,100\n${rows.join("")}`;
    const [picker] = await Promise.all([page.waitForEvent("filechooser"), press("c")]);
    const file = { name: "grades.csv", mimeType: "text/csv", buffer: Buffer.from(gradebook) };
    const [filled] = await Promise.all([page.waitForEvent("download"), picker.setFiles(file)]);
    expect(readFileSync(await filled.path(), "utf8").match(/(?<=^\w+,\d+,)\d+/gm)).toEqual([
      "95",
      "55",
      "40",
      "55",
      "70",
      "70",
      "95",
    ]);
    const [feedback] = await Promise.all([page.waitForEvent("download"), press("z")]);
    expect(readFileSync(await feedback.path(), "latin1")).toContain("bo_101_901_feedback.txt");
  });

  test("a comment is put on a line, reused with its deduction, and changed for both", async () => {
    const { page, sees, shows, press, type } = await open(await serverOn());
    await press("ArrowDown", "c");
    await type(markup);
    await press("Tab");
    await type("2");
    await press("Tab", "S", "Enter");
    await sees(".note.comment", `${markup} (-2 from Small numbers)`);
    await press("j");
    await shows("cy");
    await press("c", "ArrowDown", "Enter");
    await sees(".score", "28 / 90");
    await page.getByRole("button", { name: "Edit" }).click();
    await page.getByLabel("Deduction").fill("5");
    await press("Enter");
    await sees(".score", "25 / 90");
    await press("k");
    await sees(".note.comment", "(-5 from Small numbers)");

    await press("a", "/");
    await type("GÜS");
    await press("Enter");
    await shows("gus");
    await sees(".is-comment", markup);
    await sees("pre.actual", markup);
    expect([await page.title(), await page.locator("img").count()]).toEqual(["double: review", 0]);
    await press("/", "Backspace", "Enter", "h");
    await shows("Student \\d");
    expect(await page.locator("body").innerText()).not.toMatch(/\b(ada|bo|cy|gus|10[1-6])\b/);
  });

  test("a test is credited after a preview, and a second tab neither misses nor overwrites that", async () => {
    const server = await serverOn();
    const [one, other] = [await open(server), await open(server)];
    await other.press("d");
    await other.type("50");
    await one.press("t", "c");
    await one.sees(".preview", /5 scores will change.*ed, flo/);
    await one.press("Enter");
    await one.sees("footer", "Saved. The test ninety credited");
    await other.press("Enter");
    await other.sees("dialog .alarm", "another tab");
    await other.press("Escape");
    await other.sees(".score", "60 / 90");
    await other.press("u");
    await other.sees("dialog", /this tab did not make.*ninety credited/);
    await other.press("Escape");
    await one.press("x", "Enter");
    await other.sees(".score", "30 / 90");

    await other.page.getByRole("button", { name: "Score stands for all" }).dblclick();
    await other.sees("footer", "Saved. The score stands (3 students)");
    await other.press("Space");
    await other.shows("ed");
    expect((await server.overview()).seen).toBe(3);

    server.child.kill("SIGKILL");
    await server.ended;
    await other.press("s");
    await other.sees("footer", "Not saved");
  });

  test("similar submissions stand side by side, and the app has a dark look and fits a narrow window", async () => {
    const passage = { file: "main.js", from: 2, to: 2 };
    const similar = [{ a: "101", b: "102", score: 0.9, matches: [{ a: passage, b: passage }] }];
    const server = await serverOn((results) => ({ ...results, similar }));
    const { page, sees, press } = await open(server, { colorScheme: "dark", viewport: { width: 700, height: 800 } });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(700);
    expect(await page.evaluate(() => Number(getComputedStyle(document.body).color.match(/\d+/)[0]))).toBeGreaterThan(
      200,
    );
    await press("m");
    await sees(".match", "n * n");
    await sees(".match", "n ** 2");
    expect(await page.locator(".match").count()).toBe(2);
  });
});
