// The review app with a large class, in Chromium: the time from a key to the next student on the screen.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { chromium } from "playwright-core";

const presses = 100;

/** A graded class, repeated under new ids, with an item to mark. */
export function writeLargeResults(out, results, count) {
  const design = { id: "design", title: "Design", score: 0, maxScore: 10, manual: "unmarked" };
  const submissions = Array.from({ length: count }, (_, at) => {
    const result = results.submissions[at % results.submissions.length];
    return { ...result, id: `s${at}`, maxScore: 110, items: [...result.items, design] };
  });
  mkdirSync(out);
  writeFileSync(join(out, "results.json"), JSON.stringify({ ...results, submissions, similar: [] }));
  return out;
}

/** Runs in the page. It resolves after the frame that shows another student whole. */
function watchNextKey() {
  const shown = () => document.querySelector(".student[aria-busy=false] h2")?.textContent;
  const before = shown();
  window.took = new Promise((done) => {
    const look = (began) =>
      requestAnimationFrame(() =>
        (shown() ?? before) === before ? look(began) : setTimeout(() => done(performance.now() - began)),
      );
    addEventListener("keydown", ({ timeStamp }) => look(timeStamp), { once: true, capture: true });
  });
}

async function timesOf(page, key) {
  const times = [];
  for (let press = 0; press < presses; press++) {
    // Now and then the instructor stops to read, and the server writes the reports meanwhile.
    await delay(press % 25 === 24 ? 2100 : 150);
    await page.evaluate(watchNextKey);
    await page.keyboard.press(key);
    times.push(await page.evaluate(() => window.took));
  }
  times.sort((a, b) => a - b);
  const at = (part) => times[Math.ceil(part * presses) - 1].toFixed(0);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, longest ${at(1)} ms`;
}

async function serve(bin, out) {
  const server = spawn(process.execPath, [bin, "review", out, "--no-open"], { stdio: ["ignore", "pipe", "ignore"] });
  return { server, address: String(await once(server.stdout, "data")).trim() };
}

/** `grade` would have written them. A server does too, as it stops, if the journal has an entry. */
async function writeReports(bin, out) {
  writeFileSync(
    join(out, "decisions.jsonl"),
    `${JSON.stringify({ format: 1, id: "a", at: "", kind: "undo", of: "b" })}\n`,
  );
  const { server } = await serve(bin, out);
  server.kill("SIGINT");
  await once(server, "close");
  execFileSync("sync");
}

export async function timeKeys(bin, out, executablePath) {
  await writeReports(bin, out);
  const { server, address } = await serve(bin, out);
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
    await page.goto(address);
    await page.waitForSelector(".student[aria-busy=false]");
    const moving = await timesOf(page, "j");
    await page.getByRole("button", { name: "Mark Design" }).click();
    return { moving, marking: await timesOf(page, "5") };
  } finally {
    await browser.close();
    server.kill("SIGKILL");
  }
}
