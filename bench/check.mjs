// `gridgrade check` on the built-in assignments: correct examples, and copies of them that are wrong or that sleep.
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { medians, timed } from "./timing.mjs";

/** No named mistake explains these. One edit mends the first alone, and with both the search goes on to a second. */
const slips = {
  "grid-scan": [
    ["x + i * dx", "x + i * dy"],
    ["0 <= row < len", "1 < row < len"],
  ],
  "grid-exam": [
    ["row.count(value) for row in grid", "row.count(value) for row in grid if row[0] != value"],
    ["grid[y][x] = value", "grid[y][x // 2] = value"],
  ],
  daisies: [
    ["total < 2000", "total > 2000"],
    ["col] > field", "col] < field"],
  ],
};

function pythonExample(work, id, change) {
  const from = `submissions/${id}/correct-python`;
  const [name] = readdirSync(from);
  const folder = mkdtempSync(join(work, "example-"));
  writeFileSync(join(folder, name), change(readFileSync(join(from, name), "utf8")));
  return folder;
}

/** What times one check, and stops if its result is not as it should be. */
function checking(bin, id, folder, isExpected = ({ score }) => score === 100) {
  return () => {
    const { time, stdout } = timed(process.execPath, [bin, "check", id, folder, "--json"], { statuses: [0, 1] });
    if (!isExpected(JSON.parse(stdout).submissions[0])) throw new Error(`${id} gave ${folder} an unexpected result`);
    return time;
  };
}

const inColdStarts = (time, start) =>
  `${time.toFixed(2)} s: ${(time / start).toFixed(0)} cold starts of ${(1000 * start).toFixed(0)} ms`;

export function checkCorrect({ bin, report, coldStart }) {
  for (const [language, target] of Object.entries({ python: 100, java: 30 })) {
    const start = coldStart(language);
    for (const id of Object.keys(slips)) {
      const [time] = medians(5, checking(bin, id, `submissions/${id}/correct-${language}`));
      report(`\`check ${id}\`, ${language}`, inColdStarts(time, start), `at most ${target}`);
    }
  }
}

export function checkWrong({ work, bin, report, coldStart }) {
  const start = coldStart("python");
  for (const [id, edits] of Object.entries(slips))
    for (const [at, name] of ["one slip", "two slips"].entries()) {
      const spoil = (text) => edits.slice(0, at + 1).reduce((all, [right, wrong]) => all.replace(right, wrong), text);
      const isExpected = ({ score, mend }) => score < 100 && (at > 0 || mend !== undefined);
      const [time] = medians(3, checking(bin, id, pythonExample(work, id, spoil), isExpected));
      report(`\`check ${id}\`, python with ${name}`, inColdStarts(time, start), "at most 300");
    }
}

export function checkSleeper({ work, bin, report }) {
  const asking = (pause) => (text) =>
    `import time\ndef ask(prompt=""):\n    ${pause}\n    return input(prompt)\n${text.replaceAll("input(", "ask(")}`;
  const folders = ["time.sleep(1)", "pass"].map((pause) => pythonExample(work, "grid-exam", asking(pause)));
  const [sleepy, awake] = medians(5, ...folders.map((folder) => checking(bin, "grid-exam", folder)));
  report(
    "`check grid-exam`, python that sleeps 1 s before each prompt",
    `${sleepy.toFixed(2)} s against ${awake.toFixed(2)} s without sleeps: ${(sleepy / awake).toFixed(2)} times`,
    "at most 3",
  );
}
