// A mutant is the solution with one small edit. Tests that let it pass would let a student's slip pass too.
import { type EditedFile, endOfLine, lineAt, ownFilesOf, startOfLine } from "../../4-explain/copy.js";
import { Budget } from "../../4-explain/slips/budget.js";
import { arithmetic } from "../../4-explain/slips/edits/arithmetic.js";
import { boundary } from "../../4-explain/slips/edits/boundary.js";
import { call } from "../../4-explain/slips/edits/call.js";
import { comparison } from "../../4-explain/slips/edits/comparison.js";
import { nearConstant } from "../../4-explain/slips/edits/constant.js";
import { deletedStatement } from "../../4-explain/slips/edits/deleted-statement.js";
import { logic } from "../../4-explain/slips/edits/logic.js";
import { offByOne } from "../../4-explain/slips/edits/off-by-one.js";
import { startValue } from "../../4-explain/slips/edits/start-value.js";
import { candidatesOf, type Candidate as Mutant } from "../../4-explain/slips/logic/candidates.js";
import { Copies } from "../../4-explain/slips/logic/copies.js";
import { BuildFailure } from "../../languages/launch.js";
import { withTree } from "../../languages/syntax.js";
import { repaired } from "../../model/project.js";
import { invocationOf, type Runnable } from "../../run/invocation.js";
import { guardsIn } from "./clues.js";
import type { Candidate } from "./subject.js";
import type { Workshop } from "./workshop.js";

export interface Survivor {
  file: string;
  line: number;
  /** The line as the mutant has it. */
  text: string;
}

export interface MutantTrial {
  caught: number;
  survivors: Survivor[];
  /** The budget did not reach these. */
  untried: number;
  /** The inputs that catch what the tests so far did not. */
  added: Candidate[];
}

const kinds = [boundary, comparison, nearConstant, arithmetic, logic, call, startValue, deletedStatement, offByOne];
/** In runs, as the search for slips counts them, so that the same solution gives the same tests on any machine. */
const [wholeBudget, maxMutants] = [4500, 160];

const shownAround = 30;

const startOf = ({ edits }: Mutant): number => edits[0]?.[0]?.start ?? 0;

/** An edit to an assertion changes only which inputs are refused. */
async function mutantsOf(
  { project }: Workshop,
  isReached: (file: EditedFile, line: number) => boolean,
): Promise<Mutant[]> {
  const guards = new Map<string, [number, number][]>();
  for (const { source, text, language } of ownFilesOf(project))
    guards.set(
      source.path,
      await withTree(language.grammar, text, (root) =>
        guardsIn(root).map(({ startIndex, endIndex }): [number, number] => [startIndex, endIndex]),
      ),
    );
  return (await candidatesOf(project, [])).filter((mutant) => {
    const { file, kind, edits, part } = mutant;
    const isInGuard = guards
      .get(file.source.path)
      ?.some(([start, end]) => startOf(mutant) >= start && startOf(mutant) < end);
    const needsOwnBuild = !part && file.language.trials.copies !== undefined;
    const isRemark = /^\s*("""|return 0;\s*\}\s*$)/.test(file.text.slice(startOf(mutant)));
    return (
      kinds.includes(kind) &&
      edits.length === 1 &&
      !isInGuard &&
      !needsOwnBuild &&
      !isRemark &&
      isReached(file, lineAt(file.text, startOf(mutant)))
    );
  });
}

/** A loop that runs once more may differ only on no items at all, and that does not show that none is allowed. */
function isBoundaryOfCase(mutant: Mutant): boolean {
  const { file, kind } = mutant;
  const before = file.text.slice(startOfLine(file.text, startOf(mutant)), startOf(mutant));
  return kind === boundary && !/\b(for|while)\b(?!.*\bif\b)/.test(before);
}

function survivorOf(mutant: Mutant): Survivor {
  const { file, edits } = mutant;
  const [edited, at] = [repaired(file.text, edits.flat()), startOf(mutant)];
  const [start, end] = [startOfLine(edited, at), endOfLine(edited, at)];
  const [from, to] = [Math.max(start, at - shownAround), Math.min(end, at + shownAround)];
  const text = `${edited.slice(start, from).trim() && "…"}${edited.slice(from, to).trim()}${to < end ? "…" : ""}`;
  return {
    file: file.source.handedInAs,
    line: lineAt(file.text, at),
    text: mutant.kind === deletedStatement ? "(taken out)" : text,
  };
}

/** `sparesFor` gives the further inputs on which a mutant that passes the tests may be tried. */
export async function tryMutants(
  workshop: Workshop,
  tests: Candidate[],
  isReached: (file: EditedFile, line: number) => boolean,
  sparesFor: (place: Survivor, isBoundary: boolean) => Candidate[],
): Promise<MutantTrial> {
  const all = await mutantsOf(workshop, isReached);
  // Every boundary is tried, and of the other kinds some from all over.
  const share = Math.ceil(all.length / maxMutants);
  const mutants = all.filter(({ kind }, at) => kind === boundary || at % share === 0);
  const budget = new Budget();
  budget.left = wholeBudget;
  const trial: MutantTrial = { caught: 0, survivors: [], untried: mutants.length, added: [] };
  const order = [...tests];
  const catcherOf = async (program: Runnable, some: Candidate[]): Promise<Candidate | undefined> => {
    for (const each of some)
      if (!each.isMetBy(await program({ ...invocationOf(each.kase, "piped"), timeShare: 0.15 }))) return each;
    return undefined;
  };
  for await (const [mutant, program] of new Copies(workshop.project, workshop.bench, budget, workshop.stepFactor).of(
    mutants,
  )) {
    if (budget.isSpent) break;
    trial.untried--;
    try {
      const place = survivorOf(mutant);
      const known = await catcherOf(program, order);
      // The mutants that are left keep a few runs each.
      const room = Math.max(0, Math.floor((budget.left - 8 * trial.untried) / (mutant.kind === boundary ? 6 : 12)));
      const catcher =
        known ??
        (await catcherOf(
          program,
          sparesFor(place, isBoundaryOfCase(mutant))
            .filter((each) => !order.includes(each))
            .slice(0, room),
        ));
      if (catcher && !known) trial.added.push(catcher);
      if (catcher) order.splice(0, order.length, catcher, ...order.filter((each) => each !== catcher));
      if (catcher) trial.caught++;
      else trial.survivors.push(place);
    } catch (error) {
      if (!(error instanceof BuildFailure)) throw error;
    }
  }
  // Those that were left out because they do not build are no mutants.
  return { ...trial, untried: (budget.isSpent ? trial.untried : 0) + all.length - mutants.length };
}
