import type { Case } from "gridgrade";
import { actionsOf, layoutOf } from "./actions.js";

/** A fixed case joins the group for what is unusual about it, or else the whole dialogs. */
export function groupOf(kase: Case): string {
  const { width, height, values } = layoutOf(kase);
  const actions = actionsOf(kase);
  if (actions.some((action) => action.kind === "add" && action.tooLong)) {
    throw new Error("programs may treat a long value in several ways, so a fixed case cannot hold one");
  }
  if (actions.length === 1 && actions[0]?.kind === "quit") return "quit";
  if (values.length === 0) return "no-values";
  if (width === 1 || height === 1) return "thin";
  if (!kase.files["test.txt"]?.endsWith("\n")) return "no-final-newline";
  if (values.some(({ value }) => !/[A-Z]/.test(value))) return "symbols";
  if (Math.max(width, height) > 10) return "large";
  if (new Set(values.map(({ x, y }) => `${x} ${y}`)).size < values.length) return "overwrite";
  return "dialog";
}
