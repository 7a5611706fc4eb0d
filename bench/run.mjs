// `npm run bench [PART...]`. The parts are at the end of this file, and docs/figures.md gives the method.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { callsAgainstDoctest } from "./calls.mjs";
import { checkCorrect, checkSleeper, checkWrong } from "./check.mjs";
import { mends } from "./mends.mjs";
import { timeKeys, writeLargeResults } from "./review.mjs";
import { similarity } from "./similarity.mjs";
import { suitesAgainstFrameworks } from "./suites.mjs";
import { term } from "./term.mjs";
import { medians, seconds, timed } from "./timing.mjs";
import { caseCount, writeAssignment, writeClass } from "./workload.mjs";

const work = mkdtempSync(join(tmpdir(), "bench-"));
const bin = resolve("dist/gridgrade.js");
const assignment = join(work, "assignment");
const outputBytes = writeAssignment(assignment);
const cores = availableParallelism();
const bare = { PATH: "/usr/bin:/bin", LANG: "C.UTF-8" };
const onPath = (name) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
const python = realpathSync(
  execFileSync("python3", ["-c", "import sys; print(sys.executable, end='')"], { encoding: "utf8" }),
);
const [java, javac] = ["java", "javac"].map((name) => realpathSync(onPath(name)));

function grade(submissions, expectFull, flags = ["--no-cache"], out = mkdtempSync(join(work, "out-"))) {
  const peakFile = join(work, "peak");
  const args = ["--require", resolve("bench/peak-memory.cjs"), bin, "grade", assignment, submissions, "--out", out];
  const time = seconds(process.execPath, [...args, "--sandbox", "require", ...flags], {
    // Node reads any extra certificates as it starts, and the shell loop is spared them too.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: "", PEAK_FILE: peakFile },
  });
  const results = JSON.parse(readFileSync(join(out, "results.json"), "utf8")).submissions;
  const full = results.filter(({ score }) => score === 100);
  if (results.some(({ score, hints }) => score < 100 && hints.length === 0)) throw new Error("a hint is missing");
  if (full.length !== expectFull) throw new Error(`${full.length} submissions got full marks, not ${expectFull}`);
  return { time, out, megabytes: Number(readFileSync(peakFile, "utf8")) / 1024 };
}

const commands = {
  python: [":", `${python} main.py`],
  java: [`${javac} Main.java`, `${java} Main`],
  javascript: [":", `${process.execPath} main.js`],
  cpp: [`${onPath("g++")} -o main main.cpp`, "./main"],
};

/** One shell for each submission, which builds it and pipes each case through diff. */
function shellLoop(language, submissions, expectFailures) {
  const copy = mkdtempSync(join(work, "copy-"));
  cpSync(submissions, copy, { recursive: true });
  const [build, run] = commands[language];
  const cases = `for c in ${assignment}/cases/*; do ${run} < $c/stdin.txt | diff -qwB - $c/stdout.txt; done`;
  writeFileSync(join(work, "one.sh"), `cd "$1" && ${build} || exit 1\n${cases}\nexit 0\n`);
  const time = seconds("sh", ["-c", `ls -d ${copy}/* | xargs -P ${cores} -n 1 sh ${work}/one.sh > ${work}/failures`], {
    env: bare,
  });
  if (readFileSync(join(work, "failures"), "utf8").length > 0 !== expectFailures)
    throw new Error("the shell loop's verdicts are wrong");
  return time;
}

function report(name, figures, target) {
  console.log(`| ${name} | ${figures} | ${target} |`);
}

/** One fork server in bubblewrap for each submission. */
function floor(submissions, count) {
  const confined = `${onPath("bwrap")} --unshare-all --ro-bind / / --proc /proc --dev /dev --chdir {}`;
  const server = `${python} -s -B ${resolve("bench/floor.py")} ${assignment}/cases`;
  const all = `ls -d ${submissions}/* | xargs -P ${cores} -I {} ${confined} ${server}`;
  const { time, stdout } = timed("sh", ["-c", all], { env: bare });
  if (stdout !== `${outputBytes}\n`.repeat(count)) throw new Error("the floor did not run every case");
  return time;
}

function compare(name, language, count, target, wrongEvery = 0) {
  const submissions = writeClass(mkdtempSync(join(work, "class-")), language, count, wrongEvery);
  const hasFloor = language === "python" && wrongEvery === 0;
  const [theirs, ours, least] = medians(
    3,
    () => shellLoop(language, submissions, wrongEvery > 0),
    () => grade(submissions, wrongEvery ? count - count / wrongEvery : count).time,
    ...(hasFloor ? [() => floor(submissions, count)] : []),
  );
  const against = (time) =>
    `${time.toFixed(1)} s against ${theirs.toFixed(1)} s: ${(theirs / time).toFixed(2)} times as fast`;
  report(`${name}, ${count} x ${caseCount}`, against(ours), target);
  if (hasFloor)
    report(
      "The floor for the same",
      `${against(least)}; gridgrade takes ${(ours / least).toFixed(2)} times as long`,
      "none",
    );
}

/** A cold start is one fresh process of the benchmark's own small program, on one case. */
function coldStart(language) {
  const cwd = join(writeClass(mkdtempSync(join(work, "class-")), language, 1), "s0");
  const [build, run] = commands[language];
  seconds("sh", ["-c", build], { cwd, env: bare });
  const thirty = `for i in $(seq 30); do ${run} < ${assignment}/cases/t0/stdin.txt; done`;
  return medians(3, () => seconds("sh", ["-c", thirty], { cwd, env: bare }))[0] / 30;
}

function resultsOf(submissions) {
  const out = mkdtempSync(join(work, "out-"));
  seconds(process.execPath, [bin, "grade", assignment, submissions, "--out", out, "--sandbox", "require"]);
  return JSON.parse(readFileSync(join(out, "results.json"), "utf8")).submissions;
}

const bench = { work, bin, report, coldStart, resultsOf, python, cores, bare };
const parts = {
  python: () => compare("Python", "python", 40, "5"),
  java: () => compare("Java", "java", 20, "12"),
  cpp: () => compare("C++", "cpp", 20, "1.3"),
  javascript: () => compare("JavaScript", "javascript", 20, "2"),
  wrong: () => compare("Python, one in five wrong", "python", 40, "2", 5),
  larger() {
    compare("Python", "python", 200, "none");
    compare("C++", "cpp", 100, "none");
  },
  calls: () => callsAgainstDoctest(bench),
  similarity: () => similarity(bench),
  again() {
    const submissions = writeClass(join(work, "again"), "python", 200);
    const first = grade(submissions, 200, []);
    const [again] = medians(3, () => grade(submissions, 200, [], first.out).time);
    report(
      "`grade` again, 200 submissions",
      `${again.toFixed(2)} s against ${first.time.toFixed(1)} s: ${(first.time / again).toFixed(0)} times as fast`,
      "20",
    );
  },
  check: () => checkCorrect(bench),
  hints: () => checkWrong(bench),
  mends: () => mends(bench),
  sleeps: () => checkSleeper(bench),
  help() {
    const starting = (args) => () => seconds(process.execPath, args, { env: bare });
    const [help, node] = medians(41, starting([bin, "--help"]), starting(["-e", "0"]));
    report(
      "`gridgrade --help`",
      `${(1000 * help).toFixed(0)} ms: ${(help / node).toFixed(2)} times \`node -e 0\``,
      "at most 2",
    );
  },
  async review() {
    const { out } = grade(writeClass(join(work, "reviewed"), "python", 20, 4), 15);
    const results = JSON.parse(readFileSync(join(out, "results.json"), "utf8"));
    const { moving, marking } = await timeKeys(
      bin,
      writeLargeResults(join(work, "review"), results, 2000),
      onPath("chromium"),
    );
    report("`review`, 2,000 students: from a key to the next student", moving, "under 100 ms");
    report("The same, with a mark saved on the way", marking, "none");
  },
  term() {
    const submissions = writeClass(join(work, "week"), "python", 20, 5);
    const short = join(work, "short");
    writeAssignment(short, 6);
    for (const each of [short, assignment]) {
      const out = mkdtempSync(join(work, "out-"));
      seconds(process.execPath, [bin, "grade", each, submissions, "--out", out, "--sandbox", "require"]);
      term(bench, JSON.parse(readFileSync(join(out, "results.json"), "utf8")));
    }
  },
  suites: () => suitesAgainstFrameworks({ ...bench, java, javac }),
  scale() {
    const [small, large] = [150, 1500].map((count) =>
      grade(writeClass(join(work, `scale${count}`), "python", count), count),
    );
    report(
      "150 to 1,500 submissions",
      `${small.time.toFixed(0)} s to ${large.time.toFixed(0)} s: ${(large.time / small.time).toFixed(1)} times`,
      "at most 11",
    );
    report("The grader's memory at 1,500", `${large.megabytes.toFixed(0)} MB`, "under 300 MB");
  },
};

try {
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
  if (chosen.some((name) => !parts[name])) throw new Error(`The parts are ${Object.keys(parts).join(", ")}.`);
  console.log(
    `${cores} cores (${cpus()[0].model}), Node ${process.version}\n\n| Work | Measured | Target |\n|---|---|---|`,
  );
  for (const name of chosen) await parts[name]();
} finally {
  rmSync(work, { recursive: true, force: true });
}
