// What assignment.yaml says of one case.
import type { Comparison } from "../model/case.js";
import { isHiddenName } from "../model/case.js";
import { asPattern } from "./answers.js";
import type { CaseSettings, ItemSettings, Settings } from "./settings-schema.js";

export function matchesPattern(name: string, pattern: string): boolean {
  if (!pattern.includes("*")) return name === pattern;
  const parts = pattern.split("*").map(asPattern);
  return new RegExp(`^${parts.join(".*")}$`).test(name);
}

/** A case belongs to the first item that names it, so a last item can take the rest with "*". */
export function itemOfCase({ rubric }: Settings, id: string): ItemSettings | undefined {
  return rubric?.find(({ cases }) => cases?.some((pattern) => matchesPattern(id, pattern)));
}

/** The keys under `cases` that bear on a case. A later one wins, and the case's own name comes last. */
export function keysOfCase({ cases = {} }: Settings, id: string): string[] {
  const patterns = Object.keys(cases).filter((key) => key.includes("*") && matchesPattern(id, key));
  return Object.hasOwn(cases, id) ? [...patterns, id] : patterns;
}

export function settingsOfCase(settings: Settings, id: string): CaseSettings {
  return Object.assign({}, ...keysOfCase(settings, id).map((key) => settings.cases?.[key]));
}

export function comparisonOf(settings: Settings, id: string): Comparison {
  const setting = settingsOfCase(settings, id).compare ?? itemOfCase(settings, id)?.compare ?? settings.compare;
  return typeof setting === "object" ? setting : { mode: setting ?? "default" };
}

/** `subject` is a part of the name that says nothing about hiding. */
export function isHidden(settings: Settings, id: string, subject = ""): boolean {
  const isListed = settings.hidden?.some((pattern) => matchesPattern(id, pattern));
  return isHiddenName(id.replace(subject, "")) || isListed === true || itemOfCase(settings, id)?.hidden === true;
}
