// The solution's answer to a drawn input may be one that no right program has to give.
import { ownFilesOf } from "../../4-explain/copy.js";
import { written } from "../../calls/notation.js";
import { numberInText } from "../../compare/numbers.js";
import { shipped } from "../../languages/index.js";
import { BuildFailure } from "../../languages/launch.js";
import { UsageError } from "../../model/errors.js";
import { printedText } from "../../model/transcript.js";
import { withManyDecimals } from "../../pipeline/halves.js";
import { invocationOf, type Runnable, type RunResult } from "../../run/invocation.js";
import type { Candidate } from "./subject.js";
import type { Workshop } from "./workshop.js";

const quickly = (program: Runnable, { kase }: Candidate): Promise<RunResult> =>
  program({ ...invocationOf(kase, "piped"), faultsIn: async () => [] });

export async function rejectIfRandom({ plain }: Workshop, candidates: Candidate[]): Promise<void> {
  for (const candidate of candidates) {
    if (candidate.isMetBy(await quickly(plain, candidate))) continue;
    throw new UsageError(
      `The solution gives different answers to the same input, ${JSON.stringify(candidate.kase.input.join("\n"))}, so it seems to be random or to read the clock. Tests can be made only for a solution with one right answer. Give it a fixed seed, or write the tests yourself.`,
    );
  }
}

function numbersIn(run: RunResult): string[] {
  const results = run.calls?.replies.flatMap((reply) => (reply.kind === "returned" ? written(reply.value) : [])) ?? [];
  return [printedText(run), ...results].join("\n").match(numberInText) ?? [];
}

/** Languages round a half differently, and a float may land on either side of it. */
async function roundsAHalf(candidate: Candidate, plain: Runnable, precise: Runnable): Promise<boolean> {
  const [shown, exact] = [numbersIn(await quickly(plain, candidate)), numbersIn(await quickly(precise, candidate))];
  return shown.some((number, at) => {
    const cut = Math.abs(Number(exact[at]) - Number(number));
    const unit = 10 ** Math.ceil(Math.log10(2 * cut) - 0.01);
    return cut > 1e-9 && Math.abs(cut - unit / 2) < Math.max(unit / 200, 3e-7 * Math.abs(Number(number)));
  });
}

/** Says of an input whether it may be a test. */
export function fairnessOf(workshop: Workshop): (candidate: Candidate) => Promise<boolean> {
  const { project, bench, plain } = workshop;
  const finer = withManyDecimals(project);
  const rounds = ownFilesOf(finer).some(({ text }, at) => text !== ownFilesOf(project)[at]?.text);
  const precise = rounds ? bench.programOf(finer, "trial") : undefined;
  // In C an answer may rest on what happens to lie outside an array.
  const sanitized = shipped(project.entry)?.trials.hasSanitizers ? bench.programOf(project, "sanitized") : undefined;
  return async (candidate) => {
    try {
      if (precise && (await roundsAHalf(candidate, plain, precise))) return false;
      const { ending, problem } = sanitized ? await quickly(sanitized, candidate) : ({} as Partial<RunResult>);
      return !(ending === "crashed" && problem?.line);
    } catch (error) {
      if (error instanceof BuildFailure) return true;
      throw error;
    }
  };
}
