import type { Evidence } from "../../../3-observe/evidence.js";
import { BuildFailure } from "../../../languages/launch.js";
import type { Project } from "../../../model/project.js";
import type { Proof } from "../../../model/proof.js";
import type { Problem } from "../../../model/transcript.js";
import type { Runnable, RunResult } from "../../../run/invocation.js";
import { endOfLine, ownFilesOf, startOfLine } from "../../copy.js";
import type { Workbench } from "../../workbench.js";
import type { Draft } from "../draft.js";
import { inheritedLines } from "../starter.js";
import { withStepLimit } from "../step-limit.js";
import { tokensIn } from "../tokens.js";
import { type Proposal, proposalsFor, unknownNameIn } from "./proposals.js";

/** An error that the compiler finds, or would in a language that has one. */
export interface Stop {
  problem: Problem;
  /** Only a hidden case gets to it. */
  hidden?: boolean;
  /** Other runs get past it, and the name is given a value somewhere. */
  isOccasional?: boolean;
  /** The run that meets it. */
  run(program: Runnable): Promise<RunResult>;
}

/** A draft that gets past its errors. */
export interface Repaired {
  draft: Draft;
  /** A build of it that counts its steps. */
  program: Runnable;
  /** Its one run came to an end, so it is unlikely to loop in the others. */
  ends: boolean;
  isAmbiguous: boolean;
}

/** With more slips than a mend may have, the student is still shown where they are. */
const [maxKinds, maxPlaces, maxOnLine] = [5, 16, 2];
/** Once one edit builds, only so many that do not are tried in the search for a rival. */
const [maxDetours, maxMisses] = [2, 2];

function stoppingProblem({ problem, notStarted }: RunResult, project: Project): Problem | undefined {
  return problem && (notStarted || problem.misspelt || unknownNameIn(problem, project)) ? problem : undefined;
}

function isSet(problem: Problem, project: Project): boolean {
  const name = unknownNameIn(problem, project);
  return ownFilesOf(project).some(({ text, language }) =>
    tokensIn(text, language.typos).some(
      (token, at, all) =>
        token.text === name && (/^(=|in)$/.test(all[at + 1]?.text ?? "") || all[at - 1]?.text === "for"),
    ),
  );
}

export function stopIn(evidence: Evidence, project: Project): Stop | undefined {
  const all = evidence.all().sort((a, b) => Number(a.kase.hidden) - Number(b.kase.hidden));
  for (const { kase, transcript } of all) {
    const problem = stoppingProblem(transcript, project);
    if (problem)
      return {
        problem,
        hidden: kase.hidden,
        isOccasional: isSet(problem, project) && all.some((other) => other.transcript.ending === "exited"),
        run: async (program) => (await evidence.observer.observeOnce(kase, program)).transcript,
      };
  }
  return undefined;
}

/** Gets programs to build. The compiler judges each edit, and is asked only so often for one submission. */
export class Repairer {
  /** How many drafts have got past their errors. */
  found = 0;
  private left: number;

  constructor(
    project: Project,
    private readonly bench: Workbench,
    private readonly proof?: Proof,
  ) {
    this.left = ownFilesOf(project)[0]?.language.typos.maxRepairs ?? 0;
  }

  /** Keeps each edit that gets further, and goes on from there. */
  async *repairs(draft: Draft, stop: Stop): AsyncIterable<Repaired> {
    if (draft.steps.length >= maxPlaces || this.isInherited(draft, stop.problem)) return;
    const putOff: { next: Draft; problem: Problem }[] = [];
    const before = this.found;
    let [detours, misses] = [0, 0];
    for await (const proposal of proposalsFor(draft.project, stop.problem, this.proof?.ownNames)) {
      if (
        draft.count(undefined, proposal) > maxKinds ||
        draft.isRewrittenBy(proposal) ||
        draft.editsOnLineOf(proposal) >= maxOnLine
      )
        continue;
      if (this.left-- <= 0) return;
      const next = await draft.with({ ...proposal, hidden: stop.hidden });
      const program = this.bench.programOf(await withStepLimit(next), "repair");
      const { problem, ends = false } = await tryOut(program, next, stop);
      const isAmbiguous = proposal.kind.isAmbiguous ?? false;
      if (!problem) {
        this.found++;
        yield { draft: next, program, ends, isAmbiguous };
        continue;
      }
      if (this.found > before) {
        if (++misses === maxMisses) return;
        continue;
      }
      const progress = progressOf(proposal, [draft, stop.problem], [next, problem]);
      if (progress === "maybe") putOff.push({ next, problem });
      if (progress !== "further" || detours++ >= maxDetours) continue;
      for await (const found of this.repairs(next, { ...stop, problem }))
        yield { ...found, isAmbiguous: isAmbiguous || found.isAmbiguous };
    }
    for (const { next, problem } of this.found > before ? [] : putOff.slice(0, Math.max(0, maxDetours - detours)))
      yield* this.repairs(next, { ...stop, problem });
  }

  private isInherited({ project }: Draft, { file, line = 0 }: Problem): boolean {
    const own = ownFilesOf(project).find(({ source }) => source.handedInAs === file);
    if (!this.proof?.starter?.isBroken || !own) return false;
    const lines = inheritedLines(own, this.proof.starter);
    // An error is often found on the line after its cause.
    return lines.has(line) && (line === 1 || lines.has(line - 1) || own.text.split("\n")[line - 2]?.trim() === "");
  }
}

async function tryOut(program: Runnable, draft: Draft, stop: Stop): Promise<{ problem?: Problem; ends?: boolean }> {
  try {
    const run = await stop.run(program);
    return {
      problem: stoppingProblem(run, draft.project),
      ends: run.ending !== "crashed" ? !run.limit : run.problem?.cause === "end-of-input",
    };
  } catch (error) {
    if (error instanceof BuildFailure) return { problem: error.problem };
    throw error;
  }
}

/** Another error on the same line may be a second slip, but is more often the edit's own doing. */
function progressOf(
  { edits, file, kind }: Proposal,
  ...states: [[Draft, Problem], [Draft, Problem]]
): "further" | "maybe" | "none" {
  const [before, after] = states.map(([draft, problem]) => ({
    line: draft.lineAsHandedIn(problem.file, problem.line ?? 0),
    name: unknownNameIn(problem, draft.project) ?? problem.misspelt?.written,
    isSound: !(
      draft.project.sources.find(({ handedInAs }) => handedInAs === file.source.handedInAs) ?? file.source
    ).outline.traits.has("has-syntax-errors"),
    ...{ file: problem.file, error: problem.error },
  }));
  if (!before || !after) return "none";
  const isOurs =
    after.name !== undefined && edits.flat().some(({ text }) => text.split(/[^\w$]+/).includes(after.name ?? ""));
  if (
    isOurs ||
    (after.error ?? after.name) === undefined ||
    (after.error === before.error && after.line === before.line)
  )
    return "none";
  // A semicolon in a comma's place leaves the rest of a declaration undeclared.
  const start = edits[0]?.[0]?.start ?? 0;
  const line = file.text.slice(startOfLine(file.text, start), endOfLine(file.text, start));
  if (kind.isBlind && after.name !== undefined && line.split(/[^\w$]+/).includes(after.name)) return "maybe";
  if (after.name !== undefined && after.name !== before.name && (after.isSound || after.line !== before.line))
    return "further";
  if (after.line === before.line && after.file === before.file) return "maybe";
  return after.line > before.line ||
    after.file !== before.file ||
    before.name !== undefined ||
    (after.isSound && !before.isSound)
    ? "further"
    : "maybe";
}
