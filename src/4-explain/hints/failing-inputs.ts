import type { Observation } from "../../3-observe/observation.js";
import { subjectOf } from "../../assignment/calls.js";
import { type NamedCase, typedText } from "../../model/case.js";
import { printedText } from "../../model/transcript.js";
import { smallestCallWords } from "../calls/smallest.js";
import type { Explainer } from "../explainer.js";
import { driverOf } from "../output/echoes.js";
import { Draft } from "../slips/draft.js";
import { Screen } from "../slips/logic/screen.js";
import { trialOf } from "../slips/trial.js";
import { featureOf, givenIn } from "./input-features.js";

const longestQuote = 120;

const inOneLine = (text: string): string => `\`${text.trimEnd().replaceAll("\n", " ⏎ ")}\``;

function smallestWords(failed: Observation[], tests: Observation[]): string[] {
  const sizeOf = ({ kase }: Observation): number => givenIn(kase)?.text.length ?? Infinity;
  const [smallest] = failed.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  if (!smallest || tests.includes(smallest) || !givenIn(smallest.kase)) return [];
  const { kase, transcript } = smallest;
  const texts = [kase.call?.to ?? typedText(kase), kase.expected ?? "", printedText(transcript)];
  if (texts.some(({ length }) => length > longestQuote)) return [];
  const [input, right, own] = texts.map(inOneLine);
  const result =
    transcript.ending !== "exited"
      ? transcript.ending === "crashed"
        ? "crashes"
        : "has to be stopped"
      : texts[2]?.trim()
        ? `prints ${own}`
        : texts[2]
          ? "prints only white space"
          : "prints nothing";
  return [
    `The smallest input on which we saw it fail is ${input}. The right output is ${right}, and your program ${result}.`,
  ];
}

/** Where nothing mends, says what the failing inputs have in common, and gives one that is smaller than the tests'. */
export const describeFailingInputs: Explainer = async (material, soFar) => {
  const { project, bench, evidence } = material;
  const { plan } = evidence.observer;
  if (
    !project ||
    !bench ||
    soFar.mend ||
    plan.key.suite.reference ||
    soFar.checks.every(({ verdict }) => verdict === "passed")
  )
    return {};
  const { judgement, failures } = await trialOf(new Draft(project), material, soFar);
  // What holds of one function's calls says nothing of another's.
  const subject = (kase?: NamedCase): string | undefined => kase?.steps && subjectOf(kase.steps);
  const first = failures.find(({ observation }) => !observation.kase.hidden)?.observation.kase;
  const isAlike = (kase: NamedCase): boolean => subject(kase) === subject(first);
  const tests = evidence.all().filter(({ kase }) => !kase.hidden && isAlike(kase));
  const failed = tests.filter((test) => failures.some(({ observation }) => observation === test));
  if (
    failed.length === 0 ||
    evidence.isSlow ||
    tests.some(({ transcript }) => transcript.limit || transcript.notStarted)
  )
    return {};

  const screen = new Screen(judgement, failures, soFar.formFaults);
  const passed = tests.filter((test) => !failed.includes(test));
  // A derived input may happen to be a hidden test's.
  const bare = (text: string): string => text.replace(/\s+/g, "");
  const secrets = [...plan.classCases]
    .filter(({ hidden }) => hidden)
    .map((kase) => ({ typed: bare(typedText(kase)), code: bare(driverOf(kase)) }));
  const isSecret = (kase: NamedCase): boolean =>
    secrets.some(({ typed, code }) =>
      kase.call ? code.includes(bare(kase.call.to)) : typed === bare(typedText(kase)),
    );
  const derived = await bench.derivedCases().catch(() => []);
  for (const demand of screen.derivedDemands(derived.filter((kase) => isAlike(kase) && !isSecret(kase)))) {
    const observation = await screen.observe(demand.kase);
    ((await screen.distance(observation, demand)) > 0 ? failed : passed).push(observation);
    if (observation.transcript.limit) break;
  }
  const [bad = [], good = []] = [failed, passed].map((runs) => runs.flatMap(({ kase }) => givenIn(kase) ?? []));
  const feature = bad.length + good.length === failed.length + passed.length && featureOf(bad, good);
  const [tried, who] = first?.steps ? [`calls of ${subject(first)}`, "it"] : ["inputs", "your program"];
  const pattern = `On the ${bad.length + good.length} ${tried} that we tried, ${who} fails whenever ${feature}, and on no other.`;
  const smallest = first?.steps
    ? await smallestCallWords(failed, tests, bench, evidence, isSecret)
    : smallestWords(failed, tests);
  return { notes: [...(feature ? [pattern] : []), ...smallest] };
};
