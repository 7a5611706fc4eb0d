import type { Node } from "web-tree-sitter";
import { allSources, hasTrait, mentions, type Repair, repaired } from "../../model/project.js";
import type { SourceFile } from "../../model/submission.js";
import type { BuildRequest } from "../language.js";
import { fieldText, withTree } from "../syntax.js";
import { insertion } from "../trials.js";

export function maySkipSleeps({ project, purpose }: BuildRequest): boolean {
  const hasOwn = allSources(project).some(({ outline }) =>
    outline.defines.some((type) => type === "Thread" || type === "TimeUnit"),
  );
  return (
    mentions(project, "sleep") &&
    !hasOwn &&
    !project.framework &&
    (purpose === "trial" || !hasTrait(project, "notices-time"))
  );
}

/** `Thread.sleep(5)` and `TimeUnit.SECONDS.sleep(5)` become calls of the launcher. Every line stays where it was. */
function redirections(root: Node): Repair[] {
  return root.descendantsOfType("method_invocation").flatMap((call) => {
    const owner = call.childForFieldName("object");
    if (!owner || fieldText(call, "name") !== "sleep") return [];
    if (owner.text === "Thread") return { start: owner.startIndex, end: owner.endIndex, text: "gridgrade.Launcher" };
    if (fieldText(owner, "object") !== "TimeUnit") return [];
    return [insertion(owner.startIndex, "gridgrade.Launcher.in("), insertion(owner.endIndex, ")")];
  });
}

export async function sleepingThroughLauncher({ path, text }: SourceFile): Promise<SourceFile> {
  return { path, text: repaired(text, await withTree("java", text, redirections)) };
}
