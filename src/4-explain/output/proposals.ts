import { differences, edge, isBlank, type Stretch, shapeOf, type Token } from "../../compare/tokens.js";
import type { Proposal } from "./forms/form.js";
import { anyMark } from "./rewrite.js";

/** One test's three texts, as tokens. */
export interface Sample {
  input: Token[];
  expected: Token[];
  actual: Token[];
}

const maxStretches = 16;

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

/** The first lines and the last, whole and up to what may end a prompt, since a diff cuts them up at common words. */
function ownLines(actual: Token[]): Stretch[] {
  const breaks = actual.flatMap(({ text }, at) => (text === "\n" ? at : []));
  const promptEnds = actual.flatMap(({ text }, at) => (/^[:?>\n]$/.test(text) ? at + 1 : [])).slice(0, 4);
  const ranges: [number, number][] = [
    ...promptEnds
      .flatMap((end) => (actual[end]?.text === " " ? [end + 1, end] : end))
      .map((end): [number, number] => [0, end]),
    ...breaks.slice(-2).map((start): [number, number] => [start, actual.length]),
  ];
  return ranges.map((range) => ({ actual: range, expected: [0, 0] }));
}

/** The rewrites that would bring one output closer to the expected one, those with the least context first. */
export function proposalsFrom({ input, expected, actual }: Sample): Proposal[] {
  // A wrong number would otherwise be taken for part of the text beside it.
  const stretches = [(text: string): string => text, shapeOf].flatMap((read) => {
    const [own = [], right = []] = [actual, expected].map((tokens) => tokens.map(({ text }) => read(text)));
    const found = differences(own, right)?.slice(0, maxStretches) ?? [];
    return [...found, ...bridged(found, actual)];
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
