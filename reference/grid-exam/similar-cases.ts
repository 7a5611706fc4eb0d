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

/** A list without its first half, its second half, or one item. */
function shorter<T>(items: T[]): T[][] {
  const half = items.length >> 1;
  const halves = half > 1 ? [items.slice(half), items.slice(0, half)] : [];
  return items.length > 1 ? [...halves, ...(items.length > 6 ? [] : items.map((_, at) => items.toSpliced(at, 1)))] : [];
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
