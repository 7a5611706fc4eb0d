import { posix } from "node:path";
import stripJsonComments from "strip-json-comments";
import * as z from "zod";
import { foldersAbove } from "../../files/paths.js";
import { textOfFile } from "../../files/text.js";
import type { Project } from "../../model/project.js";

const tsconfig = z.object({
  compilerOptions: z.object({
    baseUrl: z.string().optional(),
    paths: z.record(z.string(), z.array(z.string())).default({}),
  }),
});

/** The import patterns of the nearest tsconfig.json, each with the places that it stands for, from the entry's folder. */
export function aliasesOf({ entry, files }: Project): [pattern: string, places: string[]][] {
  // The nearest one may be a copy, made for the working directory, so the outermost with that content is the real one.
  const folders = foldersAbove(entry.path);
  const contentIn = (folder: string): Buffer | undefined => files.get(posix.join(folder, "tsconfig.json"));
  const bytes = folders.map(contentIn).find(Boolean);
  const folder = folders.findLast((each) => contentIn(each) === bytes);
  if (!bytes || !folder) return [];
  try {
    const json: unknown = JSON.parse(stripJsonComments(textOfFile(bytes), { trailingCommas: true }));
    const { baseUrl, paths } = tsconfig.parse(json).compilerOptions;
    const fromEntry = (place: string): string =>
      posix.relative(posix.dirname(entry.path), posix.join(folder, baseUrl ?? "", place));
    const patterns = Object.entries({ ...paths, ...(baseUrl !== undefined && !paths["*"] && { "*": ["*"] }) });
    return patterns.map(([pattern, places]) => [pattern, places.map(fromEntry)]);
  } catch {
    // Most programs need nothing from it, so a broken one is not held against them.
    return [];
  }
}
