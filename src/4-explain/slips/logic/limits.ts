// Which edits could earn credit without the student having done the task.
import { maxSlips } from "../../../model/mend.js";
import type { Starter } from "../../../model/proof.js";
import { type EditedFile, lineAt, ownFilesOf } from "../../copy.js";
import { inheritedLines, rewordedLines } from "../starter.js";
import { tokensIn } from "../tokens.js";
import type { Trial } from "../trial.js";
import type { Candidate } from "./candidates.js";

/** Two edits are a large part of a very short program. */
const tokensPerSlip = 20;
/** With no further input to try, an edit is believed only on so many tests. */
const testsPerSlip = 4;
/** A program with one of these may have done nothing, and an edit that adds code would then do the task for it. */
const idleSymptoms = ["echoes-input", "constant-output"];

/** `hasFurtherCases` says whether an edit can be tried on more than the tests. */
export function allowedIn(
  { draft, judgement, explanation, isRight }: Trial,
  hasFurtherCases: boolean,
  starter?: Starter,
): (candidate: Candidate) => boolean {
  const files = ownFilesOf(draft.project);
  const size = files.reduce((sum, { text, language }) => sum + tokensIn(text, language.typos).length, 0);
  const tests = [...judgement.facts.plan.classCases];
  const answers = new Set(tests.map(({ id, expected, test }) => (test ? id : expected)));
  const believed = hasFurtherCases ? maxSlips : answers.size > 1 ? Math.floor(tests.length / testsPerSlip) : 0;
  const most = Math.min(believed, Math.ceil(size / tokensPerSlip));
  const mayBeIdle = explanation.findings.some(({ id }) => idleSymptoms.includes(id));
  const inherited = new Map(
    files.map((file) => [
      file.source.handedInAs,
      new Set([...inheritedLines(file, starter), ...rewordedLines(file, starter)]),
    ]),
  );
  const isInherited = ({ source, text }: EditedFile, offset: number): boolean =>
    inherited.get(source.handedInAs)?.has(lineAt(text, offset)) ?? false;
  return (candidate) => {
    const { kind, file, edits } = candidate;
    if ((kind.guessesValue && !hasFurtherCases) || (kind.addsCode && mayBeIdle)) return false;
    // Any other edit for a derived input alone is more likely to make up for the edit before it.
    if (isRight && !kind.isTelling && !kind.isOftenUntested) return false;
    if (starter && edits.some(([first]) => first && isInherited(file, first.start))) return false;
    if (draft.steps.length === 0) return most > 0;
    return (
      draft.count("one-slip", candidate) <= most &&
      draft.count(undefined, candidate) <= maxSlips &&
      !draft.isRewrittenBy(candidate)
    );
  };
}
