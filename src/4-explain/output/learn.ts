import { differences, isWord, shapeOf, type Token } from "../../compare/tokens.js";
import type { Authors } from "./authors.js";
import { extraOutput } from "./forms/extra-output.js";
import type { Form } from "./forms/form.js";
import { spacing } from "./forms/spacing.js";
import { wording } from "./forms/wording.js";
import { promptEndsIn, proposalsFrom, type Sample } from "./proposals.js";
import { type Rewrite, rewritten } from "./rewrite.js";
import type { Vocabulary } from "./vocabulary.js";

/** The first that takes a rewrite names it. */
export const forms: Form[] = [spacing, extraOutput, wording];

export interface Rule extends Rewrite {
  form: Form;
  /** It was seen in a visible test, so it may be quoted. */
  isPublic: boolean;
}

type Test = Sample & { hidden: boolean };

const maxRules = 10;
const maxProposals = 400;
const proposingTests = 4;

/** How many tokens are missing from an output, and how many are too many. */
function distanceOf(actual: Token[], expected: Token[], read: (text: string) => string): [number, number] {
  const stretches = differences(
    actual.map(({ text }) => read(text)),
    expected.map(({ text }) => read(text)),
  );
  const total = (side: "actual" | "expected"): number =>
    stretches?.reduce((sum, stretch) => sum + stretch[side][1] - stretch[side][0], 0) ?? Infinity;
  return [total("expected"), total("actual")];
}

function measured({ actual, expected }: Sample): { shape: [number, number]; text: [number, number] } {
  return { shape: distanceOf(actual, expected, shapeOf), text: distanceOf(actual, expected, (text) => text) };
}

type Measure = ReturnType<typeof measured>;

/** How much a rule helps. It is nothing unless it helps in every test that it touches, and it touches enough. */
function gainOf(rule: Rule, tests: Test[], measures: Measure[], earlier: Rule[]): number {
  const results = tests.map(({ actual }) => rewritten(actual, rule));
  const touched = tests.filter(({ actual }, at) => results[at] !== actual).length;
  if (touched < rule.form.testsNeeded(rule, tests.length, earlier)) return 0;
  let [gain, dropsRightNumbers] = [0, false];
  for (const [at, test] of tests.entries()) {
    const [actual = [], old] = [results[at], measures[at]];
    if (actual === test.actual || !old) continue;
    const { shape, text } = measured({ ...test, actual });
    const [found, dropped] = [old.shape[0] - shape[0], old.shape[1] - shape[1]];
    if (!(found >= 0 && dropped >= 0 && found + dropped > 0)) return 0;
    gain += found + dropped;
    dropsRightNumbers ||= text[0] > old.text[0];
  }
  // Several prompts in a row are best learnt one by one, since their number may vary.
  const prompts =
    promptEndsIn(rule.from).filter((end) => rule.from.slice(end).some(({ text }) => isWord(text))).length + 1;
  // A number in a prompt can equal the answer by chance, so such a rule only comes last.
  return dropsRightNumbers ? 1 - 1 / (1 + gain) : 1 + gain / prompts ** 2;
}

function rulesProposed(tests: Test[], measures: Measure[], vocabulary: Vocabulary, authors: Authors): Rule[] {
  const rules = new Map<string, Rule>();
  const differing = tests.filter((_, at) => measures[at]?.shape.some(Boolean));
  for (const test of differing.slice(0, proposingTests)) {
    for (const proposal of proposalsFrom(test)) {
      const { input, ...rewrite } = proposal;
      const texts = [rewrite.from.map(({ text }) => shapeOf(text)), rewrite.to.map(({ text }) => text)];
      const key = JSON.stringify([texts, rewrite.before, rewrite.after]);
      const form = rules.has(key) ? undefined : forms.find(({ takes }) => takes(proposal, vocabulary));
      if (form && authors.isOwnForm(rewrite, vocabulary)) rules.set(key, { ...rewrite, form, isPublic: !test.hidden });
    }
  }
  return [...rules.values()].slice(0, maxProposals);
}

/** A number that differs from test to test is not quoted. */
function asQuoted(rule: Rule, tests: Test[]): Rule {
  const touched = tests.filter(({ actual }) => rewritten(actual, rule) !== actual);
  const textOf = (tokens: Token[]): string => tokens.map(({ text }) => text).join(" ");
  if (touched.every(({ actual }) => textOf(actual).includes(textOf(rule.from)))) return rule;
  return { ...rule, from: rule.from.map((token) => ({ ...token, text: shapeOf(token.text) })) };
}

/** Finds, one at a time, the rewrites that hold for all of some tests, of which the visible ones come first. */
export function learnRules(given: Test[], vocabulary: Vocabulary, authors: Authors): Rule[] {
  const rules: Rule[] = [];
  for (let tests = given; rules.length < maxRules; ) {
    const measures = tests.map(measured);
    const [best] = rulesProposed(tests, measures, vocabulary, authors)
      .map((rule) => ({ rule, gain: gainOf(rule, tests, measures, rules) }))
      .sort((a, b) => b.gain - a.gain);
    if (!best?.gain) break;
    rules.push(asQuoted(best.rule, tests));
    tests = tests.map((test) => ({ ...test, actual: rewritten(test.actual, best.rule) }));
  }
  return rules;
}
