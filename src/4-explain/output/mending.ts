import { sameText } from "../../compare/text.js";
import { anyNumber, isNumber, joined, shapeOf, type Token, tokensOf } from "../../compare/tokens.js";
import { formIds } from "../../model/general-findings.js";
import type { Authors } from "./authors.js";
import { echoes } from "./echoes.js";
import { extraOutput } from "./forms/extra-output.js";
import { marksOf, twoTests } from "./forms/form.js";
import {
  type NumberPair,
  numberFormat,
  numberPairs,
  type SameNumber,
  sameNumberTest,
  withCommasInNumbers,
} from "./forms/number-format.js";
import { learnPrompts, type Rewording, withPrompts } from "./forms/prompts.js";
import { wording } from "./forms/wording.js";
import { learnRules, type Rule } from "./learn.js";
import { isReadable, maxCharacters, type Output, type Texts } from "./outputs.js";
import type { Sample } from "./proposals.js";
import { rewritten } from "./rewrite.js";
import { Vocabulary } from "./vocabulary.js";

/** An output with its form put right. */
export interface Mended {
  text: string;
  rules: Rule[];
  /** The first number that was written in another form. */
  number?: NumberPair;
  isRight: boolean;
  /** It is right but for the values of its numbers. */
  hasRightText: boolean;
}

/** Rules are learnt from so many of the shortest tests, and then tried on all. */
const [maxLearningTests, maxLearningTokens] = [12, 3000];

const textsOf = (tokens: Token[]): string => marksOf(tokens).join(" ");

const answersIn = (outputs: Output[]): number => new Set(outputs.map(({ expected }) => expected)).size;

function sampleOf({ input, expected, actual, comparison }: Texts): Sample {
  const read = (text: string): Token[] => tokensOf(text.slice(0, maxCharacters), comparison);
  const [own, right] = [read(actual), read(expected)];
  return { input: read(input), expected: withCommasInNumbers(right, own), actual: withCommasInNumbers(own, right) };
}

/** The faults of form that one program has in all its tests, and what its output is without them. */
export class Mending {
  static readonly none: Mending = new Mending([], [], () => false);

  private constructor(
    private readonly prompts: Rewording[],
    private readonly rewrites: Rule[],
    private readonly isSameNumber: SameNumber,
  ) {}

  /** `unforgiven` are the findings that a program which skips the task would gain by. */
  static learn(outputs: Output[], authors: Authors, unforgiven: string[]): Mending {
    // With one expected output, nothing tells its answer from its frame. But a driver's verdict is known by its author.
    if (answersIn(outputs) < twoTests)
      return authors.isDriven
        ? Mending.after([], outputs, authors, [...unforgiven, ...formIds.filter((id) => id !== extraOutput.id)])
        : Mending.none;
    const ended = outputs.filter(({ observation }) => observation.transcript.ending === "exited");
    const failing = ended.filter(({ fails }) => fails);
    const plain = Mending.after([], outputs, authors, unforgiven);
    const kindsIn = ({ rules }: Mending): number => new Set(rules.map(({ form }) => form)).size;
    const isDone = kindsIn(plain) <= 1 && failing.every((output) => plain.mend(output).isRight);
    const prompts = isDone || unforgiven.includes(wording.id) ? [] : learnPrompts(ended.slice(0, maxLearningTests));
    if (prompts.length === 0) return plain;
    const reworded = Mending.after(prompts, outputs, authors, unforgiven);
    const gain = reworded.worth(failing) - plain.worth(failing) || kindsIn(plain) - kindsIn(reworded);
    return gain > 0 ? reworded : plain;
  }

  /** Learns what else differs, once some prompts are reworded. */
  private static after(prompts: Rewording[], outputs: Output[], authors: Authors, unforgiven: string[]): Mending {
    const tests = outputs.map((output) => ({
      ...sampleOf(prompts.length > 0 ? { ...output, actual: withPrompts(output, prompts).text } : output),
      output,
      hidden: output.observation.kase.hidden,
    }));
    const ended = tests.filter(({ output }) => output.observation.transcript.ending === "exited");
    const shortest = ended
      .filter(({ actual, expected }) => Math.max(actual.length, expected.length) <= maxLearningTokens)
      .sort((a, b) => Number(a.hidden) - Number(b.hidden) || a.expected.length - b.expected.length);
    const failing = shortest.filter(({ output }) => output.fails).slice(0, maxLearningTests);
    const passing = shortest.filter(({ output }) => !output.fails).slice(0, maxLearningTests);
    const learnt = learnRules([...failing, ...passing], new Vocabulary(tests), authors);
    // A program that only prints its input back has no wording of its own to forgive.
    const others = learnt.filter(({ form }) => form !== wording);
    const isEcho = Object.values(echoes).some((echo) => {
      const copies = failing.filter(({ output }) => {
        const [given, own] = [echo(output.observation.kase), output.actual].map(
          (actual) => sampleOf({ ...output, actual }).actual,
        );
        return textsOf(given ?? []) !== "" && textsOf(others.reduce(rewritten, own ?? [])) === textsOf(given ?? []);
      });
      return 2 * copies.length > failing.length;
    });
    if (isEcho && prompts.length > 0) return Mending.none;
    const rules = (isEcho ? others : learnt).filter(({ form }) => !unforgiven.includes(form.id));
    const pairs = ended.map(({ actual, expected }) => numberPairs(rules.reduce(rewritten, actual), expected));
    const inputs = tests.map(({ input }) => input);
    const isSameNumber = unforgiven.includes(numberFormat.id) ? () => false : sameNumberTest(pairs, inputs);
    const all = ended.map(({ output }) => output);
    const mending = new Mending(prompts, rules, isSameNumber).borneOut(all, answersIn(outputs));
    // In a few tests the answer is the input by chance, as the root of 1 is.
    const isChance = isEcho && 2 * all.filter((each) => !each.fails || mending.mend(each).isRight).length <= all.length;
    return isChance ? Mending.none : mending;
  }

  get rules(): Rule[] {
    return [...this.prompts.map(({ rule }) => rule), ...this.rewrites];
  }

  mend(texts: Texts): Mended {
    const unchanged = { text: texts.actual, rules: [], isRight: false, hasRightText: false };
    if (this === Mending.none || !isReadable(texts)) return unchanged;
    const start = this.prompts.length > 0 ? withPrompts(texts, this.prompts) : unchanged;
    const { expected, actual } = sampleOf({ ...texts, actual: start.text, input: "" });
    let tokens = actual;
    const rewrites = this.rewrites.filter((rule) => {
      const before = tokens;
      tokens = rewritten(tokens, rule);
      return tokens !== before;
    });
    const rules = [...start.rules, ...rewrites];
    const pairs = numberPairs(tokens, expected);
    const number = pairs.find(this.isSameNumber);
    if (rules.length === 0 && !number) return unchanged;
    const numbers = pairs.map((pair, place) => pair[Number(this.isSameNumber(pair, place))]);
    // A gap keeps two numbers apart once the text between them is gone.
    const text = joined(
      tokens.map((token, at) => ({
        text: (isNumber(token.text) && numbers.shift()) || token.text,
        gap: token.gap || (isNumber(tokens[at - 1]?.text ?? "") && /^-?\d/.test(token.text) ? " " : ""),
      })),
    );
    const shapes = (list: Token[]): string => list.map((token) => shapeOf(token.text)).join(" ");
    const isRight = sameText(text, texts.expected, texts.comparison);
    return { text, rules, number, isRight, hasRightText: isRight || shapes(tokens) === shapes(expected) };
  }

  private worth(failing: Output[]): number {
    return failing.map((output) => this.mend(output)).reduce((sum, one) => sum + +one.isRight + +one.hasRightText, 0);
  }

  /** Keeps only what is needed, and only if two tests then come out right, and the right ones are not all alike. */
  private borneOut(all: Output[], possibleAnswers: number): Mending {
    const failing = all.filter(({ fails }) => fails);
    const { prompts } = this;
    const whole = this.worth(failing);
    let rules = this.rewrites;
    for (const rule of this.rewrites.toReversed()) {
      const fewer = rules.filter((other) => other !== rule);
      if (new Mending(prompts, fewer, this.isSameNumber).worth(failing) >= whole) rules = fewer;
    }
    const lean = new Mending(prompts, rules, this.isSameNumber);
    const holds = (mending: Mending, shows: (mended: Mended) => boolean): boolean => {
      const shown = failing.filter((output) => shows(mending.mend(output)));
      const answers = answersIn([...shown, ...all.filter(({ fails }) => !fails)]);
      return shown.length >= twoTests && answers >= Math.min(twoTests, possibleAnswers);
    };
    const hasNumberFormat = holds(lean, ({ isRight, number }) => isRight && number !== undefined);
    const kept = hasNumberFormat ? lean : new Mending(prompts, rules, () => false);
    // Text with a number of its own may be the answer, unless the right one is seen beside it.
    const dropsNumbers = rules.some(({ from }) => from.some(({ text }) => text === anyNumber));
    return holds(kept, (mended) => (dropsNumbers ? mended.isRight : mended.hasRightText)) ? kept : Mending.none;
  }
}
