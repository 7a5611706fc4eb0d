import type { AnyAssignment, SourceRule } from "../model/assignment.js";
import { checksOf } from "../model/checks.js";
import type { Project } from "../model/submission.js";
import type { Problem } from "../model/transcript.js";
import { findNoComments } from "./comments.js";
import { findBannedImport } from "./imports.js";
import { findBadIndentation } from "./indentation.js";
import { findBadName, findMissingFunction } from "./names.js";
import type { ParsedFile } from "./syntax.js";

/** Judges the checks that look at the source, and returns what is wrong by check id. */
export async function inspectSource(assignment: AnyAssignment, project: Project): Promise<Map<string, Problem>> {
  const all = checksOf(assignment).flatMap(({ id, source }) => (source ? { id, source } : []));
  // Loading a parser is slow, and a word that is nowhere in the text cannot be imported.
  const appears = (module: string): boolean =>
    project.sources.some(({ text }) => text.includes(module.split(".").at(-1) ?? ""));
  const rules = all.filter(({ source }) => !("bannedImports" in source) || source.bannedImports.some(appears));
  if (rules.length === 0) return new Map();

  const required = all.flatMap(({ source }) => ("defines" in source ? source.defines : []));
  const judge = (rule: SourceRule, files: ParsedFile[]): Problem | undefined => {
    if ("bannedImports" in rule) return findBannedImport(files, rule.bannedImports);
    if ("defines" in rule) return findMissingFunction(files, rule.defines);
    if (rule.style === "naming") return findBadName(files, project.language, required);
    return rule.style === "comments" ? findNoComments(files) : findBadIndentation(files);
  };
  const { withSyntax } = await import("./syntax.js");
  return withSyntax(project.language, project.sources, (files) => {
    const faults = new Map<string, Problem>();
    for (const { id, source } of rules) {
      const fault = judge(source, files);
      if (fault) faults.set(id, { ...fault, ...(fault.file && { file: project.originalPaths[fault.file] }) });
    }
    return faults;
  });
}
