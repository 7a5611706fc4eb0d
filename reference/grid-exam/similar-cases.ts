import { type Case, fc } from "gridgrade";
import { type Action, actionsOf, caseOf, layoutOf } from "./actions.js";
import { letters } from "./drafts.js";
import type { Layout, Spot } from "./solution.js";

function like(kase: Case, layout: Layout, actions: Action[]): Case {
  return caseOf(layout, actions, kase.files["test.txt"]?.endsWith("\n") ? "\n" : "");
}

/** The same case with other letters. */
export function vary(kase: Case): fc.Arbitrary<Case> {
  return fc.shuffledSubarray(letters, { minLength: letters.length }).map((order) => {
    const renamed = (text: string): string =>
      text.replace(/[a-z]/gi, (letter) => {
        const other = order[letters.indexOf(letter.toUpperCase())] ?? letter;
        return letter === letter.toUpperCase() ? other : other.toLowerCase();
      });
    const layout = layoutOf(kase);
    const values = layout.values.map((placed) => ({ ...placed, value: renamed(placed.value) }));
    const actions = actionsOf(kase).map((action) => ({
      ...action,
      ...("value" in action && { value: renamed(action.value) }),
      ...(action.kind === "add" && action.tooLong && { tooLong: renamed(action.tooLong) }),
    }));
    return like(kase, { ...layout, values }, actions);
  });
}

/** A list without one of its halves, and then without one of its sixths. */
function shorter<T>(items: T[]): T[][] {
  const lengths = new Set([2, 6].map((parts) => Math.ceil(items.length / parts)));
  return [...lengths]
    .flatMap((length) => items.flatMap((_, at) => (at % length === 0 ? [items.toSpliced(at, length)] : [])))
    .filter((rest) => rest.length > 0);
}

export function shrink(kase: Case): Case[] {
  const [layout, actions] = [layoutOf(kase), actionsOf(kase)];
  // What became of a long value is read from the actions that follow it.
  const fewerActions = actions.some((action) => action.kind === "add" && action.tooLong) ? [] : shorter(actions);
  const typed = actions.flatMap((action): Spot[] => ("x" in action ? [action] : []));
  const cuts = [
    [4, 4],
    [1, 1],
    ...(layout.width === layout.height
      ? []
      : [
          [1, 0],
          [0, 1],
        ]),
  ];
  const cropped = cuts.flatMap(([across = 0, down = 0]) => {
    const [width, height] = [layout.width - across, layout.height - down];
    const isInside = ({ x, y }: Spot): boolean => x < width && y < height;
    const values = layout.values.filter(isInside);
    return Math.min(width, height) > 1 && values.length > 0 && typed.every(isInside) ? { width, height, values } : [];
  });
  return [
    ...fewerActions.map((fewer) => like(kase, layout, fewer)),
    ...cropped.map((smaller) => like(kase, smaller, actions)),
    ...shorter(layout.values).map((values) => like(kase, { ...layout, values }, actions)),
  ];
}
