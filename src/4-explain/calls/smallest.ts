// Cuts a failing call down for as long as it fails in the same way.
import type { Evidence } from "../../3-observe/evidence.js";
import type { Observation } from "../../3-observe/observation.js";
import { showAnswer } from "../../model/answers.js";
import type { NamedCase } from "../../model/case.js";
import type { Workbench } from "../workbench.js";
import { callDifference } from "./difference.js";
import { callFailureOf } from "./failure.js";

const [maxTries, longestQuote] = [60, 200];

const sizeOf = ({ kase }: Observation): number => kase.input.join("").length;

async function shrunk(
  start: Observation,
  tests: NamedCase[],
  bench: Workbench,
  { observer }: Evidence,
  isSecret: (kase: NamedCase) => boolean,
): Promise<Observation> {
  const { CallShape, textOfTest } = await import("../../derive/domains/calls.js");
  const shape = new CallShape(tests.map(({ steps = [] }) => steps));
  const tried = new Set<string>();
  const smallerThan = async (from: Observation): Promise<Observation | undefined> => {
    for (const test of shape.smaller((await callFailureOf(from))?.steps ?? [])) {
      if (tried.has(textOfTest(test))) continue;
      if (tried.add(textOfTest(test)).size > maxTries) break;
      const kase = await bench.answered(test, from.kase);
      const seen = kase && !isSecret(kase) ? await observer.observeOnce(kase) : undefined;
      if (seen?.transcript.limit) break;
      if (seen?.transcript.ending === start.transcript.ending && (await observer.plan.faultsOf(seen)).length > 0)
        return seen;
    }
    return undefined;
  };
  let smallest = start;
  for (let next = await smallerThan(smallest); next; next = await smallerThan(smallest)) smallest = next;
  return smallest;
}

/** A sentence on the smallest call that fails, if that is smaller than any test which does. */
export async function smallestCallWords(
  failed: Observation[],
  tests: Observation[],
  bench: Workbench,
  evidence: Evidence,
  isSecret: (kase: NamedCase) => boolean,
): Promise<string[]> {
  const [start] = failed.filter(({ transcript }) => !transcript.limit).sort((a, b) => sizeOf(a) - sizeOf(b));
  const smallest =
    start &&
    (await shrunk(
      start,
      tests.map(({ kase }) => kase),
      bench,
      evidence,
      isSecret,
    ));
  const failure =
    smallest &&
    !tests.some(({ kase }) => kase.input.join() === smallest.kase.input.join()) &&
    (await callFailureOf(smallest));
  if (!failure) return [];
  const { label, expected, actual, kind } = callDifference(failure, { asText: true });
  const [calls = "", right = "", own = ""] = [failure.written.join(" ⏎ "), expected, actual].map((each) =>
    showAnswer(each).trimEnd().replaceAll("\n", " ⏎ "),
  );
  if ([calls, right, own].some(({ length }) => length > longestQuote)) return [];
  const quoted = (text: string): string =>
    kind === "described" && label.endsWith("does") ? text : text === "" ? "nothing" : `\`${text}\``;
  return [
    `The smallest call on which we saw it fail is \`${calls}\`. We compared ${label}. Expected: ${quoted(right)}. Yours: ${quoted(own)}.`,
  ];
}
