// Bugs that are in no catalogue: each program is one of the examples with one small edit.
import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { asStudent, endOfInput } from "../../src/3-observe/in-process.js";
import { programWith } from "../../src/authoring/verify-mistakes.js";
import { orientations } from "../../src/compare/orientation.js";
import { unpredictable } from "../../src/model/answers.js";
import { printedText, textOf } from "../../src/model/transcript.js";
import { bench } from "../support/in-process.js";

const swaps = [
  [/\bx\b/g, "y"],
  [/\by\b/g, "x"],
  [/\bx\b/g, "(x - 1)"],
  [/\by\b/g, "0"],
  [/\bwidth\b/g, "height"],
  [/\bheight\b/g, "width"],
  [/ === /g, " !== "],
  [/ < /g, " <= "],
  [/ \+ /g, " - "],
  [/(?<![\w"])1\b/g, "0"],
  [/(?<![\w"])0\b/g, "1"],
  [/\bof (\w+)\)/g, "of $1.slice(1))"],
  [/^ +\w.*[^{];$/gm, ";"],
];

/** Every source that is one edit away, and still parses. */
function editsOf(source) {
  const edited = swaps.flatMap(([pattern, other]) =>
    [...source.matchAll(pattern)].map(
      ({ 0: text, index }) =>
        source.slice(0, index) +
        text.replace(new RegExp(pattern.source.replace(/\(\?<!.*?\)/, "")), other) +
        source.slice(index + text.length),
    ),
  );
  return edited.filter(compiled);
}

function compiled(source) {
  try {
    return new Function("require", "console", "process", source.replace(/^main\(\);/m, "return main();"));
  } catch {
    return undefined;
  }
}

/** Runs a Node program with its console and files replaced. `lines` is how many it reads at once from standard input. */
function programOf(source, lines) {
  const run = compiled(source);
  return asStudent(async (io) => {
    const typed = [];
    for (let line = 0; line < lines; line++) typed.push(await io.readLine());
    const keyboard = {
      [Symbol.asyncIterator]: () => ({ next: async () => ({ value: await io.readLine() }) }),
      close() {},
    };
    const modules = {
      "node:fs": { readFileSync: (name) => (name === 0 ? textOf(typed) : io.readFile(name)) },
      "node:readline": { createInterface: () => keyboard },
    };
    try {
      await run((name) => modules[name], { log: io.print }, {});
    } catch (error) {
      if (error === endOfInput) throw error;
      unpredictable();
    }
  });
}

const squeezed = (side) => [side].flat(2).join("").replace(/\s/g, "");

describe.each([
  ["grid-exam", 0],
  ["grid-scan", 2],
])("%s", async (id, lines) => {
  const folder = `submissions/${id}/correct-javascript`;
  const source = readFileSync(`${folder}/${readdirSync(folder)[0]}`, "utf8");
  const [first, other] = await Promise.all([bench(id), bench(id, 12)]);
  const edits = editsOf(source);
  const count = 16;
  const [sources] = fc.sample(fc.shuffledSubarray(edits, { minLength: count, maxLength: count }), {
    seed: 2,
    numRuns: 1,
  });

  async function expectTruth({ findings, checks }) {
    for (const { id: name, cost, example } of findings) {
      expect(example, `${name} has no witness`).toBeDefined();
      if (cost > 0) expect(example.difference.actual).not.toEqual(example.difference.expected);
      const turn = orientations.find((each) => each.id === name);
      if (turn && !example.alsoShows)
        expect(example.difference.actual).toEqual(turn.apply(example.difference.expected));
    }
    for (const { example } of [...findings, ...checks].filter((each) => each.example)) {
      const { files, input, expected, actual, difference } = example;
      const right = await programWith(
        first.loaded.reference,
        [],
      )({ files, input: { kind: "piped", text: textOf(input) } });
      expect(expected).toBe(printedText(right));
      // Apart from our own words for an ending or a verdict, both sides stand in what was printed.
      const parts = (side) => (typeof side === "string" ? side.replace(/[↵·]/g, "").split("\n") : [side]).map(squeezed);
      if (/grid|values|counts|letters/.test(difference.label))
        for (const part of parts(difference.expected)) expect(squeezed(expected)).toContain(part);
      if (/grid|letters/.test(difference.label))
        for (const part of parts(difference.actual)) expect(squeezed(actual)).toContain(part);
    }
  }

  const outline = ({ score, findings }) => [score, findings.map((finding) => finding.id)];

  test("an edited example is told only the truth, and the same at another seed", async () => {
    let caught = 0;
    for (const [at, edited] of sources.entries()) {
      const program = programOf(edited, lines);
      const result = await first.score(program);
      const changed = edited.split("\n").find((line) => !source.split("\n").includes(line)) ?? "";
      await expectTruth(result);
      const isTurned = result.findings.some((finding) => orientations.some((each) => each.id === finding.id));
      if (!changed.includes("row.join")) expect(isTurned, changed).toBe(false);
      if (at % 4 === 0) expect(outline(await other.score(program)), changed).toEqual(outline(result));
      caught += Number(result.score < 100);
    }
    expect(caught).toBeGreaterThan(sources.length / 2);
  });

  test("so is a program with two of the named mistakes", async () => {
    const pairs = fc.shuffledSubarray(Object.values(first.specimens), { minLength: 2, maxLength: 2 });
    await fc.assert(
      fc.asyncProperty(pairs, async (changes) => expectTruth(await first.having(...changes))),
      { seed: 4, numRuns: 3 },
    );
  });
});
