import { posix } from "node:path";
import { nearestTo } from "../files/paths.js";
import type { Import, Source } from "../model/project.js";
import type { Use } from "./language.js";

/** Its path without what a download, a file manager or Notepad added to its name. */
export function cleanPath({ path, stem }: Source): string {
  return posix.join(posix.dirname(path), stem + posix.extname(path.replace(/\.txt$/i, "")).toLowerCase());
}

/**
 * The file that one of some paths means. It is looked for beside the user, and then at the end of any path in the
 * folder, since a program can add any folder to its search path. A file under its own name goes before a renamed one.
 */
export function findSource(
  wanted: string[],
  user: Source,
  folder: Source[],
  fold: (path: string) => string = (path) => path,
): { source: Source; fileName?: string } | undefined {
  const beside = wanted.map((path) => fold(posix.join(posix.dirname(user.path), path)));
  const endings = wanted.map((path) => fold(`/${posix.normalize(path)}`));
  const tests = [
    (path: string): boolean => beside.includes(fold(path)),
    (path: string): boolean => endings.some((ending) => fold(`/${path}`).endsWith(ending)),
  ];
  const others = folder.filter((source) => source !== user);
  for (const fits of tests) {
    const asNamed = others.filter(({ path }) => fits(path));
    const [source] = nearestTo(
      user.path,
      asNamed.length > 0 ? asNamed : others.filter((each) => fits(cleanPath(each))),
    );
    if (source) return { source, ...(asNamed.length === 0 && { fileName: posix.basename(cleanPath(source)) }) };
  }
  return undefined;
}

/**
 * The file that an import gives the path of. Windows and macOS ignore letter case, and Windows takes backslashes, so
 * an import that works only there is pointed at the file.
 */
export function useByPath(imported: Import, suffixes: string[], user: Source, folder: Source[]): Use[] {
  const { name, start, end, eager } = imported;
  const pathsOf = (base: string): string[] => suffixes.map((suffix) => base + suffix);
  const exact = findSource(pathsOf(name), user, folder);
  if (exact) return [{ ...exact, imported: true, eager }];

  const loose = findSource(pathsOf(name.replaceAll("\\", "/")), user, folder, (path) => path.toLowerCase());
  if (!loose) return [];
  const target = posix.join(posix.dirname(loose.source.path), loose.fileName ?? posix.basename(loose.source.path));
  const text = `./${posix.relative(posix.dirname(user.path), target)}`;
  const note = `${user.path} asks for ${name}, and was given ${loose.source.path}.`;
  return [{ ...loose, imported: true, eager, repair: { start, end, text, note } }];
}
