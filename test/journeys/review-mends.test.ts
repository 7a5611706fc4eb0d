import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../support/browser.js";
import { grade } from "../support/command-line.js";
import { edited } from "../support/files.js";
import { scoresOf } from "../support/results.js";
import { reviewing } from "../support/review-server.js";
import { stopsEarly, summing } from "../support/summing.js";
import { lacks } from "../support/tools.js";

test.skipIf(lacks("chromium", "python3"))(
  "mends are accepted and refused with one key, and that outlasts a regrade",
  async () => {
    const [assignment, right] = [summing(), edited(stopsEarly, "i < n", "i <= n")];
    const files = {
      "ada.py": stopsEarly,
      "bo.py": edited(right, "<= n:", "<= n"),
      "cy.py": edited(right, "(total)", "(total"),
    };
    const { out } = await grade(assignment, files);
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto((await reviewing(out)).address);
    const sees = (selector, words) => page.locator(selector, { hasText: words }).first().waitFor({ timeout: 30_000 });

    await sees(".mend", /0 as handed in, 85 with the mend.*- while i < n:.*\+ while i <= n:/s);
    await sees("[aria-label=Groups]", /All mended programs.*A wrong boundary.*A missing or stray/s);
    await page.keyboard.press("y");
    await sees("footer", "The mend is accepted (3 students)");
    await page.keyboard.press("a");
    await sees(".mend", "85 with the mend");
    await page.keyboard.press("j");
    await sees(".mend", "90 with the mend");
    await page.keyboard.press("z");
    await sees("footer", "The mend is refused (bo)");
    await page.keyboard.press("r");
    await page.locator("[aria-label=Groups] button", { hasText: "All mended programs" }).click();
    await page.getByRole("button", { name: "Accept for all 3" }).click();
    await sees("footer", "The mend is accepted");

    const again = await grade(assignment, files, [], { out });
    expect(scoresOf(again)).toEqual({ ada: 85, bo: 0, cy: 90 });
    expect([again.by.bo.status, again.by.cy.status]).toEqual(["build-failed", "graded"]);
    expect(readFileSync(join(out, "feedback/bo.txt"), "utf8")).toContain("graded as you handed it in");
  },
);
