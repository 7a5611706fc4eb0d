export interface RubricLine {
  title: string;
  points: string;
  mark: "full" | "short" | "open";
  /** What the instructor changed or said. */
  notes: string[];
}

export const markSigns: Record<RubricLine["mark"], string> = { full: "✓", short: "✗", open: "…" };
