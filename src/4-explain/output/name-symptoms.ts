import type { Node } from "web-tree-sitter";
import { mapTrees } from "../../2-parse/trees.js";
import { beforeDeadline } from "../../3-observe/deadline.js";
import type { Evidence } from "../../3-observe/evidence.js";
import { endedInError } from "../../3-observe/observation.js";
import { shipped } from "../../languages/index.js";
import { groupBy } from "../../model/group-by.js";
import type { Project } from "../../model/project.js";
import { branches, functions, loops } from "../nodes.js";
import { inTests, type Named } from "./outputs.js";
import { symptoms } from "./symptoms/index.js";
import type { Failure, Traits } from "./symptoms/symptom.js";

const startOf = ({ observation }: Failure): string | undefined => observation.kase.start?.id;

async function traitsOf(project?: Project): Promise<Traits> {
  const typesIn = (root: Node): string[] =>
    root.descendantsOfType([...loops, ...branches, ...functions]).map(({ type }) => type);
  const found = project ? (await mapTrees(project, typesIn)).flat() : [];
  const has = (types: string[]): boolean => types.some((type) => found.includes(type));
  return {
    hasLoop: has(loops),
    hasBranch: has(branches),
    hasFunction: has(functions),
    // The languages that need sanitizers are those in which a character is any byte.
    hasRawCharacters: Boolean(project && shipped(project.entry)?.trials.hasSanitizers),
  };
}

/** Gives each failed test the first symptom that it shows. */
export async function nameSymptoms(all: Failure[], evidence: Evidence, project?: Project): Promise<Named<Failure>[]> {
  const byStart = groupBy(all, startOf);
  const open = new Set(all.filter(({ fails, observation }) => fails && !endedInError(observation)));
  const named: Named<Failure>[] = [];
  for (const { id, title, message, advice, shows, isBorneOut } of symptoms) {
    const shownBy: Failure[] = [];
    for (const failure of open) {
      const verdict = shows(failure, byStart.get(startOf(failure)) ?? [], evidence);
      if (await beforeDeadline(Promise.resolve(verdict))) shownBy.push(failure);
    }
    if (shownBy.length === 0 || isBorneOut?.(shownBy, all) === false) continue;
    const sentences = [
      ...(shownBy.some(({ form }) => form?.rules.length) ? ["That is apart from its wording and layout."] : []),
      ...(advice?.(await traitsOf(project), shownBy) ?? []).flatMap(([applies, words]) => (applies ? words : [])),
    ];
    named.push({
      id,
      title,
      message: [message(inTests(shownBy.length, all.length), shownBy), ...sentences].join(" "),
      shownBy,
    });
    for (const failure of shownBy) open.delete(failure);
  }
  return named;
}
