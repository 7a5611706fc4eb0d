import { isNamedAsSolution } from "../assignment/answers.js";
import { type Assets, tidyPath } from "../assignment/assets.js";
import type { LoadedAssignment } from "../assignment/load.js";
import type { Settings } from "../assignment/settings-schema.js";
import { solutionTexts } from "../assignment/solution-texts.js";
import { listingFile, listingText, parseListing, suiteFingerprint } from "../assignment/suite-listing.js";
import { isInside } from "../files/paths.js";
import { textOfFile } from "../files/text.js";
import { isSource } from "../languages/index.js";
import { UsageError } from "../model/errors.js";

/** An assignment's suite and its list of tests, as the visible tests have them. */
export function publicSuite({ folder, settings, assets, fixedCases }: LoadedAssignment): {
  settings: Pick<Settings, "suite" | "suiteCommand">;
  assets: Assets;
} {
  const visible = fixedCases.filter(({ hidden, start }) => start?.suite && !hidden);
  const { suite, suiteCommand } = settings;
  const [files, stored] = [visible[0]?.start?.suite?.files, assets[listingFile]];
  if (!suite || !files || !stored) return { settings: {}, assets };
  const solution = solutionTexts(folder, settings).filter((text) => text.trim() !== "");
  const secret = files.find(
    ({ path, bytes }) => isSource(path) && (solution.includes(textOfFile(bytes)) || isNamedAsSolution(path)),
  );
  if (secret)
    throw new UsageError(
      `The visible tests have ${secret.path}, which may be a solution. Hide the tests that use it, or give it another name if students may read it.`,
    );
  const listing = parseListing(stored, listingFile);
  const ids = new Set(visible.map(({ id }) => id));
  const listed = listing.files
    .map((file) => ({ ...file, tests: file.tests.filter(({ id }) => ids.has(id)) }))
    .filter(({ tests }) => tests.length > 0);
  const text = listingText({ ...listing, files: listed, fingerprint: suiteFingerprint(files, suiteCommand) });
  return {
    settings: { suite, suiteCommand },
    assets: {
      ...Object.fromEntries(Object.entries(assets).filter(([path]) => !isInside(path, tidyPath(suite)))),
      ...Object.fromEntries(files.map(({ path, bytes }) => [`${tidyPath(suite)}/${path}`, bytes])),
      [listingFile]: Buffer.from(text),
    },
  };
}
