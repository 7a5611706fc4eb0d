import { mapTrees } from "../../2-parse/trees.js";
import { functions } from "../../4-explain/nodes.js";
import { describeProblem, verdictWords } from "../../7-publish/formats/student-view.js";
import type { LoadedAssignment } from "../../assignment/load.js";
import { languages } from "../../languages/index.js";
import { literalsIn } from "../../languages/literals.js";
import { messageOf } from "../../model/errors.js";
import type { CheckOutcome } from "../../model/evaluation.js";
import { testResult } from "../../model/evaluation.js";
import { isForm } from "../../model/general-findings.js";
import { ownSources, type Project } from "../../model/project.js";
import type { Proof } from "../../model/proof.js";
import { assessAlone, type GraderOptions } from "../grader.js";
import { leavesHalvesToTheLanguage } from "../halves.js";
import { solutionOf } from "../solution.js";

/** What the solution does in the tests. Its words are for the instructor alone, since they may quote it. */
export interface SolutionTrial {
  /** Why it could not be run at all. */
  obstacle?: string;
  /** Why it fails each test that it fails. */
  failures: Map<string, string>;
  shows: Omit<Proof, "turnedOff">;
}

function whyFailed({ verdict, example, detail }: CheckOutcome): string {
  const problem = example?.problem ?? detail;
  if (problem) return describeProblem(problem);
  // A unit test's own message says more than its verdict.
  const message =
    example?.difference.label === testResult && String(example.difference.actual).split("\n").slice(1, 4).join(" ");
  return message ? message.slice(0, 160) : `${verdictWords[verdict]}, in: ${example?.difference.label}`;
}

/** A solution that words all its output otherwise, or lacks one of the programs, says nothing against a test. */
function speaksAgainstItsTest({ verdict, example, accounts }: CheckOutcome): boolean {
  // A driver that does not build with the solution has an error in some file, and a program that is missing has none.
  const isMissing = example?.notStarted && (!example.driver || example.problem?.file === undefined);
  return verdict !== "skipped" && !isMissing && !accounts?.some((ids) => ids.every(isForm));
}

async function standardNamesDefinedIn(project: Project): Promise<string[]> {
  const standard = new Set(Object.values(languages).flatMap(({ typos }) => typos.names));
  const defined = await mapTrees(project, (root) =>
    root.descendantsOfType(functions).map(({ text }) => /(\w+)\s*\(/.exec(text)?.[1] ?? ""),
  );
  return [...new Set(defined.flat())].filter((name) => name !== "main" && standard.has(name));
}

export async function trySolution(loaded: LoadedAssignment, options: GraderOptions): Promise<SolutionTrial> {
  const unusable = (obstacle: string): SolutionTrial => ({
    obstacle,
    failures: new Map(),
    shows: { broken: [], disputed: [] },
  });
  const project = await solutionOf(loaded).catch(messageOf);
  if (typeof project === "string") return unusable(project);
  const assessment = await assessAlone(loaded, project, { ...options, hints: false });
  if (assessment.status === "build-failed") return unusable(describeProblem(assessment.problem));
  if (assessment.status === "not-graded") return unusable(assessment.reason);

  const tests = new Set(loaded.fixedCases.map(({ id }) => id));
  const tried = assessment.evaluation.checks.filter(({ id }) => tests.has(id));
  const failed = tried.filter(({ verdict }) => verdict !== "passed");
  const against = failed.filter(speaksAgainstItsTest);
  const isOutvoted = 2 * against.length > tried.length - failed.length + against.length;
  // One that crashes everywhere is broken itself. One that answers otherwise everywhere may be newer than the tests.
  const disputed = against.filter(({ verdict }) => verdict === "wrong-output");
  const sources = ownSources(project);
  return {
    failures: new Map(failed.map((check) => [check.id, whyFailed(check)])),
    shows: {
      broken: isOutvoted ? [] : against.map(({ id }) => ({ id, flaw: "solution-fails" })),
      disputed: isOutvoted ? disputed.map(({ id }) => id) : [],
      leavesHalves: leavesHalvesToTheLanguage(sources),
      ownNames: await standardNamesDefinedIn(project),
      solutionLiterals: await literalsIn(sources),
    },
  };
}
