import type { Evidence } from "../../3-observe/evidence.js";
import type { Observation } from "../../3-observe/observation.js";
import { sameText } from "../../compare/text.js";
import type { Look } from "../../model/assignment.js";
import { sizeOf } from "../../model/case.js";
import { ownFindingIds } from "../../model/checks.js";
import type { Finding } from "../../model/evaluation.js";
import { isForm } from "../../model/general-findings.js";
import { exampleOf } from "../example.js";
import type { Explainer } from "../explainer.js";
import { factsOf, Judgement } from "../judgement.js";
import { Authors } from "./authors.js";
import { FormFaults } from "./form-faults.js";
import type { Mended } from "./mending.js";
import { doubtfulRules, formsIn, nameForms, rewordingDoubt } from "./name-forms.js";
import { nameSymptoms } from "./name-symptoms.js";
import { hasOneRightText, isReadable, type Output, textsOf } from "./outputs.js";
import type { Failure } from "./symptoms/symptom.js";

async function outputsIn(evidence: Evidence, fails: (observation: Observation) => boolean): Promise<Output[]> {
  const { key } = evidence.observer.plan;
  const outputs: Output[] = [];
  // Findings show their first test, so the visible and the small go first.
  const observations = evidence
    .all()
    .filter(({ kase, unfinished, transcript }) => !kase.steps && !unfinished && !transcript.notStarted)
    .sort((a, b) => Number(a.kase.hidden) - Number(b.kase.hidden) || sizeOf(a.kase) - sizeOf(b.kase));
  for (const observation of observations)
    outputs.push({ observation, fails: fails(observation), ...(await textsOf(observation, key)) });
  return outputs.filter(isReadable);
}

/** The runs whose failure has no name yet, each with the first look by which it fails. */
async function failedLooks(judgement: Judgement): Promise<Map<Observation, Look>> {
  return new Map((await judgement.unnamedFailures()).toReversed().map(({ observation, look }) => [observation, look]));
}

/** Says what is wrong with the output of the tests that no mistake of the assignment's own accounts for. */
export const nameOutputFaults: Explainer = async ({ evidence, oracle, project }, { hypothesis, sourceFaults }) => {
  const { observer } = evidence;
  const { assignment, key } = observer.plan;
  // A dialog is in the student's own words, so it has no right text.
  if (assignment.play) return {};
  const facts = factsOf(evidence, oracle, sourceFaults);
  const plainly = await failedLooks(new Judgement(facts, hypothesis));
  if ([...plainly.keys()].every(({ kase }) => kase.steps)) return {};
  const seen = await outputsIn(evidence, (observation) => plainly.has(observation));
  const taken = key.suite.reference ? ownFindingIds(assignment) : [];
  const formFaults = FormFaults.learn(
    hypothesis.length === 0 ? seen : [],
    observer,
    await Authors.of(key.suite, project),
    taken,
  );
  // The checks that only waited for the form to be right can now be tried, and may fail too.
  const looks = await failedLooks(new Judgement(facts, hypothesis, formFaults));
  const outputs = seen.map((output) => ({ ...output, fails: looks.has(output.observation) }));

  const mended = new Map<Output, Mended>();
  const causes = new Map<string, string[]>();
  const all: Failure[] = [];
  for (const output of outputs) {
    const { observation, actual, expected, comparison } = output;
    const { kase, transcript } = observation;
    const form = output.fails && !sameText(actual, expected, comparison) ? formFaults.mend(output) : undefined;
    if (form) mended.set(output, form);
    const isExcused = form?.isRight === true && (await formFaults.excuses(observation));
    if (isExcused) causes.set(kase.id, formsIn(form));
    // Under a named mistake, the expected text is no longer what the output should be held against.
    const isComparable = transcript.ending === "exited" && hasOneRightText(kase) && hypothesis.length === 0;
    all.push({ ...output, fails: output.fails && !isExcused, actual: form?.text ?? actual, form, isComparable });
  }
  const symptoms = await nameSymptoms(all, evidence, project);
  for (const { id, shownBy } of symptoms)
    for (const { observation, form } of shownBy) causes.set(observation.kase.id, [id, ...(form ? formsIn(form) : [])]);

  const findings: Finding[] = [];
  const doubtful = doubtfulRules(mended);
  for (const { shownBy, id, title, message } of [
    ...nameForms(mended, outputs.length, doubtful, looks.size),
    ...symptoms,
  ]) {
    const observations = shownBy.map(({ observation }) => observation);
    const observation = observations.find(({ kase }) => !kase.hidden) ?? observations[0];
    const look = observation && looks.get(observation);
    if (look)
      findings.push({
        id,
        title,
        message,
        example: await exampleOf({ observation, look }, oracle, [], isForm(id) ? undefined : formFaults),
      });
  }
  const answers = new Map(all.map(({ observation, actual }) => [observation.kase.id, actual]));
  const plainOutputs = key.suite.reference ? undefined : answers;
  return { findings, causes, formFaults, plainOutputs, rewording: rewordingDoubt(doubtful) };
};
