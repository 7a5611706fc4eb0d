import type { Node } from "web-tree-sitter";
import { type EditedFile, ownFilesOf } from "../4-explain/copy.js";
import { enclosing, functions } from "../4-explain/nodes.js";
import { statementsIn, watchesIn, withWatches } from "../4-explain/watch.js";
import type { Workbench } from "../4-explain/workbench.js";
import type { LoadedAssignment } from "../assignment/load.js";
import { withTree } from "../languages/syntax.js";
import type { NamedCase } from "../model/case.js";
import type { Project } from "../model/project.js";
import { Grader, type GraderOptions } from "../pipeline/grader.js";
import { solutionOf } from "../pipeline/solution.js";
import { invocationOf } from "../run/invocation.js";

/** From this length on, the middle of what a run wrote to standard error may be lost. */
const longTrace = 16_000;

/** A statement of the solution, and the first of some cases that gets to it. */
export interface Reached {
  line: number;
  by?: NamedCase;
}

/** A run of calls leaves out the main program, so only the other functions are asked about. */
function isForCalls(node: Node): boolean {
  const outer = enclosing(node, functions);
  return (
    outer !== undefined &&
    !/\bmain\s*\(/.test(outer.text.split("\n")[0] ?? "") &&
    (!enclosing(outer, functions) || isForCalls(outer))
  );
}

/** A run shows only the last watches that it passed, so those are taken out and it is run again until it shows no more. */
export async function reachedIn(
  file: EditedFile,
  project: Project,
  cases: NamedCase[],
  bench: Workbench,
): Promise<Reached[]> {
  const seen = new Map<number, NamedCase>();
  const isCalled = cases.every(({ steps }) => steps);
  for (;;) {
    const { all, copy } = await withTree(file.language.grammar, file.text, (root) => {
      const watches = statementsIn(root)
        .map((node, number) => ({ node, number }))
        .filter(({ node }) => !/^["']/.test(node.text) && (!isCalled || isForCalls(node)));
      return {
        all: watches.map(({ node, number }) => ({ number, line: node.startPosition.row + 1 })),
        copy: withWatches(
          project,
          file,
          watches.filter(({ number }) => !seen.has(number)),
        ),
      };
    });
    const program = bench.programOf(copy, "trial");
    let wasCut = false;
    for (const kase of cases) {
      if (seen.size === all.length) break;
      const [run, before] = [await program(invocationOf(kase, "piped")), seen.size];
      for (const { number } of watchesIn(run)) if (!seen.has(number)) seen.set(number, kase);
      wasCut = seen.size > before && run.stderr.length > longTrace;
      if (wasCut || run.limit) break;
    }
    if (!wasCut) return all.map(({ number, line }) => ({ line, by: seen.get(number) }));
  }
}

export function unreached(all: Reached[]): number[] {
  return [...new Set(all.flatMap(({ line, by }) => (by ? [] : line)))];
}

/** The lines of the solution that no test runs. A program that leaves their work out gets full marks. */
export async function unrunLines(
  loaded: LoadedAssignment,
  options: GraderOptions,
): Promise<{ file: string; lines: number[] }[]> {
  const project = await solutionOf(loaded);
  const grader = await Grader.open(loaded, options);
  try {
    return await grader.withProgram(project, async (_, { bench }) => {
      const found: { file: string; lines: number[] }[] = [];
      for (const file of ownFilesOf(project)) {
        const lines = unreached(await reachedIn(file, project, loaded.fixedCases, bench));
        if (lines.length > 0) found.push({ file: file.source.handedInAs, lines });
      }
      return found;
    });
  } finally {
    await grader.close();
  }
}
