import { type Program, plainLines, printedText, type Transcript, wordedLike } from "gridgrade";
import { isSentence } from "./screen.js";

/** What a program prints besides its answer. */
export interface Habits {
  /** Prompts that run into its answer, where its launcher cannot see it wait. */
  prompts: string;
  /** Lines that are the same for every walk, such as headings. */
  constant: string[];
  /** Sentences that it prints for a walk that works, and which are therefore no error message. */
  usual: RegExp[];
  /** It prints the letters one by one as it collects them, and then again as its answer. */
  showsSteps: boolean;
}

export async function probe(program: Program): Promise<Habits> {
  const run = (rows: string, command: string): Promise<Transcript> =>
    program.play({ files: { "grid.txt": `${rows.replaceAll(" ", "\n")}\n\n` }, input: `grid.txt\n${command}\n` });
  const [rows, otherRows] = ["zyxwv utsrq ponml kjihg fedcb", "bcdef ghijk lmnop qrstu vwxyz"];
  const first = await run(rows, "E 1 2 2");
  const [good, other] = [printedText(first), printedText(await run(otherRows, "E 1 2 2"))];
  const [lines, otherLines] = [plainLines(good), plainLines(other)];
  const hasGrid = /[a-z] ?\. ?[a-z.]/.test(good) && lines.length > 5;

  // Its prompts are what it prints first both for a walk that works and for one that does not.
  const bad = first.turns.length > 1 || first.ending !== "exited" ? "" : printedText(await run(rows, "E 9 9 9"));
  const shared = [...good].findIndex((character, index) => character !== bad[index]);
  return {
    prompts: good.slice(0, Math.max(0, shared)),
    constant: hasGrid ? lines.filter((line) => otherLines.includes(line) && !/^[.\s]+$/.test(line)) : [],
    usual: hasGrid ? lines.filter(isSentence).map((line) => wordedLike(line, "onmEN")) : [],
    showsSteps: lines.includes("o") && lines.includes("on"),
  };
}
