import type { Cases } from "../../3-observe/cases.js";
import { cellsOf } from "../../assignment/call-answers.js";
import { findGrid } from "../../compare/text-grid.js";
import type { Look } from "../../model/assignment.js";
import type { NamedCase } from "../../model/case.js";
import { takesIn } from "../../model/checks.js";
import { type Hypothesis, namesOf, without } from "../hypothesis.js";
import { type Facts, Judgement } from "../judgement.js";
import { type Diagnosis, search } from "./search.js";

const maxRounds = 3;
/** Fresh runs for each rival, and for each mistake's claim that the program is right elsewhere. */
const runsToTellApart = 6;
const runsThatAgree = 8;
const runsThatAgreeInGroup = 5;

/** Searches, tries the answer on fresh cases that tell it from its rivals, and searches again until it stands. */
export async function diagnose(facts: Facts): Promise<Judgement> {
  const { assignment, cases } = facts.plan;
  let diagnosis = await search(facts);
  for (let round = 0; round < maxRounds && diagnosis.best.hypothesis.length > 0; round++) {
    const fresh = await testingCases(diagnosis, cases, round);
    if (fresh.length === 0) break;
    await facts.evidence.gather(fresh);
    const earlier = namesOf(diagnosis.best.hypothesis);
    diagnosis = await search(facts);
    if (namesOf(diagnosis.best.hypothesis) === earlier) break;
  }
  if (!facts.plan.key.suite.reference && (await isChance(diagnosis.best))) return new Judgement(facts, []);
  // With random cases to draw on, rivals that remain behave the same. Without, they only could not be told apart.
  const hasRandomCases = Object.values(assignment.groups).some((group) => group.random ?? group.explore);
  if (hasRandomCases || diagnosis.rivals.length === 0) return diagnosis.best;
  const smaller = new Judgement(facts, undisputed(diagnosis));
  for (const form of smaller.hypothesis)
    if ((await smaller.samplesOf(form)).length === 0) return new Judgement(facts, []);
  return smaller;
}

/** Among many wrong outputs, a small one is now and then the right one flipped. So most of a program's must show it. */
async function isChance(judgement: Judgement): Promise<boolean> {
  const [form] = judgement.hypothesis;
  if (!form) return false;
  const showing = new Set((await judgement.samplesOf(form)).map(({ observation }) => observation.kase));
  const programs = new Set([...showing].map(({ start }) => start?.program));
  const others = (await judgement.unnamedFailures()).filter(
    ({ observation: { kase, transcript } }) =>
      transcript.ending === "exited" &&
      programs.has(kase.start?.program) &&
      (kase.steps ? kase.steps.some(({ value }) => cellsOf(value)) : findGrid(kase.expected ?? "")),
  );
  return others.length > showing.size;
}

function undisputed({ best, rivals }: Diagnosis): Hypothesis {
  return best.hypothesis.filter(({ mistake }) =>
    rivals.every((rival) => rival.some((other) => other.mistake === mistake)),
  );
}

async function testingCases({ best, rivals }: Diagnosis, cases: Cases, round: number): Promise<NamedCase[]> {
  const { oracle, evidence } = best.facts;
  const chosen = new Set<NamedCase>();
  const choose = async (looks: Look[], rival: Hypothesis, apart: boolean, count: number): Promise<void> => {
    const goal = chosen.size + count;
    for (const { kase, look } of interleave(looks, cases, round)) {
      if (chosen.size >= goal) return;
      const prediction = evidence.about(kase) ? undefined : await oracle.prediction(best.hypothesis, kase, look);
      if (prediction === undefined) continue;
      if ((prediction !== (await oracle.prediction(rival, kase, look))) === apart) chosen.add(kase);
    }
  };
  const explained = new Set<Look>();
  for (const form of best.hypothesis) {
    const rest = without(best.hypothesis, form);
    const looks = await best.looksExplained(rest);
    await choose(looks, rest, true, runsToTellApart);
    await choose(looks, rest, false, runsThatAgree);
    // A mistake that only excuses, as "square grids only" does, rests wholly on the program being right elsewhere.
    const onePerGroup = form.variant.steps ? [] : new Map(looks.map((look) => [look.group, look])).values();
    for (const look of onePerGroup) await choose([look], rest, false, runsThatAgreeInGroup);
    for (const look of looks) explained.add(look);
  }
  for (const rival of rivals) await choose([...explained], rival, true, runsToTellApart);
  return [...chosen];
}

/** One fresh case from each look in turn, so that a small budget still reaches them all. */
function interleave(looks: Look[], cases: Cases, round: number): { kase: NamedCase; look: Look }[] {
  return looks
    .flatMap((look) =>
      cases
        .fresh(look.group, round)
        .filter((kase) => takesIn(look, kase))
        .map((kase, index) => ({ kase, look, index })),
    )
    .sort((a, b) => a.index - b.index);
}
