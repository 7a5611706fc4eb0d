import { ownSources, type Project } from "../../model/project.js";
import type { Problem } from "../../model/transcript.js";

/** The first real import of a banned module or of anything inside it. */
export function findBannedImport(project: Project, banned: string[]): Problem | undefined {
  for (const { handedInAs, outline } of ownSources(project)) {
    for (const { name, members, line } of outline.imports.toSorted((a, b) => a.line - b.line)) {
      const modules = [name.replace(/^node:/, ""), ...members.map((member) => `${name}.${member}`)];
      const hit = banned.find((each) =>
        modules.some((module) => module === each || module.startsWith(`${each}.`) || module.startsWith(`${each}/`)),
      );
      if (hit) return { message: `It imports ${hit}.`, file: handedInAs, line };
    }
  }
  return undefined;
}
