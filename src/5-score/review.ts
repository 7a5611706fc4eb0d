// Why a person should look at a result. Decisions settle these reasons one by one, so each has one wording.
import { otherLanguage } from "../4-explain/other-language.js";
import { readsNothing } from "../4-explain/output/symptoms/reads-nothing.js";
import type { ItemResult, MendResult, Scoring } from "../model/results.js";
import { emptyFile } from "./empty-file.js";
import { isMended } from "./mend.js";
import type { Scored } from "./rubric.js";

const unexplainedWords = "no finding explains the points lost in ";

export function unexplainedIn(items: string[]): string[] {
  return items.length > 0 ? [unexplainedWords + items.join(", ")] : [];
}

/** The items that a reason names, if it is about points that nothing explains. */
export function unexplainedItemsOf(reason: string): string[] | undefined {
  return reason.startsWith(unexplainedWords) ? reason.slice(unexplainedWords.length).split(", ") : undefined;
}

export function lostItsWay(prompt: string | undefined): string[] {
  if (prompt === undefined) return [];
  return [`we did not know what to type ${prompt ? `at "${prompt}"` : "where it waits with no prompt"}`];
}

export const doesNotBuild = "it does not build";
export const provedOnTestsAlone = "its mend passes the tests, but no further input could be derived to try it on";

export function toMark({ title }: Pick<ItemResult, "title">): string {
  return `${title} is not marked yet`;
}

export function reviewOf(
  { checks, findings, mend }: Pick<Scored, "checks" | "findings"> & { mend?: MendResult },
  { rubric }: Scoring,
): string[] {
  const rules = new Set(rubric.flatMap((item) => item.checks).flatMap(({ id, isRule }) => (isRule ? id : [])));
  // A style fault says what it is and where, which leaves a person nothing to find out.
  const unexplained = checks.filter(
    ({ id, cost, explainedBy, verdict }) => cost > 0 && !explainedBy && (verdict === "skipped" || !rules.has(id)),
  );
  return [
    ...unexplainedIn([...new Set(unexplained.map(({ item }) => item))]),
    ...(findings.some(({ id }) => id === readsNothing.id)
      ? ["it read no input, so check that the right file was started"]
      : []),
    ...(findings.some(({ id }) => id === emptyFile) ? ["the file is empty, so its upload may have failed"] : []),
    ...(isMended({ mend }) && mend?.slips.some(({ onTestsAlone }) => onTestsAlone) ? [provedOnTestsAlone] : []),
    ...(findings.some(({ id }) => id === otherLanguage) ? ["it is not in the handout's language"] : []),
  ];
}
