// What the search for slips costs: the processor time of a class with one kind of fault, less that of the same
// class with a comment that makes its sources too long to be searched.
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeClass } from "./workload.mjs";

const count = 4;

/** A typing slip, and a wrong method that no edit mends: the largest number of each row in place of its sum. */
const faults = {
  python: { typo: [/\):\n/, ")\n"], hopeless: [/sum\(row\[0:\]\)/, "sorted(row)[-1]"] },
  java: { typo: ["int sum = 0;", "int sum = 0"], hopeless: ["sum += row[x];", "sum = Math.max(sum, row[x]);"] },
  javascript: { typo: ["lines.slice(1);", "lines.slice(1;"], hopeless: ["sum + cell", "Math.max(sum, cell)"] },
  cpp: { typo: ["int sum = 0;", "int sum = 0"], hopeless: ["sum += row[x];", "sum = std::max(sum, row[x]);"] },
};

/** The whole machine's, since a sandbox's processes are not counted to whoever started it. */
function busySeconds() {
  const [user, nice, system, , , irq, soft] = readFileSync("/proc/stat", "utf8").split(/\s+/).slice(1).map(Number);
  return (user + nice + system + irq + soft) / 100;
}

function classOf(work, language, [right, wrong] = [], isPadded = false) {
  const folder = writeClass(mkdtempSync(join(work, "class-")), language, count, right ? 0 : 1);
  const padding = isPadded ? `${language === "python" ? "#" : "//"} ${"long ".repeat(8100)}\n` : "";
  for (const name of readdirSync(folder, { recursive: true }).filter((path) => /\.\w+$/.test(path))) {
    const text = readFileSync(join(folder, name), "utf8");
    writeFileSync(join(folder, name), (right ? text.replace(right, wrong) : text) + padding);
  }
  return folder;
}

export function mends({ work, report, resultsOf }) {
  const costing = (folder, isMended) => () => {
    const before = busySeconds();
    const results = resultsOf(folder);
    if (results.some(({ mend }) => (mend !== undefined) !== isMended))
      throw new Error(`${folder} is not mended as it should be`);
    return (busySeconds() - before) / count;
  };
  const mended = [];
  for (const [language, { typo, hopeless }] of Object.entries(faults)) {
    const extra = [typo, undefined, hopeless].map((fault) => {
      const searched = costing(classOf(work, language, fault), fault !== hopeless);
      return searched() - costing(classOf(work, language, fault, true), false)();
    });
    mended.push(...extra.slice(0, 2));
    report(
      `A typing slip; another slip; no mend, ${language}`,
      `${extra.map((each) => each.toFixed(1)).join("; ")} CPU s`,
      "no mend: at most 10",
    );
  }
  mended.sort((a, b) => a - b);
  const median = (mended[mended.length / 2 - 1] + mended[mended.length / 2]) / 2;
  report("The median of those mends", `${median.toFixed(1)} CPU s`, "under 2");
}
