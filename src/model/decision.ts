/** The item that stands for the whole score. */
export const totalItem = "total";

/** The total may pass its maximum as extra credit. Past half as much again, it is more likely a typing mistake. */
export function mostPointsFor({ id, maxScore }: { id: string; maxScore: number }): number {
  return id === totalItem ? 1.5 * maxScore : maxScore;
}

/** Whom a decision was made for, the narrowest first. */
export const scopes = ["student", "group", "finding", "class"] as const;
export type Scope = (typeof scopes)[number];

/** What a person decided about one item. With neither `points` nor `adjust`, it changes no score. */
export interface Decision {
  /** An item's id, or `total`. */
  item: string;
  points?: number;
  /** Points added or taken. */
  adjust?: number;
  /** A person has looked, and accepts the automatic score. */
  stands?: boolean;
  /** Whether the student's mend counts, whatever the assignment says. */
  mend?: "accept" | "refuse";
  /** The number of the attempt that counts, whatever the assignment says. */
  attempt?: number;
  /** A total that is set already allows for lateness, so no penalty is taken from it. */
  afterLateness?: boolean;
  /** A total that is set leaves out these items, whose marks come on top of it. */
  excludes?: string[];
  comment: string;
  /** Who decided, if they gave a name. */
  marker?: string;
  /** It is a comment on the code. Its `adjust` counts on top of every other decision. */
  onCode?: { file?: string; line?: number };
  scope: Scope;
  /** The entry of decisions.jsonl that it comes from. Absent for a row of overrides.csv. */
  entry?: string;
  /** The entry that first wrote a comment which is being reused. */
  reuses?: string;
}

/** What becomes of a bad test, for the whole class. */
export interface Ruling {
  check: string;
  /** `drop` shares its points among the item's other tests, and `credit` gives them to everyone. */
  action: "drop" | "credit";
  comment: string;
}

/** A test may also be kept, which answers the class's question about it and changes no score. */
export type TestDecision = Omit<Ruling, "action"> & { action: Ruling["action"] | "keep" };

export function changesScores(decision: TestDecision): decision is Ruling {
  return decision.action !== "keep";
}
