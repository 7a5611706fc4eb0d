import type { Observation } from "../../3-observe/observation.js";
import { BuildFailure } from "../../languages/launch.js";
import { withTree } from "../../languages/syntax.js";
import type { Hint } from "../../model/evaluation.js";
import { ownFilesOf } from "../copy.js";
import type { Explainer } from "../explainer.js";
import { Draft } from "../slips/draft.js";
import { sceneOf } from "../slips/edits/edit.js";
import { pitfalls, sightingsOf } from "../slips/pitfalls/index.js";
import { trialOf } from "../slips/trial.js";
import { placeOfLine, watchesIn, withWatches } from "../watch.js";

const [maxSightings, maxRuns] = [6, 4];

/** Points at the pitfalls that a failing run goes through. Right programs have some too, on lines that do no harm. */
export const pointAtPitfalls: Explainer = async (material, soFar) => {
  const { project, bench, evidence } = material;
  if (!project || !bench || soFar.mend || soFar.checks.every(({ verdict }) => verdict === "passed")) return {};
  const { failures } = await trialOf(new Draft(project), material, soFar);
  const runs: Observation[] = [...new Set(failures.map(({ observation }) => observation))]
    .filter(({ transcript }) => !transcript.limit && !transcript.notStarted)
    .sort((a, b) => Number(a.kase.hidden) - Number(b.kase.hidden))
    .slice(0, maxRuns);
  const hints: Hint[] = [];
  for (const file of runs.length > 0 ? ownFilesOf(project) : []) {
    const { found, copy } = await withTree(file.language.grammar, file.text, (root) => {
      const scene = sceneOf(root, file);
      const sighted = pitfalls.flatMap((pitfall) =>
        sightingsOf(pitfall, scene).flatMap(({ node, isSure = true }) =>
          isSure ? { pitfall, line: node.startPosition.row + 1 } : [],
        ),
      );
      const found = sighted
        .filter(({ line }, at) => sighted.findIndex((each) => each.line === line) === at)
        .slice(0, maxSightings);
      const watches = found.flatMap(({ line }, number) =>
        [placeOfLine(root, line) ?? []].flat().map((node) => ({ number, node })),
      );
      return { found, copy: withWatches(project, file, watches) };
    });
    if (found.length === 0) continue;
    const program = bench.programOf(copy, "repair");
    const firstRuns = new Map<number, Observation>();
    for (const run of runs) {
      const watched = await evidence.observer.observeOnce(run.kase, program).catch((error: unknown) => {
        if (!(error instanceof BuildFailure)) throw error;
      });
      for (const { number } of watched ? watchesIn(watched.transcript) : [])
        if (!firstRuns.has(number)) firstRuns.set(number, run);
    }
    for (const [number, { pitfall, line }] of found.entries()) {
      const run = firstRuns.get(number);
      const isTold = soFar.hints.some((hint) => hint.line === line && hint.slip === pitfall.title);
      if (run && !isTold)
        hints.push({
          file: file.source.handedInAs,
          line,
          message: pitfall.advice,
          kind: "pitfall",
          ...(run.kase.hidden && { hidden: true }),
        });
    }
  }
  return { hints };
};
