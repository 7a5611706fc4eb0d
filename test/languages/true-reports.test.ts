// Programs are drawn from parts. Each claim that a report can make is listed with what the run must show for it to be true.
import fc from "fast-check";
import { expect, test } from "vitest";
import { maxCharacters } from "../../src/4-explain/slips/logic/candidates.js";
import { remarksOf } from "../../src/7-publish/formats/remarks.js";
import { feedbackText } from "../../src/7-publish/formats/text/feedback.js";
import { sideBySide } from "../../src/compare/side-by-side.js";
import { assignmentOf } from "../support/assignments.js";
import { grade } from "../support/command-line.js";

const inputs = [2, 3, 5, 8, 13];
const rightFor = (n) => `Double: ${2 * n}\nSquare: ${n * n}\n`;

const sometimes = (usual, ...others) =>
  fc.oneof({ weight: 2, arbitrary: fc.constant(usual) }, fc.constantFrom(...others));
const designs = fc.record({
  prompt: sometimes("", "Number? "),
  reads: sometimes(true, true, false),
  label: sometimes("Double:", "Doubel:", "Double:\t", ""),
  value: sometimes("2 * n", "n + 2", "(n > 4 ? 0 : 2 * n)", "7"),
  second: sometimes("square", "none", "twice", "small only"),
  stream: sometimes("stdout", "stderr", "nowhere", "blanks"),
  crashes: sometimes("never", "when large", "at once"),
  loops: fc.boolean(),
});

function sourceOf({ prompt, reads, label, value, second, stream, crashes, loops }) {
  const shown =
    { blanks: 'process.stdout.write("  \\n")', nowhere: "text", early: "n < 9 && process.stdout.write(text)" }[
      stream
    ] ?? `process.${stream}.write(text)`;
  const square = 'say("Square: " + n * n + "\\n");';
  return [
    `const say = (text) => ${shown};`,
    crashes === "at once" ? "null.start;" : "",
    prompt && `process.stdout.write(${JSON.stringify(prompt)});`,
    `const n = ${reads ? 'Number(require("fs").readFileSync(0, "utf8"))' : 4};`,
    crashes === "when large" ? "if (n > 6) null.go;" : "",
    `${loops ? "for (const once of [1]) " : ""}say(${JSON.stringify(`${label} `)} + (${value}) + "\\n");`,
    { square, none: "", twice: square + square, "small only": `if (n < 6) ${square}` }[second],
  ].join("\n");
}

/** What the program does with one input, worked out here and not by the grader. */
function runOf(source, n) {
  const run = { n, stdout: "", stderr: "", hasRead: false, crashed: false };
  const streams = Object.fromEntries(
    ["stdout", "stderr"].map((name) => [name, { write: (text) => (run[name] += text) }]),
  );
  const readFileSync = () => Object.assign(run, { hasRead: true }).n;
  try {
    new Function("process", "require", source)(streams, () => ({ readFileSync }));
  } catch {
    run.crashed = true;
  }
  return run;
}

const signs = { "·": " ", "→": "\t", "↵": "" };
const numbersIn = (text) => text.match(/\d+/g)?.join();
const hasRightNumbers = ({ n, stdout, crashed }) => !crashed && numbersIn(stdout) === numbersIn(rightFor(n));
const countIn = (where, all) => (where === undefined ? all : where === "both" ? 2 : Number(/\d+/.exec(where)[0]));
const where = String.raw`in (both|(?:all )?\d+) tests?`;

/** Claims about some number of the tests, or all of them where none is given. */
const claims = [
  [`prints nothing, ${where}`, ({ stdout, stderr }) => stdout + stderr === ""],
  [`prints nothing to standard output, ${where}`, ({ stdout }) => stdout === ""],
  [`prints only spaces or empty lines, ${where}`, ({ stdout }) => /^\s+$/.test(stdout)],
  [`ends without printing an answer, ${where}`, ({ stdout, crashed }) => !crashed && !/\d/.test(stdout)],
  [`ends without asking for input, ${where}`, ({ hasRead }) => !hasRead],
  [String.raw`answers themselves are right(?: ${where})?\.`, hasRightNumbers],
  [
    `answer is right ${where}, but it is printed to standard error`,
    (run) => hasRightNumbers({ ...run, stdout: run.stderr }),
  ],
  [`its end is missing, ${where}`, ({ n, stdout }) => numbersIn(rightFor(n)).startsWith(`${numbersIn(stdout)},`)],
  [`and then has more, ${where}`, ({ n, stdout }) => numbersIn(stdout)?.startsWith(`${numbersIn(rightFor(n))},`)],
];

/** The search for slips takes most of the time, and passes over a program that is too long. */
const [searched, padding] = [5, `\n// ${"x".repeat(maxCharacters)}`];

test("every claim in a report is true of the run, and no advice is for another kind of program", async () => {
  const drawn = fc.sample(designs, { seed: 7, numRuns: 50 });
  const onlyPrompts = {
    prompt: "Number? ",
    reads: true,
    label: "Double:",
    value: "2 * n",
    second: "square",
    stream: "early",
  };
  const sources = [...new Set([...drawn, onlyPrompts].map(sourceOf))];
  const assignment = assignmentOf(Object.fromEntries(inputs.map((n) => [`n${n}`, [`${n}\n`, rightFor(n)]])));
  const { results, by } = await grade(
    assignment,
    Object.fromEntries(sources.map((source, at) => [`s${at}.js`, at < searched ? source : source + padding])),
  );
  const seen = new Set();
  for (const [at, source] of sources.entries()) {
    const [result, runs] = [by[`s${at}`], inputs.map((n) => runOf(source, n))];
    const report = feedbackText(results, result).replace(/\s+/g, " ");
    const about = `${source}\n${report}`;
    for (const [pattern, holds] of claims) {
      for (const [, count] of report.matchAll(new RegExp(pattern, "g"))) {
        seen.add(pattern);
        expect(runs.filter(holds).length, `${pattern}\n${about}`).toBeGreaterThanOrEqual(countIn(count, runs.length));
      }
    }
    if (!/for \(/.test(source)) expect(report, about).not.toMatch(/\bloop/);
    expect(report.split("null or undefined").length - 1, about).toBe(Number(runs.some(({ crashed }) => crashed)));

    const remarks = remarksOf(result);
    if (runs.some(({ crashed }) => crashed)) expect(remarks[0].problem, about).toBeDefined();
    for (const { example, title, isNamed } of remarks.filter((remark) => remark.example)) {
      const run = runs.find(({ n }) => `n${n}` === example.case);
      const yours = sideBySide(example.difference).flatMap(
        ({ actual }) => actual?.map(({ text }) => text).join("") ?? [],
      );
      if (example.difference.label === "output")
        expect(
          yours
            .join("\n")
            .replace(/[·→↵]/g, (sign) => signs[sign])
            .trim(),
          about,
        ).toBe(run.stdout.trim());
      if (!run.crashed) expect(example.stderr ?? "", about).toBe(run.stderr);
      if (!isNamed) expect(title).toMatch(/^Failed: /);
    }
  }
  expect(claims.flatMap(([pattern]) => (seen.has(pattern) ? [] : pattern))).toEqual([]);
});
