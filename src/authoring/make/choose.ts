// Chooses the tests: varied ones first, then those that the solution's lines and its mutants call for.
import { type EditedFile, ownFilesOf } from "../../4-explain/copy.js";
import type { Signature } from "../../model/calls.js";
import { type Reached, reachedIn, unreached } from "../unrun-lines.js";
import { fairnessOf, rejectIfRandom } from "./fairness.js";
import { type MutantTrial, type Survivor, tryMutants } from "./mutants.js";
import { bySize, kindsOfAnswer, type Pool, poolOf, varied } from "./pool.js";
import type { Candidate, Subject } from "./subject.js";
import type { Workshop } from "./workshop.js";

export interface Choice {
  /** For each subject: its examples, and then the rest, the smallest first. */
  tests: Map<Subject, Candidate[]>;
  drawn: number;
  unreached: { file: string; lines: number[] }[];
  mutants: Omit<MutantTrial, "added">;
}

/** For the whole assignment, and the least for one function. */
const [inputs, leastInputs, tests, leastTests, mostTests] = [600, 90, 60, 12, 24];

/** A check that never says no, or never yes, would pass `return True`. */
function otherTruths({ subject, likely, bold }: Pool): Candidate[] {
  const known = new Set([...subject.examples, ...likely].flatMap(kindsOfAnswer));
  const isNew = (candidate: Candidate): boolean =>
    kindsOfAnswer(candidate).some((kind) => / (True|False)$/.test(kind) && !known.has(kind));
  return bold.filter(isNew).slice(0, 3);
}

export async function chooseTests(
  subjects: Subject[],
  workshop: Workshop,
  signatures: Signature[],
  tell: (step: string) => void,
): Promise<Choice> {
  const examples = subjects.flatMap((subject) => subject.examples);
  await rejectIfRandom(workshop, [...examples, ...examples]);
  const isFair = fairnessOf(workshop);
  const pools: Pool[] = [];
  for (const subject of subjects) {
    tell(subjects.length > 1 ? `Drawing inputs for ${subject.name}` : "Drawing inputs");
    const { likely, bold } = await poolOf(
      subject,
      Math.min(400, Math.max(leastInputs, Math.ceil(inputs / subjects.length))),
    );
    const fair = new Set<Candidate>();
    for (const candidate of [...likely, ...bold]) if (await isFair(candidate)) fair.add(candidate);
    pools.push({
      subject,
      likely: likely.filter((each) => fair.has(each)),
      bold: bold.filter((each) => fair.has(each)),
    });
  }
  const share = Math.min(mostTests, Math.max(leastTests, Math.round(tests / subjects.length)));
  const chosen = new Set([
    ...examples,
    ...pools.flatMap((pool) => [
      ...varied(pool, share - Math.min(3, pool.subject.examples.length)),
      ...otherTruths(pool),
    ]),
  ]);
  await rejectIfRandom(workshop, [...chosen]);

  tell("Looking for lines that no test reaches");
  const [likely = [], bold = []] = (["likely", "bold"] as const).map((key) =>
    pools.flatMap((pool) => pool[key]).sort(bySize),
  );
  const ordered = [...new Set([...chosen, ...likely, ...bold])];
  const reached = new Map<string, Reached[]>();
  for (const file of ownFilesOf(workshop.project))
    reached.set(
      file.source.handedInAs,
      await reachedIn(
        file,
        workshop.project,
        ordered.map(({ kase }) => kase),
        workshop.bench,
      ),
    );
  const reachers = new Set([...reached.values()].flat().map(({ by }) => by));
  for (const candidate of ordered) if (reachers.has(candidate.kase)) chosen.add(candidate);

  tell("Trying small edits of the solution");
  const functionAt = (file: string, line: number): Signature | undefined =>
    signatures.filter((each) => each.file === file && each.line <= line).sort((a, b) => b.line - a.line)[0];
  const isReached = ({ source: { handedInAs: file } }: EditedFile, line: number): boolean => {
    const statements = reached.get(file) ?? [];
    const isCalled =
      ordered[0]?.kase.steps === undefined ||
      statements.some((each) => each.by && each.line >= line && functionAt(file, each.line) === functionAt(file, line));
    return isCalled && !unreached(statements).includes(line);
  };
  const sparesFor = ({ file, line }: Survivor, isBoundary: boolean): Candidate[] => {
    const { name, owner = name } = functionAt(file, line) ?? {};
    const own = pools.filter(({ subject }) => subject.name === owner || subject.name === name);
    const isForBold = reached
      .get(file)
      ?.some((each) => each.line === line && bold.some(({ kase }) => kase === each.by));
    // Small and large take turns, since a small input reads better and a large one catches more.
    const mixed = (some: Candidate[]): Candidate[] => [
      ...new Set(some.toSorted(bySize).flatMap((each, at) => [each, some[at] as Candidate])),
    ];
    const from = own.length > 0 ? own : pools;
    return [
      ...mixed(from.flatMap((pool) => pool.likely)),
      ...(isBoundary || isForBold ? mixed(from.flatMap((pool) => pool.bold)) : []),
    ];
  };
  const { added, ...mutants } = await tryMutants(workshop, [...chosen], isReached, sparesFor);
  // Some seconds have passed, after which a solution that takes its seed from the clock answers otherwise.
  await rejectIfRandom(workshop, [...examples, ...added]);
  for (const candidate of added) chosen.add(candidate);
  return {
    tests: new Map(
      pools.map(({ subject, ...pool }) => [
        subject,
        [...subject.examples, ...[...pool.likely, ...pool.bold].filter((each) => chosen.has(each)).sort(bySize)],
      ]),
    ),
    drawn: likely.length + bold.length,
    unreached: [...reached]
      .map(([file, all]) => ({ file, lines: unreached(all) }))
      .filter(({ lines }) => lines.length > 0),
    mutants,
  };
}
