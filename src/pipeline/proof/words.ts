// What the instructor is told of an assignment's proof.

import type { LoadedAssignment } from "../../assignment/load.js";
import { orientations } from "../../compare/orientation.js";
import { groupBy } from "../../model/group-by.js";
import { sumOfPoints } from "../../model/points.js";
import type { Flaw, Leniency, Proof, TurnedOff } from "../../model/proof.js";
import { listed } from "../../model/words.js";
import type { SolutionTrial } from "./solution-trial.js";

interface Told {
  loaded: Pick<LoadedAssignment, "fixedCases" | "rubric" | "settings">;
  proof: Proof;
  solution?: SolutionTrial;
}

const flawWords: Record<Flaw, string> = {
  "solution-fails": "the solution fails",
  "ignores-the-program": "the driver or test is empty, or checks nothing of a student's code",
  "accepts-anything": "any output would pass",
  "expects-nothing": "every expected output of the program is empty",
};

const leniencyWords: Record<Leniency, string> = {
  spaces: "Spaces and empty lines count",
  "trailing-spaces": "Spaces count, also at the end of a line",
  notation: "The order of a printed map, and each digit and sign of a number, count",
  "letter-case": "ignoreCase is off",
  order: "anyOrder is off",
  tolerance: "The tolerance is off",
};

export function brokenWords({ proof, solution }: Told): string[] {
  return [...groupBy(proof.broken, ({ flaw }) => flaw)].map(([flaw, tests]) => {
    const names = tests.map(({ id }) => (solution?.failures.has(id) ? `${id} (${solution.failures.get(id)})` : id));
    const subject = tests.length === 1 ? "A test does" : `${tests.length} tests do`;
    return `${subject} not count, since ${flawWords[flaw]}: ${listed(names, 20)}. Mend or remove ${tests.length === 1 ? "it" : "them"}.`;
  });
}

export function solutionWords({ proof, solution }: Told): string[] {
  if (solution?.obstacle)
    return [`The solution could not be run on the tests, so they are unchecked. ${solution.obstacle}`];
  const counted = [...(solution?.failures ?? [])].filter(([id]) => !proof.broken.some((test) => test.id === id));
  if (counted.length === 0) return [];
  const outcome =
    proof.disputed.length > 0
      ? "It fails most of the tests, so either it or they are wrong. Until you mend one, the score of anyone who fails them too is held."
      : "These tests count all the same, since the fault seems to lie in the solution.";
  const failures = [...groupBy(counted, ([, why]) => why)].map(
    ([why, alike]) => `${listed(alike.map(([id]) => id))} (${why})`,
  );
  return [`The solution fails ${listed(failures)}. ${outcome}`];
}

function switchWords({ id, cases }: TurnedOff, allTests: number): string {
  if (cases) return `${leniencyWords[id as Leniency]}${cases.length < allTests ? ` in ${listed(cases)}` : ""}`;
  return `The finding ${id} is off`;
}

export function turnedOffWords({ proof: { turnedOff }, loaded }: Told): string[] {
  const flips = orientations.map(({ id }) => id);
  const hasAllFlips = flips.every((flip) => turnedOff.some(({ id }) => id === flip));
  const sentences = turnedOff.map((each) => {
    const what =
      hasAllFlips && flips.includes(each.id)
        ? "The orientation findings are off"
        : switchWords(each, loaded.fixedCases.length);
    return `${what}: ${each.decoy} would otherwise get ${Math.round(each.percent)}%.`;
  });
  return [...new Set(sentences)];
}

/** Costs are in points, so a rubric that is scaled down can leave them larger than what they stand in for. */
function costWords({ loaded: { rubric, settings } }: Told): string[] {
  const most = sumOfPoints(rubric.rubric.map(({ points }) => points));
  const large = Object.entries(settings.costs ?? {}).flatMap(([id, cost]) => (cost > 0 && 2 * cost >= most ? id : []));
  return large.length > 0
    ? [
        `The tests are worth ${most} points, and half of that or more is the cost of: ${listed(large, 8)}. If you have changed the points, scale costs in assignment.yaml to match.`,
      ]
    : [];
}

/** All that a grading run should tell the instructor. */
export function proofWords(told: Told): string[] {
  return [...brokenWords(told), ...solutionWords(told), ...turnedOffWords(told), ...costWords(told)];
}
