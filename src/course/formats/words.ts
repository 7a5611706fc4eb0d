import { scaled } from "../../7-publish/formats/gradebook/fill.js";
import type { Score, TermStudent } from "../term.js";

/** To two decimals, and never rounded up to full marks. */
export const rounded = (percent: number | null): number | null => (percent === null ? null : scaled(percent, 100, 100));

export function scoreWords({ state, percent }: Score): string {
  return state === "scored" ? String(rounded(percent)) : state;
}

export function totalWords({ total, scores }: TermStudent): string {
  return String(total ?? (scores.some(({ state }) => state === "open") ? "open" : "excused"));
}

export const nameOf = ({ student }: TermStudent): string => student.name || student.id;
