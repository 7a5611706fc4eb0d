import { showAnswer } from "../model/answers.js";
import type { Look } from "../model/assignment.js";
import { takesIn } from "../model/checks.js";
import { inParallel } from "../model/in-parallel.js";
import type { Evidence } from "./evidence.js";
import type { Observation } from "./observation.js";
import type { Observer } from "./observer.js";

/** An observation that shows something, seen through one look. */
export interface Witness {
  observation: Observation;
  look: Look;
}

/** Whether the mistakes that were named account for what a witness shows. */
export type Accounts = (witness: Witness) => Promise<boolean>;

async function answersAlike(observer: Observer, quick: Observation): Promise<boolean> {
  const plain = await observer.observe(quick.kase, quick.transcript);
  if (!plain || plain.unfinished) return true;
  const keys = ["ending", ...observer.plan.looksAt(quick.kase).map(({ answer }) => answer)];
  const isAlike = (key: string): boolean => showAnswer(plain.answers[key]) === showAnswer(quick.answers[key]);
  return keys.every(isAlike);
}

/** An explored case never comes up twice, so the program is steered again until it fails in the same way. */
async function failsAlike(observer: Observer, witness: Witness, accounts: Accounts): Promise<boolean> {
  const { look } = witness;
  for await (const observation of observer.explore(look.group)) {
    if (!takesIn(look, observation.kase) || (await observer.plan.key.accepts(observation, look))) continue;
    return (await accounts({ observation, look })) === (await accounts(witness));
  }
  return false;
}

/**
 * No point is lost to a shortcut. Each run that a loss rests on is repeated the plain way, and so is one that passed
 * in a warm runner. Returns whether they all show the same again.
 */
export async function holdsPlainly(evidence: Evidence, witnesses: Witness[], accounts: Accounts): Promise<boolean> {
  const observer = evidence.observer.carefulCopy();
  const { plan, log } = observer;
  const isExplored = ({ observation: { kase } }: Witness): boolean =>
    kase.id === kase.group && !plan.classCases.has(kase);
  const open = witnesses.filter(({ observation }) => !observation.confirmed);
  const failing = new Set(open.filter((witness) => !isExplored(witness)).map(({ observation }) => observation));

  let isSmooth = log.program.lanes > 1 && !plan.assignment.play;
  await inParallel(failing, log.program.lanes, async ({ kase }) => {
    if (isSmooth && !(await observer.runAhead(kase, "piped"))) isSmooth = false;
  });
  for (const observation of failing) if (!(await answersAlike(observer, observation))) return false;
  for (const witness of open.filter(isExplored)) if (!(await failsAlike(observer, witness, accounts))) return false;
  const spotCheck = [...plan.classCases]
    .flatMap((kase) => evidence.about(kase) ?? [])
    .findLast((seen) => seen.transcript.warm && !seen.confirmed && !failing.has(seen));
  return !spotCheck || answersAlike(observer, spotCheck);
}
