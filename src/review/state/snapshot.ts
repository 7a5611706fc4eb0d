import { randomUUID } from "node:crypto";
import { type Decided, decide } from "../../6-class/decide.js";
import { type Standing, standingOf } from "../../6-class/journal.js";
import type { Entry } from "../../6-class/journal-format.js";
import type { Share } from "../../6-class/shares.js";
import { totalItem } from "../../model/decision.js";
import type { Results, SubmissionResult } from "../../model/results.js";
import type { Overview } from "../api.js";

/** Who is marking, and how the class is dealt out. */
export interface Viewer {
  marker?: string;
  shares: Share[];
}

/** The class at one moment. */
export interface Snapshot {
  version: string;
  /** As results.json has them, which may be some decisions behind. */
  stored: Results;
  decided: Decided;
  standing: Standing;
  /** With every decision. */
  results: Results;
  students: Map<string, SubmissionResult>;
  items: Overview["items"];
  warnings: string[];
  viewer: Viewer;
  /** Why the folder cannot be read at present. */
  problem?: string;
}

function itemsOf({ submissions }: Results): Overview["items"] {
  const parts = submissions.find(({ items }) => items.some(({ id }) => id !== totalItem))?.items ?? [];
  return [
    ...parts.flatMap(({ id, title, maxScore, manual }) => (id === totalItem ? [] : { id, title, maxScore, manual })),
    { id: totalItem, title: "Total", maxScore: submissions[0]?.maxScore ?? 0 },
  ];
}

export function snapshotOf(stored: Results, decided: Decided, viewer: Viewer): Snapshot {
  const { results, warnings } = decide(stored, decided, stored);
  return {
    version: randomUUID(),
    stored,
    decided,
    standing: standingOf(decided.journal.entries),
    results,
    students: new Map(results.submissions.map((result) => [result.id, result])),
    items: itemsOf(results),
    warnings,
    viewer,
  };
}

export function withEntry({ stored, decided: { rows, journal }, viewer }: Snapshot, entry: Entry): Snapshot {
  return snapshotOf(stored, { rows, journal: { ...journal, entries: [...journal.entries, entry] } }, viewer);
}
