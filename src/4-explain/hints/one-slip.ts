import type { Sample } from "../../3-observe/observation.js";
import { type Observation, unansweredOf } from "../../3-observe/observation.js";
import { numberInText } from "../../compare/numbers.js";
import { showAnswer } from "../../model/answers.js";
import type { CheckOutcome, Hint } from "../../model/evaluation.js";
import { oneSlip } from "../../model/general-findings.js";
import type { Repair } from "../../model/project.js";
import { repaired } from "../../model/project.js";
import type { Explainer } from "../explainer.js";
import { factsOf, Judgement } from "../judgement.js";
import { candidatesOf } from "./candidates.js";
import { findSlip, type Slip } from "./search.js";

const [maxErrors, maxPlaces, longestEdit] = [3, 3, 300];

/** By how much the numbers of some failed runs are out, where that is a whole number. A wrong constant often is too. */
function errorsIn(failures: Sample[]): number[] {
  const numbersIn = (text = ""): number[] => text.slice(0, 1000).match(numberInText)?.map(Number) ?? [];
  const errors = failures.flatMap(({ observation: { kase, answers }, look }) => {
    const [own, right] = [numbersIn(showAnswer(answers[look.answer])), numbersIn(kase.hidden ? "" : kase.expected)];
    return own.length === right.length ? own.map((number, at) => Math.abs(number - (right[at] ?? 0))) : [];
  });
  return [...new Set(errors.filter((error) => Number.isSafeInteger(error) && error > 1))].slice(0, maxErrors);
}

/** The lines that some changes touch, before and after. */
function editOf(text: string, changes: Repair[]): string {
  const start = text.lastIndexOf("\n", Math.min(...changes.map((change) => change.start)) - 1) + 1;
  const end = `${text}\n`.indexOf("\n", Math.max(...changes.map((change) => change.end)));
  const edited = repaired(text, changes);
  const oneLine = (lines: string): string =>
    lines
      .trim()
      .replace(/\s*\n\s*/g, " ⏎ ")
      .slice(0, longestEdit);
  return `${oneLine(text.slice(start, end))}  →  ${oneLine(edited.slice(start, end + edited.length - text.length))}`;
}

function hintsOf({ file: { source, text }, rule, changes, hidden }: Slip): Hint[] {
  const places = rule.isEverywhere ? changes.slice(0, maxPlaces).map((change) => [change]) : [changes];
  return places.map((own) => ({
    file: source.handedInAs,
    line: text.slice(0, own[0]?.start).split("\n").length,
    message: rule.advice,
    kind: "edit",
    edit: editOf(text, own),
    ...(hidden && { hidden }),
  }));
}

/** Points at the line on which one small edit mends all that has not been named. */
export const pointAtSlip: Explainer = async ({ evidence, oracle, project, bench }, soFar) => {
  const { hypothesis, sourceFaults, formFaults, checks, unanswered } = soFar;
  // No small edit supplies what is missing, and each run of a file with a hanging unit test would wait for that one.
  const isHopeless = ({ kase, transcript }: Observation): boolean =>
    transcript.notStarted === true || (kase.test !== undefined && transcript.ending === "timed-out");
  if (!project || !bench || unanswered !== undefined || evidence.all().some(isHopeless)) return {};
  const judgement = new Judgement(factsOf(evidence, oracle, sourceFaults), hypothesis, formFaults);
  const failures: Sample[] = [];
  for (const failure of await judgement.unnamedFailures())
    if (unansweredOf(failure.observation) === undefined && !(await formFaults?.excuses(failure.observation)))
      failures.push(failure);
  if (failures.length === 0) return {};
  const slip = await findSlip(
    { project, bench, judgement, failures, formFaults },
    await candidatesOf(project, errorsIn(failures)),
  );
  if (!slip) return {};

  const unnamed = new Set((await judgement.unnamedChecks()).map(({ id }) => id));
  const account = [oneSlip, ...soFar.findings.flatMap(({ id }) => (formFaults?.ids.includes(id) ? id : []))];
  const mended = checks
    .filter(({ id, verdict }) => unnamed.has(id) || (verdict === "skipped" && !sourceFaults.has(id)))
    .map((check): CheckOutcome => ({ ...check, accounts: [...(check.accounts ?? []), account] }));
  const examples = mended.flatMap(({ id, example }) =>
    example && failures.some(({ look }) => judgement.facts.checks.get(id)?.looks?.includes(look)) ? example : [],
  );
  const example = examples.find(({ hidden }) => !hidden) ?? examples[0];
  const message = "One small change to your source makes these tests pass.";
  const finding = { id: oneSlip, title: "One small slip", message, ...(example && { example }) };
  return { hints: hintsOf(slip), findings: [finding], checks: mended };
};
