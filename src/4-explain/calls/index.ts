// Names the mistakes that are peculiar to writing a function.
import { sameKind, sameValue } from "../../calls/compare.js";
import { written } from "../../calls/notation.js";
import { isCollection, itemsOf, literalOf, partsOf } from "../../calls/values.js";
import { sameText } from "../../compare/text.js";
import type { Value } from "../../model/calls.js";
import { sizeOf } from "../../model/case.js";
import type { Finding } from "../../model/evaluation.js";
import type { callFaultIds } from "../../model/general-findings.js";
import { groupBy } from "../../model/group-by.js";
import { exampleOf } from "../example.js";
import type { Explainer } from "../explainer.js";
import { factsOf, Judgement } from "../judgement.js";
import { type CallFailure, callFailureOf } from "./failure.js";

interface CallFault {
  id: (typeof callFaultIds)[number];
  title: string;
  /** A sentence about a failure that shows it. It holds no value, since the test may be a hidden one. */
  sentenceFor(failure: CallFailure): string | undefined | false;
  advice: string;
}

const refused =
  (cause: string): CallFault["sentenceFor"] =>
  ({ observation: { transcript } }) =>
    transcript.problem?.cause === cause && transcript.problem.message;

const returnsNothing = ({ own, right, step }: CallFailure): boolean =>
  own?.value.kind === "none" && right.value.kind !== "none" && step.expression.kind === "call";

/** Whether every plain part of a value is among what was printed. */
function isPrinted(value: Value, printed: string): boolean {
  const plain = partsOf(value).flatMap((part) =>
    part.kind === "text" ? part.value : isCollection(part) ? [] : written(part as Value).replace(/\.0$/, ""),
  );
  const words = printed.toLowerCase();
  const isThere = (each: string): boolean =>
    /^[-\d.]+$/.test(each)
      ? (words.match(/-?[\d.]*\d/g) ?? []).some((number) => Math.abs(Number(number) - Number(each)) < 0.006)
      : words.includes(each.toLowerCase());
  return printed.trim() !== "" && plain.every(isThere);
}

/** What became of a variable that a function was given, against what it held at first. */
function argumentOf({
  step,
  steps,
  own,
  right,
  rules,
  nameOf,
}: CallFailure): { name: string; was: boolean; should: boolean } | undefined {
  const { expression } = step;
  const first = expression.kind === "variable" ? literalOf(expression, steps) : undefined;
  const users = steps.filter(
    (each) =>
      each.expression.kind === "call" &&
      each.expression.args.some(
        (arg) => arg.kind === "variable" && arg.name === (expression as { name?: string }).name,
      ),
  );
  const [user] = users;
  if (!first || !own || !user || new Set(users.map(nameOf)).size > 1) return undefined;
  return {
    name: nameOf(user),
    was: !sameValue(own.value, first, rules.dialect),
    should: !sameValue(right.value, first, rules.dialect),
  };
}

function typeWords(own: Value, right: Value, failure: CallFailure): [string, string] | undefined {
  const { notation, rules } = failure;
  const kindOf = (value: Value): string =>
    value.kind === "object" ? `an object of the type ${value.type}` : notation.kinds[value.kind];
  if (own.kind === "none" || right.kind === "none") return undefined;
  if (!sameKind(own, right, rules.dialect)) return [kindOf(own), kindOf(right)];
  const [item, rightItem] = [itemsOf(own)[0], itemsOf(right)[0]];
  const isEven = (value: Value): boolean =>
    value.kind === "list" && new Set(value.items.map(({ kind }) => kind)).size === 1;
  const inner = item && rightItem && isEven(own) && isEven(right) && typeWords(item, rightItem, failure);
  return inner ? [`${kindOf(own)} in which each item is ${inner[0]}`, `one in which each is ${inner[1]}`] : undefined;
}

/** The first that a failure shows names it. */
const faults: CallFault[] = [
  {
    id: "missing-function",
    title: "Something that the tests call is missing",
    sentenceFor: refused("missing-function"),
    advice: "",
  },
  {
    id: "wrong-parameters",
    title: "The parameters differ from the handout's",
    sentenceFor: refused("wrong-parameters"),
    advice: "Compare their number, order and types with the handout.",
  },
  {
    id: "prints-for-returning",
    title: "The result is printed, and not returned",
    sentenceFor: (failure) =>
      returnsNothing(failure) &&
      isPrinted(failure.right.value, failure.own?.printed ?? "") &&
      `${failure.nameOf(failure.step)} prints its result and returns nothing.`,
    advice: "What is printed only goes to the screen. The code that calls a function gets what it returns.",
  },
  {
    id: "returns-for-printing",
    title: "The text is returned, and not printed",
    sentenceFor: ({ own, right, step, nameOf, rules }) =>
      own?.printed === "" &&
      right.printed !== "" &&
      sameText(own.value.kind === "text" ? own.value.value : written(own.value), right.printed, rules.comparison) &&
      `${nameOf(step)} returns its text and prints nothing.`,
    advice: "Here the function itself must print.",
  },
  {
    id: "returns-nothing",
    title: "A function returns nothing",
    sentenceFor: (failure) =>
      returnsNothing(failure) &&
      `${failure.nameOf(failure.step)} gives ${failure.notation.kinds.none} where a value is expected.`,
    advice: "Check that every way through it ends in a return with a value.",
  },
  {
    id: "changes-argument",
    title: "A function changes its argument",
    sentenceFor(failure) {
      const { name, was, should } = argumentOf(failure) ?? {};
      return was && !should && `${name} changes what it is given, which must stay as it was.`;
    },
    advice: "The caller sees that change. Work on a copy.",
  },
  {
    id: "leaves-argument",
    title: "A function leaves its argument as it was",
    sentenceFor(failure) {
      const { name, was, should } = argumentOf(failure) ?? {};
      return should && !was && `${name} must change what it is given, and the caller sees no change.`;
    },
    advice: "Changing a copy, or giving the parameter a new value, does not reach the caller.",
  },
  {
    id: "wrong-type",
    title: "A result has the wrong type",
    sentenceFor(failure) {
      const { own, right, step, nameOf } = failure;
      const words =
        own && !step.raises && step.expression.kind === "call" && typeWords(own.value, right.value, failure);
      return words && `${nameOf(step)} returns ${words[0]}, where ${words[1]} is expected.`;
    },
    advice: "",
  },
];

const maxSentences = 4;

export const nameCallFaults: Explainer = async (
  { evidence, oracle },
  { hypothesis, sourceFaults, causes: earlier = new Map() },
) => {
  if (!evidence.observer.plan.assignment.starts?.some((start) => start?.calls)) return {};
  const samples = (await new Judgement(factsOf(evidence, oracle, sourceFaults), hypothesis).unnamedFailures())
    .filter(({ observation: { kase, transcript } }) => kase.steps && transcript.calls)
    .sort(
      ({ observation: { kase: a } }, { observation: { kase: b } }) =>
        Number(a.hidden) - Number(b.hidden) || sizeOf(a) - sizeOf(b),
    );
  const shown = [];
  for (const sample of samples) {
    const failure = await callFailureOf(sample.observation);
    const fault = failure && faults.find(({ sentenceFor }) => sentenceFor(failure));
    if (fault) shown.push({ sample, fault, sentence: String(fault.sentenceFor(failure)) });
  }
  const findings: Finding[] = [];
  for (const [{ id, title, advice }, all] of groupBy(shown, ({ fault }) => fault)) {
    const [first] = all;
    // The example's own problem is told beside it.
    const told = first?.sample.observation.transcript.problem?.message;
    const sentences = [...new Set(all.map(({ sentence }) => sentence))].filter(
      (each) => each !== told || first?.sample.observation.kase.hidden,
    );
    const count = `That fails ${all.length} test${all.length === 1 ? "" : "s"}.`;
    const message = [
      ...sentences.slice(0, maxSentences),
      sentences.length > 0 ? count : count.replace("That", "This"),
      advice,
    ]
      .join(" ")
      .trim();
    findings.push({ id, title, message, example: first && (await exampleOf(first.sample, oracle, [])) });
  }
  const causes = shown.map(({ sample, fault }): [string, string[]] => [sample.observation.kase.id, [fault.id]]);
  return { findings, causes: new Map([...earlier, ...causes]) };
};
