import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { pathOf } from "./tools.js";

export function launchChromium() {
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  return chromium.launch({ executablePath: pathOf("chromium"), args });
}

/** The review app, on the marked class. The test fails if the page has an error or asks another server for anything. */
export async function appIn(browser, { address }, options = {}) {
  const page = await browser.newPage(options);
  const trouble = [];
  page.on("request", (request) => request.url().startsWith(address) || trouble.push(request.url()));
  page.on("pageerror", (error) => trouble.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect(trouble).toEqual([]);
  });
  await page.goto(address);
  const sees = (selector, words) => page.locator(selector, { hasText: words }).first().waitFor({ timeout: 30_000 });
  const shows = (name) => sees(".student[aria-busy=false] h2", new RegExp(`^${name}$`));
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  // Playwright has an American keyboard, and inserts any other letter without a key. A real keyboard has a key for it.
  const devTools = await page.context().newCDPSession(page);
  const type = async (text) => {
    for (const key of text) {
      if (key <= "~") await page.keyboard.type(key);
      else await devTools.send("Input.dispatchKeyEvent", { type: "keyDown", key, text: key });
    }
  };
  await page.locator(".student[aria-busy=false]").waitFor({ timeout: 30_000 });
  return { page, sees, shows, press, type };
}
