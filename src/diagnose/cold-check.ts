import { showAnswer } from "../model/answers.js";
import { looksOf, takesIn } from "../model/checks.js";
import type { Program } from "../model/transcript.js";
import type { Judgement, Sight } from "./judgement.js";
import type { Observation, Subject } from "./subject.js";

async function answersAlike(subject: Subject, warm: Observation, keys: string[]): Promise<boolean> {
  if (!warm.transcript.warm) return true;
  const { answers } = await subject.observe(warm.kase);
  return ["ending", ...keys].every((key) => showAnswer(answers[key]) === showAnswer(warm.answers[key]));
}

/** An explored case never comes up twice, so the program is steered again until it fails in the same way. */
async function failsAlike(
  subject: Subject,
  { observation, look }: Sight,
  { trial, hypothesis }: Judgement,
): Promise<boolean> {
  const isExplained = await trial.oracle.fits(hypothesis, observation, look);
  for await (const seen of subject.explore(look.group)) {
    if (!takesIn(look, seen.kase) || (await trial.oracle.fits([], seen, look))) continue;
    return (await trial.oracle.fits(hypothesis, seen, look)) === isExplained;
  }
  return false;
}

/** No point is taken on warm runs alone: the decisive ones are repeated cold, and one that passed. */
export async function holdsCold(judgement: Judgement, decisive: Sight[], cold: Program): Promise<boolean> {
  const { evidence, classCases, checks } = judgement.trial;
  const subject = evidence.subject.runningAs(cold);
  for (const sight of decisive) {
    const { observation, look } = sight;
    const isExplored = observation.kase.id === look.group && !classCases.has(observation.kase);
    const holds = isExplored
      ? failsAlike(subject, sight, judgement)
      : answersAlike(subject, observation, [look.answer]);
    if (!(await holds)) return false;
  }
  const failing = new Set(decisive.map(({ observation }) => observation));
  const spotCheck = [...classCases]
    .flatMap((kase) => evidence.about(kase) ?? [])
    .findLast((seen) => !failing.has(seen));
  const looks = looksOf([...checks.values()]).filter(({ group }) => group === spotCheck?.kase.group);
  return (
    !spotCheck ||
    answersAlike(
      subject,
      spotCheck,
      looks.map(({ answer }) => answer),
    )
  );
}
