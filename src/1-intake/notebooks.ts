import { isInPackage, isSource, languages } from "../languages/index.js";

export function isNotebook(path: string): boolean {
  return !isInPackage(path) && Object.values(languages).some(({ notebooks }) => notebooks?.hasName(path));
}

/** A notebook is held to the limits for data and not to those for source, since most of it is stored output. */
export function holdsCode(path: string): boolean {
  return isSource(path) || isNotebook(path);
}
