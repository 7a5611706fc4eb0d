import { readFileSync } from "node:fs";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { appIn, launchChromium } from "../support/browser.js";
import { folder } from "../support/files.js";
import { markedClass } from "../support/marked-class.js";
import { reviewing } from "../support/review-server.js";
import { lacks } from "../support/tools.js";

describe.skipIf(lacks("chromium"))("the review app drops nothing in silence", () => {
  let browser: Browser;
  let results: object;
  const passage = { file: "bo.js", from: 2, to: 2 };

  beforeAll(async () => {
    [browser, results] = await Promise.all([launchChromium(), markedClass()]);
    results = {
      ...results,
      similar: [{ a: "bo", b: "cy", score: 0.9, matches: [{ a: passage, b: { ...passage, file: "cy.js" } }] }],
    };
  });
  afterAll(() => browser?.close());

  const serverOn = (own = results) => reviewing(folder({ "results.json": JSON.stringify(own) }));
  const open = async (server, options = {}) => appIn(browser, server ?? (await serverOn()), options);
  const scoresIn = async (server) =>
    (await server.overview()).students.map(({ score }) => Number.parseFloat(score)).slice(0, 4);

  test("keys that are pressed during a slow save are kept in order, also into a dialog", async () => {
    const server = await serverOn();
    const { page, sees, press, type } = await open(server);
    await page.route("**/api/save*", (route) => setTimeout(() => route.continue(), 200));
    await press("a");
    await type("5j1jd+3");
    await press("Tab");
    await type("Good try\nj3q");
    await sees("footer", "The key q does nothing here");
    expect(await scoresIn(server)).toEqual([100, 30, 33, 35]);
    await press("k");
    await sees(".decision", "Total +3: “Good try”");

    await page.route("**/api/save*", (route) =>
      setTimeout(() => route.fulfill({ status: 500, body: "No room." }), 300),
    );
    await type("1j1");
    await sees("footer", "Not saved. No room. The 2 keys that you pressed after it had no effect");
  });

  /** No save is answered until the function that this returns is called. */
  async function heldSaves(page) {
    let release = () => {};
    const released = new Promise((resolve) => {
      release = resolve;
    });
    await page.route("**/api/save*", (route) => released.then(() => route.continue()));
    return release;
  }

  test("pasted text and letters with accents wait their turn, and pasted text is never taken for shortcuts", async () => {
    const server = await serverOn();
    const { page, sees, press, type } = await open(server, { permissions: ["clipboard-write"] });
    await page.evaluate(() => navigator.clipboard.writeText("j1"));
    const release = await heldSaves(page);
    await press("a", "5", "Control+v", "c");
    await type("Übung ");
    await press("Control+v", "Shift+Enter");
    await type("ok\n");
    release();
    await sees(".note.comment", /Übung j1\nok/);
    expect(await scoresIn(server)).toEqual([100, 30, 30, 30]);
  });

  test("a waiting key that cannot be played is told of, and the Enter behind it saves nothing", async () => {
    const server = await serverOn();
    const { page, sees, press, type } = await open(server);
    const release = await heldSaves(page);
    await press("a", "5", "c");
    await type("Too long");
    await press("Tab", "2", "Tab", "S", "Enter");
    release();
    await sees("footer", "The last 2 keys that you pressed came before the page was ready");
    expect((await server.overview()).comments).toEqual([]);
    await press("S", "Enter");
    await sees(".note.comment", "Too long (-2 from Small numbers)");
  });

  test("undo says what it undid, goes there, and can be taken back", async () => {
    const { sees, shows, press } = await open();
    await press("a", "4", "j", "j", "u");
    await sees("footer", "Undone: Design set to 7.5 / 10 (ada)");
    await shows("ada");
    await press("j", "Shift+U");
    await sees("footer", "Redone: Design set to 7.5 / 10 (ada)");
    await sees(".score", "97.5 / 100");
    await press("u");
    await sees(".score", "90 / 90 so far");
  });

  test("a deduction leaves the mark that was given lit, and another tab's mark is shown before it is replaced", async () => {
    const server = await serverOn();
    const [one, other] = [await open(server), await open(server)];
    await one.press("a", "5", "c");
    await one.type("Too long");
    await one.press("Tab");
    await one.type("2.5\n");
    await one.sees(".score", "97.5 / 100");
    expect(await one.page.locator(".marks [aria-current]").textContent()).toMatch(/^10 pt/);
    await other.press("a");
    await other.sees(".score", "97.5 / 100");
    await other.press("3");
    await other.sees("dialog", /has 10 from another tab.*You chose 5/s);
    await one.press("4");
    await one.sees("footer", "It replaces: Design set to 10");
    await other.press("Enter");
    await other.sees("dialog .alarm", /There: Design set to 7.5.*Here: Design set to 5/);
  });

  test("a total for the rest leaves an item to mark, which Finish lists, and its mark comes on top", async () => {
    const { sees, press, type } = await open();
    await press("a", "j", "d");
    await type("95");
    await sees(".preview", "Without Design, the total is out of 90");
    await press("Backspace", "Backspace");
    await type("40\n");
    await sees(".score", "40 / 90 so far");
    await press("f");
    await sees("[aria-label='What is still open']", /Design is not marked for 7 students: ada, bo/);
    await press("a", "5");
    await sees(".score", "50 / 100");
    await sees(".points", /Set by the instructor\+10/);
  });

  test("a group's decision counts only those whom it is for", async () => {
    const { page, sees, press, type } = await open();
    await press("Shift+D");
    await type("40\n");
    await sees("footer", "Saved");
    await press("d");
    await type("50\n");
    await sees("footer", "(2 students). 2 scores changed");
    expect(await page.locator("footer").textContent()).not.toContain("3 students");
  });

  test("a similar pair is noted, dismissed and exported, and a gradebook's Section column is refused", async () => {
    const { page, sees, press, type } = await open();
    await press("m", "x");
    await sees("[aria-label=Pairs]", "dismissed");
    await press("u", "g");
    await type("The same slip\n");
    await press("o");
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "Download as CSV" }).click(),
    ]);
    expect(readFileSync(await file.path(), "utf8")).toMatch(
      /^.*\n\w+,similarity,bo cy,bo and cy,open,The same slip,.*\n$/,
    );

    await press("f");
    await page.getByLabel("Column").fill("Section");
    const [picker] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByRole("button", { name: "Canvas gradebook" }).click(),
    ]);
    await picker.setFiles({
      name: "g.csv",
      mimeType: "text/csv",
      buffer: Buffer.from("Student,ID,Section,Lab (7)\nada,ada,001,\n"),
    });
    await sees(".alarm", `"Section" is no assignment's column`);
  });

  test.each([640, 960])("at %i px every tab is whole, and shows no name once they are hidden", async (width) => {
    const named = structuredClone(results);
    named.title = "A rather long title for the second week's assignment";
    Object.assign(named.submissions[1], {
      student: { name: "Mirabel Okafor-Lindqvist", submittedAt: "2027-02-03T18:04:11Z" },
    });
    named.submissions[1].sources[0].text += 'class OkaforLab {}\nconsole.log("mirabel was here"); // LINDQVIST\n';
    Object.assign(named.submissions[7], {
      student: { name: "Tomas Berg" },
      reason: "There is only berg_hw.pdf.",
      review: ["There is only berg_hw.pdf."],
    });
    const { page, sees, press, type } = await open(await serverOn(named), { viewport: { width, height: 760 } });
    await press("c");
    await type("Mirabel, ask Tomas\n");
    await press("m", "g");
    await type("Okafor and Berg sit together\n");
    await press("a", "/");
    await type("mirabel\n");
    await press("h");
    await sees("h2", /Student \d/);
    const cutOff = () =>
      [...document.querySelectorAll("body :is(button, h1, h2, p, footer, input, select, label)")].flatMap((each) => {
        const { left, right, width } = each.getBoundingClientRect();
        const isCut =
          left < 0 ||
          right > innerWidth + 1 ||
          (each.matches("button, footer") && each.scrollWidth > each.clientWidth + 1);
        return width > 0 && isCut ? each.textContent : [];
      });
    for (const key of ["r", "c", "Escape", "d", "Escape", "n", "n", "n", "a", "j", "j", "j", "t", "m", "o", "f"]) {
      await press(key);
      await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
      const text = await page.evaluate(
        () => document.body.textContent + [...document.querySelectorAll("input")].map(({ value }) => value),
      );
      expect([key, await page.evaluate(cutOff), text.match(/mirabel|okafor|lindqvist|tomas|berg/gi)]).toEqual([
        key,
        [],
        null,
      ]);
    }
  });
});
