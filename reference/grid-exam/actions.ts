import type { Case, Errand } from "gridgrade";
import { type Layout, type Placed, type Spot, steps } from "./solution.js";

/** What a person wants to do. A case stores it as the reference takes it; each program hears it in its own dialect. */
export type Action =
  | ({ kind: "query" } & Spot)
  | ({ kind: "add"; tooLong?: string } & Placed)
  | { kind: "print" }
  | { kind: "count"; value: string }
  | { kind: "quit"; choice: string };

function linesFor(action: Action): string[] {
  switch (action.kind) {
    case "query":
      return ["1", `${action.x} ${action.y}`];
    case "add":
      return ["2", ...(action.tooLong ? [action.tooLong] : []), action.value, `${action.x} ${action.y}`];
    case "print":
      return ["3"];
    case "count":
      return ["4", action.value];
    case "quit":
      return [action.choice];
  }
}

/** `yFirst` is the options in which the program asks for Y before X, and says so. */
export function errandOf(action: Action, yFirst: Action["kind"][] = []): Errand {
  const [choice = ""] = linesFor(action);
  if (action.kind === "print") return { choice };
  if (action.kind === "quit") return { choice, quits: true };
  if (action.kind === "count") return { choice, fields: { value: action.value } };
  const [first, second] = yFirst.includes(action.kind) ? [action.y, action.x] : [action.x, action.y];
  const spot = { first: `${first}`, second: `${second}` };
  if (action.kind === "query") return { choice, fields: spot };
  return {
    choice,
    fields: { value: action.value, ...spot },
    ...(action.tooLong && { refused: { value: [action.tooLong] } }),
  };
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
    input: actions.flatMap(linesFor),
  };
}
