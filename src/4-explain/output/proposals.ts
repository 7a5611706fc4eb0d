import { differences, edge, isBlank, type Stretch, shapeOf, type Token } from "../../compare/tokens.js";
import type { Proposal } from "./forms/form.js";
import { anyMark } from "./rewrite.js";

/** One test's three texts, as tokens. */
export interface Sample {
  input: Token[];
  expected: Token[];
  actual: Token[];
}

const [maxStretches, maxPrompts] = [16, 5];

/** Stretches that only spaces divide, as one. The spaces within a prompt match those of any output. */
function bridged(stretches: Stretch[], actual: Token[]): Stretch[] {
  return stretches.flatMap((first, at) => {
    const bridges: Stretch[] = [];
    let last = first;
    for (const next of stretches.slice(at + 1)) {
      if (!actual.slice(last.actual[1], next.actual[0]).every(({ text }) => isBlank(text))) break;
      last = next;
      bridges.push({ actual: [first.actual[0], last.actual[1]], expected: [first.expected[0], last.expected[1]] });
    }
    return bridges.slice(-2);
  });
}

/** Each of the first prompts on its own, and the last lines, since a diff joins them up or cuts them at common words. */
function ownLines(actual: Token[]): Stretch[] {
  const breaks = actual.flatMap(({ text }, at) => (text === "\n" ? at : []));
  const ends = promptEndsIn(actual).slice(0, maxPrompts);
  const ranges = [
    ...ends.flatMap((end, at): [number, number][] => {
      const start = ends[at - 1] ?? 0;
      // What follows a prompt on its line may be the indentation of the answer.
      return [[start, end], ...(isBlank(actual[end - 1]?.text ?? "") ? [[start, end - 1] as [number, number]] : [])];
    }),
    ...breaks.slice(-2).map((start): [number, number] => [start, actual.length]),
  ];
  return ranges.map((range) => ({ actual: range, expected: [0, 0] }));
}

/** Where each prompt or line ends, with the one space or line break after it. */
export function promptEndsIn(tokens: Token[]): number[] {
  const isEnd = (at: number): boolean => /^[:?>]$/.test(tokens[at]?.text ?? "");
  return tokens.flatMap(({ text }, at) => {
    const isOver =
      text === "\n" || (isEnd(at - 1) && text === " ") || (isEnd(at) && !isBlank(tokens[at + 1]?.text ?? "x"));
    return isOver ? at + 1 : [];
  });
}

/** Of a text that is printed again and again in one place, its last round. */
function lastRound({ actual: [start, end], expected }: Stretch, actual: Token[]): Stretch[] {
  const shapes = actual.slice(start, end).map(({ text }) => shapeOf(text));
  const length = shapes.findIndex(
    (_, size) => size > 0 && shapes.slice(-size).join() === shapes.slice(-2 * size, -size).join(),
  );
  return length > 0 && expected[0] === expected[1] ? [{ actual: [end - length, end], expected }] : [];
}

/** The rewrites that would bring one output closer to the expected one, those with the least context first. */
export function proposalsFrom({ input, expected, actual }: Sample): Proposal[] {
  // A wrong number would otherwise be taken for part of the text beside it.
  const stretches = [(text: string): string => text, shapeOf].flatMap((read) => {
    const [own = [], right = []] = [actual, expected].map((tokens) => tokens.map(({ text }) => read(text)));
    const found = differences(own, right)?.slice(0, maxStretches) ?? [];
    return [...found, ...found.flatMap((stretch) => lastRound(stretch, actual)), ...bridged(found, actual)];
  });
  return (stretches.length > 0 ? [...ownLines(actual), ...stretches] : []).flatMap((stretch) => {
    const [from, to] = [actual.slice(...stretch.actual), expected.slice(...stretch.expected)];
    const [before = edge, after = edge] = [stretch.actual[0] - 1, stretch.actual[1]].map((at) =>
      shapeOf(actual[at]?.text ?? edge),
    );
    const contexts = [
      ...(from.length > 0 ? [{}] : []),
      ...[{ before: anyMark, after: anyMark }, { before }, { after }, { before: anyMark, after }, { before, after }],
      ...(before === edge ? [{ before: "\n" }] : []),
    ];
    return contexts.map((context) => ({ from, to, input, ...context }));
  });
}
