import { sameText } from "../../compare/text.js";
import { anyNumber, isNumber, joined, shapeOf, type Token, tokensOf } from "../../compare/tokens.js";
import { twoTests } from "./forms/form.js";
import { type NumberPair, numberPairs, type SameNumber, sameNumberTest } from "./forms/number-format.js";
import { learnRules, type Rule } from "./learn.js";
import { isReadable, maxCharacters, type Output } from "./outputs.js";
import type { Sample } from "./proposals.js";
import { rewritten } from "./rewrite.js";
import { Vocabulary } from "./vocabulary.js";

type Texts = Pick<Output, "input" | "expected" | "actual" | "comparison">;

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

const textsOf = (tokens: Token[]): string => tokens.map(({ text }) => text).join(" ");

function sampleOf({ input, expected, actual, comparison }: Texts): Sample {
  const read = (text: string): Token[] => tokensOf(text.slice(0, maxCharacters), comparison);
  return { input: read(input), expected: read(expected), actual: read(actual) };
}

/** The faults of form that one program has in all its tests, and what its output is without them. */
export class Mending {
  static readonly none: Mending = new Mending([], () => false);

  private constructor(
    readonly rules: Rule[],
    private readonly isSameNumber: SameNumber,
  ) {}

  static learn(outputs: Output[]): Mending {
    // With one expected output, nothing tells its answer from its frame.
    if (new Set(outputs.map(({ expected }) => expected)).size < twoTests) return Mending.none;
    const tests = outputs.map((output) => ({ ...sampleOf(output), output, hidden: output.observation.kase.hidden }));
    const ended = tests.filter(({ output }) => output.observation.transcript.ending === "exited");
    // Where the input is only printed back, changing its form may be the very task.
    const wrong = ended.filter(({ output }) => output.fails);
    const echoes = wrong.filter(({ actual, input }) => textsOf(actual).trim() === textsOf(input).trim());
    if (2 * echoes.length > wrong.length) return Mending.none;
    const shortest = ended
      .filter(({ actual, expected }) => Math.max(actual.length, expected.length) <= maxLearningTokens)
      .sort((a, b) => Number(a.hidden) - Number(b.hidden) || a.expected.length - b.expected.length);
    const failing = shortest.filter(({ output }) => output.fails).slice(0, maxLearningTests);
    const passing = shortest.filter(({ output }) => !output.fails).slice(0, maxLearningTests);
    const rules = learnRules([...failing, ...passing], new Vocabulary(tests));
    const pairs = ended.map(({ actual, expected }) => numberPairs(rules.reduce(rewritten, actual), expected));
    const isSameNumber = sameNumberTest(
      pairs,
      tests.map(({ input }) => input),
    );
    return new Mending(rules, isSameNumber).borneOut(ended.map(({ output }) => output));
  }

  mend(texts: Texts): Mended {
    const unchanged = { text: texts.actual, rules: [], isRight: false, hasRightText: false };
    if (this === Mending.none || !isReadable(texts)) return unchanged;
    const { expected, actual } = sampleOf({ ...texts, input: "" });
    let tokens = actual;
    const rules = this.rules.filter((rule) => {
      const before = tokens;
      tokens = rewritten(tokens, rule);
      return tokens !== before;
    });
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

  /** Keeps only what is needed, and only if two tests then come out right, and the right ones are not all alike. */
  private borneOut(all: Output[]): Mending {
    const failing = all.filter(({ fails }) => fails);
    const worth = (mending: Mending): number =>
      failing.map((output) => mending.mend(output)).reduce((sum, one) => sum + +one.isRight + +one.hasRightText, 0);
    const whole = worth(this);
    let rules = this.rules;
    for (const rule of this.rules.toReversed()) {
      const fewer = rules.filter((other) => other !== rule);
      if (worth(new Mending(fewer, this.isSameNumber)) >= whole) rules = fewer;
    }
    const lean = new Mending(rules, this.isSameNumber);
    const holds = (mending: Mending, shows: (mended: Mended) => boolean): boolean => {
      const shown = failing.filter((output) => shows(mending.mend(output)));
      const answers = new Set([...shown, ...all.filter(({ fails }) => !fails)].map(({ expected }) => expected));
      return shown.length >= twoTests && answers.size > 1;
    };
    const hasNumberFormat = holds(lean, ({ isRight, number }) => isRight && number !== undefined);
    const kept = hasNumberFormat ? lean : new Mending(rules, () => false);
    // Text with a number of its own may be the answer, unless the right one is seen beside it.
    const dropsNumbers = rules.some(({ from }) => from.some(({ text }) => text === anyNumber));
    return holds(kept, (mended) => (dropsNumbers ? mended.isRight : mended.hasRightText)) ? kept : Mending.none;
  }
}
