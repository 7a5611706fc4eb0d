// Java rounds 0.125 up to 0.13, and C and Python round it to the even 0.12. A program that prints one for the other is
// right, but so would seem one that is a little out. So it is run again with more decimals, which shows the half itself.

import { ownFilesOf, withText } from "../4-explain/copy.js";
import type { Material } from "../4-explain/explainer.js";
import { isClose, numberInText } from "../compare/numbers.js";
import { BuildFailure } from "../languages/launch.js";
import type { NamedCase } from "../model/case.js";
import { ownSources, type Project } from "../model/project.js";
import type { SourceFile } from "../model/submission.js";
import { printedText } from "../model/transcript.js";
import { invocationOf, type Runnable, type RunResult } from "../run/invocation.js";

/** The number of decimals in printf's %.2f, Python's :.2f and round(x, 2), toFixed(2) and setprecision(2). */
const decimalsInSource =
  /(?<=[%:][-+ ,<>\d]{0,6}\.)\d(?=l?f)|(?<=\b(?:toFixed|precision|setprecision)\( ?)\d(?= ?\))|(?<=\bround\([^\n]{1,80}, ?)\d(?=\))/g;
const byHand = /HALF_UP|HALF_EVEN|RoundingMode|[+-] ?0?\.0*5\b|\be-\d|\de-\d|Math\.round|\bl?l?roundf?\([^,\n]*\) ?\//;
const manyDecimals = "12";
const maxCharacters = 100_000;

/** A solution that takes care over halves makes them part of the task. */
export function leavesHalvesToTheLanguage(sources: SourceFile[]): boolean {
  return (
    sources.some(({ text }) => text.search(decimalsInSource) >= 0) && !sources.some(({ text }) => byHand.test(text))
  );
}

const numbersIn = (text: string): string[] => text.slice(0, maxCharacters).match(numberInText) ?? [];
const decimalsOf = (number: string): number => number.split(".")[1]?.length ?? 0;

export function withManyDecimals(project: Project): Project {
  return ownFilesOf(project).reduce(
    (edited, file) => withText(edited, file, file.text.replace(decimalsInSource, manyDecimals)),
    project,
  );
}

/** The same program, whose runs say which of their wrong numbers are halves. `rebuild` makes a program of an edited copy. */
export function showingHalves(program: Runnable, project: Project, rebuild: (copy: Project) => Runnable): Runnable {
  const formats = new Set(ownSources(project).flatMap(({ text }) => text.match(decimalsInSource)?.map(Number) ?? []));
  let precise: Runnable | undefined;

  const halvesIn = async (run: RunResult, kase: NamedCase): Promise<RunResult["halves"]> => {
    const [own, right] = [numbersIn(printedText(run)), numbersIn(kase.expected ?? "")];
    const pairs = own.map((number, at) => ({ number, other: right[at] ?? "", at }));
    const wrong = pairs.filter(({ number, other }) => number !== other && !isClose(number, other, {}));
    const isNeighbour = ({ number, other }: (typeof wrong)[number]): boolean =>
      formats.has(decimalsOf(number)) &&
      decimalsOf(number) === decimalsOf(other) &&
      isClose(number, other, { absoluteTolerance: 10 ** -decimalsOf(number) });
    if (own.length !== right.length || wrong.length === 0 || !wrong.every(isNeighbour)) return undefined;
    precise ??= rebuild(withManyDecimals(project));
    const exact = numbersIn(printedText(await precise(invocationOf(kase, "piped"))));
    const isHalf = ({ number, other, at }: (typeof wrong)[number]): boolean =>
      isClose(exact[at] ?? "", String((Number(number) + Number(other)) / 2), { absoluteTolerance: 1e-9 });
    return wrong.every(isHalf) ? Object.fromEntries(wrong.map(({ number, other }) => [number, other])) : undefined;
  };

  if (formats.size === 0) return program;
  return async (invocation) => {
    const [run, { kase }] = [await program(invocation), invocation];
    if (!kase?.comparison || kase.steps || kase.comparison.countsNotation || run.ending !== "exited") return run;
    const halves = await halvesIn(run, kase).catch((error: unknown) => {
      if (error instanceof BuildFailure) return undefined;
      throw error;
    });
    return halves ? { ...run, halves } : run;
  };
}

/** Tests that often expect a half to be rounded up may be there for just that. Only a solution would show whether they are. */
export function doubtOfHalves({ evidence }: Material): string | undefined {
  const all = evidence.all();
  const roundedDown = all.filter(({ transcript: { halves = {} } }) =>
    Object.entries(halves).some(([own, right]) => Math.abs(Number(own)) < Math.abs(Number(right))),
  );
  const isKnown = evidence.observer.plan.key.suite.proof?.leavesHalves !== undefined;
  return !isKnown && roundedDown.length >= Math.max(2, all.length / 3)
    ? "it rounds halves down where many tests round them up, which may or may not be part of the task"
    : undefined;
}
