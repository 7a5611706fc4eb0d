import { posix } from "node:path";
import { withoutTxt } from "../languages/index.js";
import { handedIn, type ProjectSource, repaired, type Source } from "../model/project.js";
import { type Expectations, plainName } from "./choose-entry.js";
import type { Reach } from "./reach.js";

/** The name that a source builds under. A download's suffix goes only where the bare name is one that is looked for. */
function fileNameOf(source: Source, { sources, uses }: Reach, expected: Expectations): string {
  const { name, ext } = posix.parse(withoutTxt(source.path));
  const lookedFor = [...uses.values()].flat().find((use) => use.source === source);
  const isHandoutName = source === sources[0] && plainName(source.stem) === plainName(expected.programName ?? "");
  // A file that is imported under its own name must keep it, even with its extension in capitals.
  if (!source.outline.fileName && lookedFor?.imported) return lookedFor.fileName ?? posix.basename(source.path);
  return source.outline.fileName ?? (isHandoutName ? source.stem : name) + ext.toLowerCase();
}

/** A source as it goes into the working copy. */
export interface PlacedSource {
  source: ProjectSource;
  bytes: Buffer;
  notes: string[];
}

export function placeSource(source: Source, reach: Reach, expected: Expectations): PlacedSource {
  const name = fileNameOf(source, reach, expected);
  const handedInAs = handedIn(source).path;
  const ownUses = reach.uses.get(source) ?? [];
  const pathRepairs = ownUses.flatMap(({ repair }) => repair ?? []);
  const repairs = [...pathRepairs, ...source.outline.repairs];
  return {
    source: {
      ...source,
      path: posix.join(posix.dirname(source.path), name),
      handedInAs,
      eager: reach.eager.has(source),
      imported: [...reach.uses.values()].flat().some((use) => use.source === source && use.imported),
    },
    bytes: Buffer.from(repaired(source.text, repairs)),
    notes: [
      ...(source.notes ?? []),
      ...(source.encoding ? [`${handedInAs} was saved as ${source.encoding}, and was converted to UTF-8.`] : []),
      ...(name !== posix.basename(source.path) ? [`${handedInAs} was graded under the name ${name}.`] : []),
      ...repairs.flatMap(({ note }) => note ?? []),
    ],
  };
}
