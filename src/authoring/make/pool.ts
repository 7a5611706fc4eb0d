// Draws many inputs, and keeps a few that differ in as many ways as they can.
import { numberIn } from "../../calls/values.js";
import { numberInText } from "../../compare/numbers.js";
import { drawings } from "../../derive/domains/calls.js";
import type { Reach } from "../../derive/domains/clues.js";
import { featuresOf, relationsOf } from "../../derive/domains/features.js";
import { groupBy } from "../../model/group-by.js";
import { linesOf } from "../../model/transcript.js";
import type { Candidate, Subject } from "./subject.js";

export interface Pool {
  subject: Subject;
  /** In the order in which they were drawn. */
  likely: Candidate[];
  /** One of these makes a test only where the solution has code for just such an input. */
  bold: Candidate[];
}

const seed = 1;
/** Answers of so few kinds are choices, and each should come with each feature. */
const fewKinds = 8;

/** A longer input is no better for being longer. */
const readable = 120;

export const sizeOf = ({ kase }: Candidate): number => kase.input.join("\n").length;
export const bySize = (a: Candidate, b: Candidate): number => sizeOf(a) - sizeOf(b);

/** `size` is about how many inputs the solution is to take. */
export async function poolOf(subject: Subject, size: number): Promise<Pool> {
  const { turns } = subject;
  const seen = new Set(subject.examples.map(({ kase }) => kase.input.join("\n")));
  const drawn = async (reach: Reach, count: number, round: number): Promise<Candidate[]> => {
    const found: Candidate[] = [];
    let tries = 0;
    for (const [at, drawing] of drawings(6 * count, seed + round).entries()) {
      if (found.length >= count || tries >= 2.5 * count) break;
      const draft = subject.draw({ ...drawing, aim: at % 5 === 0 ? turns[(at / 5) % turns.length] : undefined }, reach);
      if (!draft || seen.has(draft.text.trimEnd())) continue;
      seen.add(draft.text.trimEnd());
      tries++;
      const candidate = await draft.answer();
      if (candidate) found.push(candidate);
    }
    return found;
  };
  const likely = await drawn("likely", size, 0);
  // Where assertions refuse most draws, those that they took show what to draw.
  subject.learn(likely);
  likely.push(...(await drawn("within", size - likely.length, 1)));
  const distinct = [...new Map(likely.map((each) => [each.kase.input.join("\n"), each])).values()];
  return { subject, likely: distinct, bold: await drawn("bold", Math.ceil(size / 3), 2) };
}

/** A long fraction shows rounding, and one that starts with 0 shows lost padding. */
function kindOfNumber(text: string): string {
  const number = Number(text);
  const fraction = Number.isInteger(number) ? "" : /\.\d{4}/.test(text) ? ".999" : /\.0/.test(text) ? ".09" : ".9";
  return number === 0 ? "0" : `${number < 0 ? "-" : ""}9${fraction}`;
}

/** Each line of an answer with its numbers reduced to their kinds. */
export function kindsOfAnswer({ kase: { steps, expected = "" } }: Candidate): string[] {
  const gist = (text: string): string =>
    text.replace(numberInText, kindOfNumber).replace(/(, [^,]+)+([\])}])$/, ", …$2");
  const lines = steps
    ? steps.map(({ expression, answer }) => `${"name" in expression ? expression.name : ""} ${gist(answer.trim())}`)
    : [...linesOf(expected).map(gist), `${Math.min(2, linesOf(expected).length)} lines`];
  return [...new Set(lines)];
}

const edge = /^[^/]* (empty|one item|one character|all negative|all equal|zero)$/;
/** With one of these, a wrong method often gives the right answer. */
const lopsided =
  /^[^/]* (empty|one item|two items|one character|one word|all negative|all equal|rising|falling|zero|one|is length|beyond length|alike|equal)$/;
const repeating = / (repeats|run|twice)$/;

function featuresIn({ given }: Candidate): string[] {
  const callees = given.map(({ callee }) => callee);
  return [
    ...given.flatMap(({ callee, args }) => [
      ...args.flatMap((value, at) => featuresOf(value, `${callee} ${at}`)),
      ...relationsOf(args, callee),
    ]),
    ...callees.slice(1).map((callee, at) => `/${callees[at]} then ${callee}`),
    ...callees.slice(2).map((callee, at) => `/${callees[at]}, ${callees[at + 1]} then ${callee}`),
  ];
}

const answerNumbers = ({ kase }: Candidate): number[] => (kase.expected?.match(numberInText) ?? []).map(Number);

/** The same answer many times over, as an object gives it in a long run. */
function runsIn({ kase: { steps = [] } }: Candidate): string[] {
  const alike = groupBy(steps, ({ source, answer }) => `${source.replace(/\(.*/, "")} ${answer.replace(/\d+/g, "9")}`);
  return [...alike].flatMap(([name, { length }]) =>
    [4, 8].flatMap((times) => (length >= times ? `${name} ${times}` : [])),
  );
}

/** What each feature of each candidate is worth. */
function worthsAmong(candidates: Candidate[], turns: number[]): Map<Candidate, Map<string, number>> {
  const alike = groupBy(candidates, (each) => kindsOfAnswer(each).join());
  const numbersByKind = new Map([...alike].map(([kind, some]) => [kind, some.map(answerNumbers)]));
  // A number that wraps round, as an hour does, is at its greatest in many answers.
  const topsOf = (own: Candidate): string[] => {
    const kind = kindsOfAnswer(own).join();
    const others = numbersByKind.get(kind) ?? [];
    return answerNumbers(own).flatMap((number, at) => {
      const reaching = others.filter((each) => (each[at] ?? 0) >= number);
      return reaching.length > 1 && others.length > 9 && reaching.every((each) => each[at] === number)
        ? `top ${at} ${kind}`
        : [];
    });
  };
  const turnsOf = ({ given }: Candidate): string[] =>
    given.flatMap(({ callee, args }) =>
      args.flatMap((value, at) =>
        turns.includes(numberIn(value) ?? 0) ? `${callee} ${at} is ${numberIn(value)}` : [],
      ),
    );
  const counts = groupBy(candidates.flatMap(kindsOfAnswer), (kind) => kind);
  // A kind of answer that only one input has is mostly its own text come back.
  const isKind = (kind: string): boolean => counts.size <= 3 * fewKinds || (counts.get(kind)?.length ?? 0) > 2;
  return new Map(
    candidates.map((candidate) => {
      const [own, answers] = [featuresIn(candidate), kindsOfAnswer(candidate).filter(isKind)];
      const worths = [
        ...own.map((name): [string, number] => [name, edge.test(name) ? 4 : name.includes("/") ? 0.3 : 1]),
        ...answers.map((kind): [string, number] => [`answer ${kind}`, 2]),
        ...[...runsIn(candidate), ...topsOf(candidate), ...turnsOf(candidate)].map((name): [string, number] => [
          name,
          1,
        ]),
        ...(counts.size <= fewKinds ? own.map((name): [string, number] => [`${name} with ${answers}`, 0.3]) : []),
      ];
      return [candidate, new Map(worths)];
    }),
  );
}

/** Few inputs that between them have every feature, small ones where they will do. */
function forFeatures({ subject, likely }: Pool, most: number): Candidate[] {
  const worths = worthsAmong([...subject.examples, ...likely], subject.turns);
  const covered = new Set(subject.examples.flatMap((example) => [...(worths.get(example)?.keys() ?? [])]));
  const gainOf = (candidate: Candidate): number =>
    [...(worths.get(candidate) ?? [])].reduce((sum, [name, worth]) => sum + (covered.has(name) ? 0 : worth), 0);
  const chosen: Candidate[] = [];
  while (chosen.length < most) {
    const [best] = likely
      .map((each) => ({ each, gain: gainOf(each) / (10 + sizeOf(each)) ** 0.3 }))
      .sort((a, b) => b.gain - a.gain);
    if (!best?.gain) break;
    chosen.push(best.each);
    for (const name of worths.get(best.each)?.keys() ?? []) covered.add(name);
  }
  return chosen;
}

/** The edge cases, and then ordinary inputs for the bugs that nobody foresaw. Two in three of those have a tie. */
export function varied(pool: Pool, count: number): Candidate[] {
  const chosen = forFeatures(pool, Math.ceil(0.55 * count));
  const rest = pool.likely.map((each) => ({ each, features: featuresIn(each), kind: kindsOfAnswer(each).join() }));
  while (chosen.length < count) {
    const kinds = chosen.map((each) => kindsOfAnswer(each).join());
    const wantsTie = chosen.length % 3 > 0;
    const faultsOf = ({ each, features, kind }: (typeof rest)[number]): number =>
      new Set(features.filter((name) => lopsided.test(name))).size / each.given.length +
      Number(each.kase.input.join().includes("other_")) +
      Number(features.some((name) => repeating.test(name)) !== wantsTie) +
      kinds.filter((other) => other === kind).length / 4 +
      chosen.filter((other) => other.kase.expected === each.kase.expected).length / 4 -
      Math.log(Math.min(readable, each.kase.input.join(" ").replace(/\d+/g, "9").length) + 1) / 2;
    const [best] = rest
      .filter(({ each }) => !chosen.includes(each))
      .map((one) => ({ ...one, faults: faultsOf(one) }))
      .sort((a, b) => a.faults - b.faults);
    if (!best) break;
    chosen.push(best.each);
  }
  return chosen;
}
