// Chooses how to compare a program's output, by what its expected output looks like.
import type { CaseSettings } from "../../assignment/settings-schema.js";
import { textOfFile } from "../../files/text.js";
import { linesOf } from "../../model/transcript.js";
import type { FoundTest } from "./found.js";

export interface Choice {
  compare: CaseSettings["compare"];
  why: string;
}

interface Sample {
  typed: string[];
  lines: string[];
}

const maxCharacters = 100_000;
const prompt = /^[^\n]*\p{L}[^\n]*[:?>] ?/u;
const asksForInput = /\b(enter|type|please|give|input|choose|insert)\b.*[:?>]|\p{L}\?( |$)/iu;

/** Each typed line ends a line of the output, in order, and the first comes straight after a prompt. */
function isTranscript({ typed, lines }: Sample): boolean {
  let at = 0;
  const shown = typed.filter((text) => {
    const found = lines.findIndex((line, index) => {
      const before = line.trimEnd().endsWith(text.trimEnd())
        ? line.trimEnd().slice(0, line.trimEnd().length - text.trimEnd().length)
        : undefined;
      const isAsked = before === "" ? /[:?]\s*$/.test(lines[index - 1] ?? "") : /[:?>)\]$=] *$/.test(before ?? "");
      // The result of a sum may be the number that was typed.
      return index >= at && isAsked && !/\d.*= *$/.test(before ?? "");
    });
    at = found < 0 ? lines.length : found + 1;
    return found >= 0;
  });
  // Where the last line is the only one, it is the answer, however much it looks like the input.
  return shown.length === typed.length && lines.length > typed.length;
}

const indentOf = (line: string): number => line.length - line.trimStart().length;
const isDrawn = (line: string): boolean => line.trim() !== "" && !/\d|(\p{L})(?!\1)\p{L}|^[\s[\](){},]*$/u.test(line);

/** Two lines with no words whose shape is made by their spaces or their lengths. */
function isPicture({ lines }: Sample): boolean {
  return lines.slice(1).some((line, at) => {
    const pair = [lines[at] ?? "", line].map((each) => each.trimEnd());
    const [above = "", below = ""] = pair;
    if (pair.some((each) => each === "" || /(\p{Ll})(?!\1)\p{Ll}/u.test(each))) return false;
    const hasShape = above.length !== below.length || pair.some((each) => /\S /.test(each));
    return indentOf(above) !== indentOf(below) || (hasShape && pair.every(isDrawn));
  });
}

const picture: Choice = {
  compare: "lines",
  why: "The expected output draws a picture, so only trailing spaces and trailing empty lines are free.",
};

export const columns: Choice = {
  compare: "lines",
  why: "The expected output pads its values to a width, so spaces count. Right values that are padded otherwise cost only-spacing once.",
};

/** Runs of spaces whose lengths change from test to test, in most tests, are there to line values up. */
function arePadded(samples: Sample[]): boolean {
  const runsIn = ({ lines, typed }: Sample): string =>
    typed.some((line) => / {2}/.test(line.trim()))
      ? ""
      : [...new Set(lines.flatMap((line) => line.match(/ {2,}(?=\S)/g) ?? []).map(({ length }) => length))]
          .sort()
          .join();
  const padded = samples.map(runsIn).filter(Boolean);
  return 2 * padded.length > samples.length && new Set(padded).size > 1;
}

const rules: { applies(samples: Sample[]): boolean; choice: Choice }[] = [
  {
    applies(samples) {
      const withInput = samples.filter(({ typed }) => typed.length > 0);
      return withInput.length > 0 && withInput.filter(isTranscript).length >= 0.6 * withInput.length;
    },
    choice: {
      compare: "transcript",
      why: "The expected output is a transcript: it shows what is typed after each prompt.",
    },
  },
  {
    applies: (samples) => 3 * samples.filter(isPicture).length >= samples.length,
    choice: picture,
  },
  {
    applies: (samples) =>
      samples.some(({ lines }) => lines.some((line) => /(?<![\d.])\d+\.\d{6,}(?![\d.]*\.\d)/.test(line))),
    choice: {
      compare: { mode: "default", absoluteTolerance: 0.000001, relativeTolerance: 1e-9 },
      why: "The expected output has long decimals, whose last digits depend on the order of a calculation. Spacing is free.",
    },
  },
  { applies: arePadded, choice: columns },
  {
    applies: (samples) =>
      samples.every(
        ({ typed, lines }) =>
          typed.length > 0 && lines.slice(0, 5).some((line) => prompt.test(line) && asksForInput.test(line)),
      ),
    choice: {
      compare: "default",
      why: "The expected output holds prompts, so other words in them cost wording once. To free them, write ignore-prompts here and run gridgrade generate with a solution.",
    },
  },
];

const plain: Choice = {
  compare: "default",
  why: "The expected output is plain text, so spaces and empty lines are free.",
};

/** One choice for each of one program's tests. They are alike, but for a test that alone draws a picture. */
export function chooseFor(tests: Pick<FoundTest, "input" | "output">[]): Choice[] {
  const linesIn = (bytes: Buffer): string[] => linesOf(textOfFile(bytes).slice(0, maxCharacters));
  const samples = tests.map(({ input, output }) => ({ typed: linesIn(input), lines: linesIn(output) }));
  const shared = rules.find(({ applies }) => applies(samples))?.choice ?? plain;
  return samples.map((sample) => (shared.compare !== "transcript" && isPicture(sample) ? picture : shared));
}
