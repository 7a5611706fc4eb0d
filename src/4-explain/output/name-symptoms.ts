import { beforeDeadline } from "../../3-observe/deadline.js";
import type { Evidence } from "../../3-observe/evidence.js";
import { endedInError } from "../../3-observe/observation.js";
import { groupBy } from "../../model/group-by.js";
import { inTests, type Named } from "./outputs.js";
import { symptoms } from "./symptoms/index.js";
import type { Failure } from "./symptoms/symptom.js";

const startOf = ({ observation }: Failure): string | undefined => observation.kase.start?.id;

/** Gives each failed test the first symptom that it shows. */
export async function nameSymptoms(all: Failure[], evidence: Evidence): Promise<Named<Failure>[]> {
  const byStart = groupBy(all, startOf);
  const open = new Set(all.filter(({ fails, observation }) => fails && !endedInError(observation)));
  const named: Named<Failure>[] = [];
  for (const { id, title, message, shows, isBorneOut } of symptoms) {
    const shownBy: Failure[] = [];
    for (const failure of open) {
      const verdict = shows(failure, byStart.get(startOf(failure)) ?? [], evidence);
      if (await beforeDeadline(Promise.resolve(verdict))) shownBy.push(failure);
    }
    if (shownBy.length === 0 || isBorneOut?.(shownBy, all) === false) continue;
    named.push({ id, title, message: message(inTests(shownBy.length, all.length)), shownBy });
    for (const failure of shownBy) open.delete(failure);
  }
  return named;
}
