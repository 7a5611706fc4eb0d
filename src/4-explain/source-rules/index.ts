import { setImmediate } from "node:timers/promises";
import type { SourceRule, Specification } from "../../model/assignment.js";
import { checksOf } from "../../model/checks.js";
import { type Project, programsOf } from "../../model/project.js";
import type { Problem } from "../../model/transcript.js";
import type { Explainer } from "../explainer.js";
import { findNoComments } from "./comments.js";
import { findConstructFault } from "./constructs.js";
import { findBannedImport } from "./imports.js";
import { findBadIndentation } from "./indentation.js";
import { findBadName, findMissingFunction } from "./names.js";

/** `required` are the names that the handout dictates. */
async function faultUnder(rule: SourceRule, project: Project, required: string[]): Promise<Problem | undefined> {
  if ("bannedImports" in rule) return findBannedImport(project, rule.bannedImports);
  if ("defines" in rule) return findMissingFunction(project, rule.defines);
  if ("requires" in rule) return findConstructFault(project, rule.requires, true);
  if ("forbids" in rule) return findConstructFault(project, rule.forbids, false);
  if (rule.style === "naming") return findBadName(project, required);
  return rule.style === "comments" ? findNoComments(project) : findBadIndentation(project);
}

function namesIn(rule: SourceRule): string[] {
  if ("defines" in rule) return rule.defines;
  return "requires" in rule && "function" in rule.requires ? [rule.requires.function] : [];
}

/** A name that a driver or the provided code uses was not the student's to choose. */
function namesInGivenCode(project: Project): string[] {
  const sources = programsOf(project).flatMap((program) => program.sources);
  return sources.flatMap(({ isGiven, outline }) => (isGiven ? [...outline.names] : []));
}

/** What is wrong in the source, by the id of the check that forbids it. */
export async function sourceFaultsOf(
  assignment: Pick<Specification, "rubric">,
  project: Project,
): Promise<Map<string, Problem>> {
  const rules = checksOf(assignment).flatMap(({ id, source }) => (source ? { id, source } : []));
  const required = [...rules.flatMap(({ source }) => namesIn(source)), ...namesInGivenCode(project)];
  const faults = new Map<string, Problem>();
  for (const { id, source } of rules) {
    // No rule waits for anything, so this is where Ctrl-C is heard and the output folder's lock is renewed.
    await setImmediate();
    const fault = await faultUnder(source, project, required);
    if (fault) faults.set(id, fault);
  }
  return faults;
}

/** Judges the checks that look at the source and not at a run. Without a syntax tree, that is left to a person. */
export const applySourceRules: Explainer = async ({ evidence, project }) => {
  const { assignment } = evidence.observer.plan;
  if (!project || !checksOf(assignment).some(({ source }) => source)) return {};
  const { commands } = project.sources.find((source) => source.commands) ?? {};
  if (!commands) return { sourceFaults: await sourceFaultsOf(assignment, project) };
  const why = `rules about the source cannot be checked in ${commands.name}`;
  return { held: `the ${why}`, notes: [`The ${why}. They count as met until a person has read it.`] };
};
