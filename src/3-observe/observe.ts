import { inParallel } from "../model/in-parallel.js";
import { beforeDeadline } from "./deadline.js";
import { Evidence } from "./evidence.js";
import type { Observation } from "./observation.js";
import { Observer } from "./observer.js";
import type { Plan } from "./plan.js";
import type { RunLog } from "./run-log.js";

/** Puts a program through the plan. Unless it is `careful` it takes shortcuts, and its failures must be confirmed. */
export async function observe(plan: Plan, log: RunLog, { careful }: { careful: boolean }): Promise<Evidence> {
  const observer = await Observer.probe(plan, log, careful);
  const { lanes } = log.program;
  const evidence = new Evidence(observer);
  // The first case shows which way suits the program, so that the others are run ahead in that way.
  if (careful) await evidence.gather([...plan.classCases].slice(0, 1));

  const explore = (group: string) => async (): Promise<Observation[]> => {
    const seen: Observation[] = [];
    const collect = async (): Promise<void> => {
      for await (const observation of observer.explore(group)) seen.push(observation);
    };
    await beforeDeadline(collect());
    return seen;
  };
  // Spare lanes only run cases ahead. Their results are taken up in order below, so lanes change no verdict.
  let isSmooth = lanes > 1 && observer.patience.grants === "full";
  const ahead = [...plan.classCases].map((kase) => async (): Promise<Observation[]> => {
    if (isSmooth && !(await beforeDeadline(observer.runAhead(kase)))) isSmooth = false;
    return [];
  });
  // Exploring takes longest, so it starts first.
  const explored = await inParallel([...plan.exploredGroups.map(explore), ...ahead], lanes, (work) => work());

  await evidence.gather(plan.classCases);
  for (const observation of explored.flat()) evidence.add(observation);
  return evidence;
}
