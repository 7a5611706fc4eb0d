import { withTree } from "../../languages/syntax.js";
import { type Project, repaired } from "../../model/project.js";
import { withText } from "../copy.js";
import type { Draft } from "./draft.js";

/** Multiples of a language's usual number of steps: for most programs, and for those that work hard. */
export const stepFactors = [1, 100] as const;

/** A copy that stops with an error where it would loop. A file that does not parse is left as it is. */
export async function withStepLimit({ project, lastFile: file }: Draft): Promise<Project> {
  if (!file) return project;
  const { grammar, trials } = file.language;
  const changes = await withTree(grammar, file.text, (root) =>
    root.hasError ? [] : trials.limitSteps(root, stepFactors[1] * trials.steps),
  );
  return withText(project, file, repaired(file.text, changes));
}
