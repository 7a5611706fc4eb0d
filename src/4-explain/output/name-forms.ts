import { splitAtPrompt } from "../../compare/prompts.js";
import { anyNumber, joined } from "../../compare/tokens.js";
import { quoted } from "./forms/form.js";
import { numberFormat } from "./forms/number-format.js";
import { mayChangeTheMeaning, wording } from "./forms/wording.js";
import { forms, type Rule } from "./learn.js";
import type { Mended } from "./mending.js";
import { inTests, type Named, type Output } from "./outputs.js";

const quotedRules = 3;

const lettersIn = (text: string): string => text.replaceAll(anyNumber, "").replace(/\P{L}/gu, "").toLowerCase();

export function formsIn({ rules, number }: Mended): string[] {
  return [...new Set([...rules.map(({ form }) => form.id), ...(number ? [numberFormat.id] : [])])];
}

/** The rewordings that may change what a passing output says. What a prompt says is no answer. */
export function doubtfulRules(mended: Map<Output, Mended>): Rule[] {
  const doubtful = [...mended].flatMap(([{ observation }, { rules, isRight }]) => {
    const { turns } = observation.transcript;
    const prompts = turns.slice(0, -1).map(({ printed }) => lettersIn(splitAtPrompt(printed)[1]));
    const isInPrompt = ({ from }: Rule): boolean => prompts.some((prompt) => prompt.includes(lettersIn(joined(from))));
    return rules.filter((rule) => isRight && rule.form === wording && mayChangeTheMeaning(rule) && !isInPrompt(rule));
  });
  return [...new Set(doubtful)];
}

/** What a person is asked to look at. Programs with the same words have the same signature, so that is asked once. */
export function rewordingDoubt(doubtful: Rule[]): string | undefined {
  const shown = doubtful.filter(({ isPublic }) => isPublic).slice(0, quotedRules);
  const words = shown.map(({ from, to }) => (to.length > 0 ? `${quoted(from)} for ${quoted(to)}` : quoted(from)));
  if (doubtful.length === 0) return undefined;
  return `it prints ${words.join(", ") || "other words in a hidden test"}; check that this says the same`;
}

/** Says what is wrong with the form of some failing outputs. Nothing is quoted that only a hidden test shows. `failing` counts all failed runs. */
export function nameForms(mended: Map<Output, Mended>, tests: number, doubtful: Rule[], failing: number): Named[] {
  const showing = (test: (each: Mended) => boolean): Output[] =>
    [...mended].flatMap(([output, each]) => (test(each) ? output : []));
  const isVisible = (output: Output): boolean => !output.observation.kase.hidden;
  const named = (about: { id: string; title: string; advice: string }, sentences: string[]): Named[] => {
    const shownBy = showing((each) => formsIn(each).includes(about.id));
    const right = shownBy.filter((output) => mended.get(output)?.isRight);
    // Other tests may fail for other reasons.
    const some = right.length === shownBy.length ? " there" : ` ${inTests(right.length, Infinity)}`;
    const where = right.length === failing ? "" : some;
    const subject =
      doubtful.length > 0 ? "Apart from its form and wording, your output is" : "Your answers themselves are";
    const verdict =
      right.length > 0
        ? `${subject} right${where}.`
        : `Something else is wrong ${shownBy.length > 1 ? "in them" : "there"} as well.`;
    const message = [...sentences, verdict, about.advice].join(" ");
    return shownBy.length > 0 ? [{ ...about, message, shownBy: [...new Set([...right, ...shownBy])] }] : [];
  };

  const rules = [...new Set([...mended.values()].flatMap((each) => each.rules))];
  const sentenceOf = (rule: Rule): string => {
    const outputs = showing((each) => each.rules.includes(rule));
    const deed = rule.isPublic && outputs.some(isVisible) ? rule.form.describe(rule) : rule.form.unquoted;
    return `You ${deed}, ${inTests(outputs.length, tests)}.`;
  };
  const ofText = forms.flatMap((form) => {
    const sentences = [...new Set(rules.filter((rule) => rule.form === form).map(sentenceOf))];
    const more = sentences.length > quotedRules ? ["There is more of the kind."] : [];
    return named(form, [...sentences.slice(0, quotedRules), ...more]);
  });

  const withNumbers = showing(({ number }) => number !== undefined);
  const [actual, expected] = withNumbers.filter(isVisible).flatMap((output) => mended.get(output)?.number ?? []);
  const example = actual === undefined ? "" : `, such as \`${actual}\` for \`${expected}\``;
  const sentence = `You write a number in another form than is expected${example}, ${inTests(withNumbers.length, tests)}.`;
  return [...ofText, ...named(numberFormat, [sentence])];
}
