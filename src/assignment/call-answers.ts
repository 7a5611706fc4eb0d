// Puts what came of a test's calls into one text, which is the expected one exactly if the test passes.
import { isRight } from "../calls/judge.js";
import { written } from "../calls/notation.js";
import { calleeOf, isCollection, itemsOf, none, numberIn, text, textIn } from "../calls/values.js";
import type { Grid } from "../model/answers.js";
import type { Reply, Step, Value } from "../model/calls.js";
import type { Setup } from "../model/case.js";
import type { Transcript } from "../model/transcript.js";
import { rulesFor } from "../run/calls.js";

export const callResults = "results";

/** Alike for values that only a language's own types tell apart. */
function levelled(value: Value): Value {
  if (isCollection(value))
    return { kind: value.kind === "tuple" ? "list" : value.kind, items: value.items.map(levelled) };
  const number = value.kind === "real" ? Number(value.value.toPrecision(6)) : Number.NaN;
  return Number.isNaN(number)
    ? value
    : Number.isSafeInteger(number)
      ? { kind: "whole", digits: String(number) }
      : { kind: "real", value: number };
}

const rightText = ({ printed, raises, value = none }: Step): string =>
  printed + (raises ? `raises ${raises}` : written(levelled(value)));

function wrongText(step: Step, reply?: Reply): string {
  const own =
    reply?.kind === "returned"
      ? written(levelled(reply.value))
      : reply?.kind === "raised"
        ? `raises ${reply.types[0]}`
        : "nothing";
  const all = (step.printed === "" ? "" : (reply?.printed ?? "")) + own;
  return all === rightText(step) ? `${all} (otherwise)` : all;
}

/** The answer key's own transcript has a ruling, and no replies. */
export function callResultsOf({ calls, ruling }: Transcript, kase: Setup): string {
  const rules = calls && rulesFor(kase, calls);
  const passes = (step: Step, at: number): boolean =>
    rules ? isRight(step, calls.replies[at], rules) : ruling?.passes === true;
  return (kase.steps ?? [])
    .map((step, at) => (passes(step, at) ? rightText(step) : wrongText(step, calls?.replies[at])))
    .join("\n");
}

/** The cells of a list of equally long lists of one kind of value, or of the lines of a drawing. */
export function cellsOf(value?: Value): Value[][] | undefined {
  const rows = value?.kind === "list" ? value.items : [];
  const isDrawing =
    rows.every((row) => row.kind === "text") &&
    rows.some((row) => row.kind === "text" && /[^\p{L}\d]/u.test(row.value));
  const cells = rows.map((row) =>
    row.kind === "list" ? row.items : isDrawing && row.kind === "text" ? [...row.value].map(text) : [],
  );
  const kinds = new Set(cells.flat().map((cell) => (numberIn(cell) === undefined ? cell.kind : "number")));
  const isEven = cells.every(({ length }) => length > 0 && length === cells[0]?.length);
  return cells.length > 0 && isEven && kinds.size === 1 && !cells.flat().some(isCollection) ? cells : undefined;
}

/** The functions that return grids. A list of pairs in the wrong order is a wrong answer, and no turned grid. */
export function gridMakersIn(cases: Setup[]): Set<string | undefined> {
  const isGrid = ({ value }: Step): boolean => {
    const cells = cellsOf(value) ?? [];
    return cells.length > 1 && (cells[0]?.length ?? 0) > 2;
  };
  return new Set(cases.flatMap(({ steps = [] }) => steps.filter(isGrid).map(calleeOf)));
}

/** The results of a program whose grids are all turned. */
export function turnedResults(
  { steps = [] }: Setup,
  makers: Set<string | undefined>,
  turn: (grid: Grid) => Grid,
): string {
  const turned = (step: Step): Step => {
    const cells = makers.has(calleeOf(step)) ? cellsOf(step.value) : undefined;
    if (!cells || !step.value) return step;
    const isDrawing = itemsOf(step.value)[0]?.kind === "text";
    const rows = turn(cells.map((row, y) => row.map((_, x) => String(y * row.length + x)))).map((row): Value => {
      const items = row.flatMap(
        (at) => cells[Math.floor(Number(at) / (cells[0]?.length ?? 1))]?.[Number(at) % (cells[0]?.length ?? 1)] ?? [],
      );
      return isDrawing ? text(items.map(textIn).join("")) : { kind: "list", items };
    });
    return { ...step, value: { kind: "list", items: rows } };
  };
  return steps.map(turned).map(rightText).join("\n");
}
