import { type EditedFile, ownFilesOf } from "../4-explain/copy.js";
import { statementsIn, watchesIn, withWatches } from "../4-explain/watch.js";
import type { Workbench } from "../4-explain/workbench.js";
import type { LoadedAssignment } from "../assignment/load.js";
import { withTree } from "../languages/syntax.js";
import type { NamedCase } from "../model/case.js";
import type { Project } from "../model/project.js";
import { Grader, type GraderOptions } from "../pipeline/grader.js";
import { solutionOf } from "../pipeline/solution.js";
import { invocationOf } from "../run/invocation.js";

/** A run shows only the last watches that it passed, so those are taken out and it is run again until it shows no more. */
async function unrunIn(file: EditedFile, project: Project, cases: NamedCase[], bench: Workbench): Promise<number[]> {
  const seen = new Set<number>();
  for (;;) {
    const { lines, copy } = await withTree(file.language.grammar, file.text, (root) => {
      const watches = statementsIn(root)
        .map((node, number) => ({ node, number }))
        .filter(({ node, number }) => !seen.has(number) && !/^["']/.test(node.text));
      return {
        lines: watches.map(({ node }) => node.startPosition.row + 1),
        copy: withWatches(project, file, watches),
      };
    });
    const [program, before] = [bench.programOf(copy, "trial"), seen.size];
    for (const kase of lines.length > 0 ? cases : []) {
      const run = await program(invocationOf(kase, "piped"));
      for (const { number } of watchesIn(run)) seen.add(number);
      if (run.limit) break;
    }
    if (seen.size === before) return [...new Set(lines)];
  }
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
        const lines = await unrunIn(file, project, loaded.fixedCases, bench);
        if (lines.length > 0) found.push({ file: file.source.handedInAs, lines });
      }
      return found;
    });
  } finally {
    await grader.close();
  }
}
