import type { Case } from "gridgrade";
import { type Layout, type Placed, type Spot, steps } from "./solution.js";

/** What a person wants to do. A case stores it as the reference takes it; each program hears it in its own dialect. */
export type Action =
  | ({ kind: "query" } & Spot)
  | ({ kind: "add"; tooLong?: string } & Placed)
  | { kind: "print" }
  | { kind: "count"; value: string }
  | { kind: "quit"; choice: string };

/** After a value that is too long, a program may want the spot, a better value, both or neither. */
export const longValueScripts = [
  ["long", "spot"],
  ["long"],
  ["long", "value", "spot"],
  ["long", "spot", "value"],
  ["long", "spot", "value", "spot"],
] as const;

export interface Speech {
  querySpot: "one line" | "two lines";
  add: "value, spot" | "value, x, y" | "one line";
  longValue: (typeof longValueScripts)[number];
}

export const referenceSpeech: Speech = { querySpot: "one line", add: "value, spot", longValue: longValueScripts[2] };

function addLines({ value, tooLong, x, y }: Placed & { tooLong?: string }, { add, longValue }: Speech): string[] {
  const script = tooLong === undefined ? (["value", "spot"] as const) : longValue;
  const words = {
    long: [tooLong ?? ""],
    value: [value],
    spot: add === "value, x, y" ? [`${x}`, `${y}`] : [`${x} ${y}`],
  };
  const lines = script.flatMap((part) => words[part]);
  return add === "one line"
    ? lines
        .join("\n")
        .replace(/\n(?=\d+ \d+)/g, " ")
        .split("\n")
    : lines;
}

export function linesFor(action: Action, speech: Speech): string[] {
  switch (action.kind) {
    case "query":
      return speech.querySpot === "one line" ? ["1", `${action.x} ${action.y}`] : ["1", `${action.x}`, `${action.y}`];
    case "add":
      return ["2", ...addLines(action, speech)];
    case "print":
      return ["3"];
    case "count":
      return ["4", action.value];
    case "quit":
      return [action.choice];
  }
}

export function actionsOf({ input }: Case): Action[] {
  const lines = input.map((line) => line.trim());
  const spot = (): Spot => {
    const [, x, y] = /^(\d+)\s+(\d+)$/.exec(lines.shift() ?? "") ?? [];
    if (x === undefined) throw new Error("after option 1 or a value, a line should hold X and Y");
    return { x: Number(x), y: Number(y) };
  };
  const actions: Action[] = [];
  for (let choice = lines.shift(); choice !== undefined; choice = lines.shift()) {
    if (choice === "1") actions.push({ kind: "query", ...spot() });
    else if (choice === "3") actions.push({ kind: "print" });
    else if (choice === "4") actions.push({ kind: "count", value: lines.shift() ?? "" });
    else if (choice !== "2") return [...actions, { kind: "quit", choice }];
    else {
      const tooLong = lines[0]?.length === 1 ? undefined : lines.shift();
      actions.push({ kind: "add", tooLong, value: lines.shift() ?? "", ...spot() });
    }
  }
  return actions;
}

export function layoutOf({ files }: Case): Layout {
  const text = files["test.txt"];
  if (text === undefined) throw new Error("it should hold a test.txt");
  return steps.parseFile(text);
}

export function caseOf({ width, height, values }: Layout, actions: Action[], ending = "\n"): Case {
  const lines = [`${width} ${height}`, ...values.map(({ value, x, y }) => `${value} ${x} ${y}`)];
  return {
    files: { "test.txt": lines.join("\n") + ending },
    input: actions.flatMap((action) => linesFor(action, referenceSpeech)),
  };
}
