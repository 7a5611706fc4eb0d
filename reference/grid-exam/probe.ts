import type { Answers, Case, Program, Transcript } from "gridgrade";
import { type Action, caseOf, longValueScripts, referenceSpeech, type Speech } from "./actions.js";
import { type Dialect, longValueRefused, longValueStored, play, read, sentencesOf } from "./reader.js";
import { type Framing, type Furniture, isDashes, isRowOf, linesIn, noFurniture, rowsIn, shapeOf } from "./screen.js";
import { masked, noPhrasing, numbersIn, readValue, skeletonOf } from "./sentences.js";
import { empty, type Layout } from "./solution.js";

/**
 * Values lie on the diagonal of a square, so that swapped or flipped coordinates cannot upset a probe, and the last
 * line is a spare. No number typed is from 1 to 4, so one that reaches the menu by mistake does no more than end it.
 */
const size = 8;
const diagonal = (value: string, at: number): Layout["values"][number] => ({ value, x: at, y: at });
const filled: Layout = {
  width: size,
  height: size,
  values: [..."KKKKKWKKK"].map((value, at) => diagonal(value, at % size)),
};
const sparse: Layout = { ...filled, values: [diagonal("K", 0), diagonal("K", 0)] };
const alphabet = `KW${empty}`;

async function run(
  program: Program,
  kase: Case,
  dialect: Dialect,
): Promise<{ transcript: Transcript; answers: Answers }> {
  const transcript = await program.play({ files: kase.files, input: (terminal) => play(terminal, kase, dialect) });
  return { transcript, answers: read(transcript, kase, dialect) };
}

function framingOf(text: string, furniture: Furniture): Framing {
  const rows = rowsIn(text, alphabet, furniture);
  const isReal = (row: string): boolean => !isDashes(row);
  if (!rows.some(isReal)) return noFurniture.first;
  const twice = rows.filter(isReal).length === 2 * size;
  return { above: rows.findIndex(isReal), below: rows.length - 1 - rows.findLastIndex(isReal), twice };
}

async function learnFurniture(program: Program, dialect: Dialect): Promise<Furniture> {
  const { transcript } = await run(program, caseOf(filled, [{ kind: "print" }]), dialect);
  const [first = "", again = ""] = transcript.turns.map((turn) => turn.printed);
  const lines = linesIn(`${first}\n${again}`).slice(0, 200);

  const constant = [...new Set(lines.filter((line) => !isRowOf(alphabet, line)).map(shapeOf))];
  const spaced = lines.some((line) => isRowOf(alphabet, line) && !isDashes(line) && /\s/.test(line));
  const furniture = { ...noFurniture, lines: constant, spaced };
  return { ...furniture, first: framingOf(first, furniture), again: framingOf(again, furniture) };
}

/** The first way of speaking that works, or the reference's if none does. */
async function firstThatWorks(
  dialect: Dialect,
  options: Partial<Speech>[],
  works: (dialect: Dialect) => Promise<boolean>,
): Promise<Dialect> {
  for (const option of options) {
    const candidate = { ...dialect, speech: { ...dialect.speech, ...option } };
    if (await works(candidate)) return candidate;
  }
  return dialect;
}

/** A sentence of its own for "nothing", in whatever words: not a complaint, nor the usual one with a gap in it. */
function isOwnAnswer(sentence: string, usual: string[]): boolean {
  const wordsOf = (text: string): string => (text.match(/[A-Za-z]{2,}/g) ?? []).join(" ");
  const isComplaint = /invalid|error|null|undefined|out of|wrong|again/i.test(sentence);
  return wordsOf(sentence) !== "" && !isComplaint && !usual.some((other) => wordsOf(other) === wordsOf(sentence));
}

async function learnQuery(program: Program, dialect: Dialect): Promise<Dialect> {
  const kase = caseOf(filled, [
    { kind: "query", x: 5, y: 5 },
    { kind: "query", x: 0, y: 6 },
  ]);
  let { phrasing } = dialect;
  const learnt = await firstThatWorks(
    dialect,
    [{ querySpot: "one line" }, { querySpot: "two lines" }],
    async (candidate) => {
      const [value = "", vacant = ""] = sentencesOf((await run(program, kase, candidate)).transcript, kase, candidate);
      // Where the file is not read, the spot is empty, and that answer too shows that the question was understood.
      if (!value.includes("W")) return readValue(value, alphabet, phrasing) === empty;
      phrasing = { ...phrasing, filled: value.replace(/\bW\b|W(?!.*\bW\b)/s, "") };
      if (readValue(vacant, alphabet, phrasing) === empty || isOwnAnswer(vacant, [value]))
        phrasing.vacant = masked(vacant);
      return true;
    },
  );
  return { ...learnt, phrasing };
}

async function learnCount(program: Program, dialect: Dialect): Promise<Dialect> {
  const kase = caseOf(
    filled,
    [..."KWZ"].map((value) => ({ kind: "count", value })),
  );
  const [ofSeven = "", ofOne = "", ofNone = ""] = sentencesOf(
    (await run(program, kase, dialect)).transcript,
    kase,
    dialect,
  );
  const [many, one] = [numbersIn(ofSeven), numbersIn(ofOne)];
  // The count is at the place that holds 7 for the first value and 1 for the second.
  const at = many.findIndex(({ number }, index) => number === size - 1 && one[index]?.number === 1);
  const countLeads = [many[at], one[at]].flatMap((found) => found?.lead ?? []);
  const absent = !/\d/.test(ofNone) && isOwnAnswer(ofNone, [ofSeven, ofOne]) ? skeletonOf(ofNone) : undefined;
  return { ...dialect, phrasing: { ...dialect.phrasing, countLeads, absent } };
}

/** Finds out how a program takes a spot, a value and a value that is too long, and what it prints round its answers. */
export async function probe(program: Program): Promise<Dialect> {
  let dialect: Dialect = { speech: referenceSpeech, furniture: noFurniture, phrasing: noPhrasing };
  dialect = { ...dialect, furniture: await learnFurniture(program, dialect) };
  dialect = await learnCount(program, await learnQuery(program, dialect));

  const add: Action = { kind: "add", ...diagonal("Z", 6) };
  const views: Action[][] = [
    [{ kind: "print" }],
    [
      { kind: "query", x: 6, y: 6 },
      { kind: "query", x: 5, y: 5 },
    ],
  ];
  for (const view of views) {
    let seen = false;
    const styles = (["value, spot", "value, x, y", "one line"] as const).map((style) => ({ add: style }));
    dialect = await firstThatWorks(dialect, styles, async (candidate) => {
      const { answers } = await run(program, caseOf(sparse, [add, ...view]), candidate);
      seen = [answers["printed grid"], answers["values at the spots"]].flat(2).includes("Z");
      return seen;
    });
    if (!seen) continue;
    const kase = caseOf(sparse, [{ kind: "add", tooLong: "BD", ...diagonal("M", 5) }, add, ...view]);
    return firstThatWorks(
      dialect,
      longValueScripts.map((longValue) => ({ longValue })),
      async (candidate) => {
        const fate = (await run(program, kase, candidate)).answers["long value"];
        return fate === longValueRefused || fate === longValueStored;
      },
    );
  }
  return dialect;
}
