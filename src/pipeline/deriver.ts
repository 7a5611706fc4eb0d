import { mapTrees } from "../2-parse/trees.js";
import { numbers } from "../4-explain/nodes.js";
import { readingOf, readsTurns } from "../assignment/case-checks.js";
import { largestInt, numberInText } from "../compare/numbers.js";
import { sameText } from "../compare/text.js";
import { type Drawn, drawInputs } from "../derive/draw-inputs.js";
import { type Family, familiesOf } from "../derive/families.js";
import type { Reach } from "../derive/fields.js";
import { turningPoints } from "../derive/turning-points.js";
import type { NamedCase } from "../model/case.js";
import { ownSources, type Project } from "../model/project.js";
import { type FixedKind, invocationOf, type Runnable } from "../run/invocation.js";

/** A derived input, as a case with the solution's answer. It has the id of the case that it started from. */
export interface Derived extends Drawn {
  family: Family;
  kase: NamedCase;
}

const maxConstants = 12;
const maxCutOffs = 5;
const longestAnswer = 20_000;

const largestIn = (text = ""): number =>
  Math.max(0, ...(text.slice(0, longestAnswer).match(numberInText) ?? []).map((number) => Math.abs(Number(number))));

/** Derives inputs from the instructor's own, and has the solution answer them. */
export class Deriver {
  readonly families: Family[] = [];
  /** A case that the solution fails. Nothing is derived for its program, since the answers could not be trusted. */
  failedCase?: string;
  private cutOffs = 0;
  private kind: FixedKind = "piped";

  private constructor(
    private readonly solution: Runnable,
    private readonly constants: number[],
  ) {}

  static async create(cases: NamedCase[], source: Project, solution: Runnable): Promise<Deriver> {
    const literals = await mapTrees(source, (root) => root.descendantsOfType(numbers).map(({ text }) => Number(text)));
    // Small ones are mostly indexes and steps, and large ones the limits of the task.
    const constants = [...new Set(literals.flat().filter(Number.isFinite))]
      .sort((a, b) => b - a)
      .slice(0, maxConstants);
    const strings = ownSources(source).flatMap(({ outline }) => [...outline.strings]);
    const deriver = new Deriver(solution, [...new Set([0, ...constants])]);
    for (const family of familiesOf(cases, new Set(strings.map((text) => text.toLowerCase())))) {
      let failed = await deriver.firstFailed(family.cases);
      if (failed && deriver.kind === "piped" && deriver.families.length === 0) {
        // A solution may work only at a keyboard.
        deriver.kind = "typed";
        failed = await deriver.firstFailed(family.cases);
      }
      if (failed) deriver.failedCase = failed.id;
      else deriver.families.push(family);
    }
    return deriver;
  }

  /** Up to `count` for each of the assignment's programs. */
  async derive(count: number, seed: number, reach: Reach): Promise<Derived[]> {
    const all: Derived[] = [];
    for (const family of this.families) {
      for (const drawn of drawInputs(family.shape, { count, seed, reach, constants: this.constants })) {
        const derived = await this.answered(family, drawn);
        if (derived) all.push(derived);
      }
    }
    return all;
  }

  /** Inputs on either side of each place where the solution's answer turns into one of another kind. */
  async atTurningPoints(): Promise<Derived[]> {
    const all: Derived[] = [];
    for (const family of this.families)
      all.push(...(await turningPoints(family.shape, (drawn) => this.answered(family, drawn))));
    return all;
  }

  /** Nothing if the solution fails on the input, which is then taken to be outside the handout. */
  async answered(family: Family, drawn: Drawn): Promise<Derived | undefined> {
    const kase = family.caseWith(drawn);
    const expected = this.cutOffs < maxCutOffs ? await this.outputFor(kase) : undefined;
    if (expected === undefined || expected.length > longestAnswer) return undefined;
    const isNew = (test: (output?: string) => boolean): boolean =>
      test(expected) && !family.cases.some((own) => test(own.expected));
    // No student was told to expect these.
    const isOdd =
      isNew((text) => largestIn(text) > largestInt) ||
      isNew((text = "") => /\b(nan|inf(inity)?)\b|-0\.0+\b/i.test(text));
    return isOdd ? undefined : { ...drawn, family, kase: { ...kase, expected } };
  }

  async firstFailed(cases: NamedCase[]): Promise<NamedCase | undefined> {
    for (const kase of cases) {
      const output = await this.outputFor(kase);
      if (output === undefined || !sameText(output, kase.expected ?? "", kase.comparison ?? { mode: "default" }))
        return kase;
    }
    return undefined;
  }

  private async outputFor(kase: NamedCase): Promise<string | undefined> {
    const run = await this.solution({
      ...invocationOf(kase, readsTurns(kase) ? "typed" : this.kind),
      faultsIn: async ({ ending }) => (ending === "exited" ? [] : [ending]),
    });
    this.cutOffs += Number(run.limit !== undefined);
    return run.ending === "exited" ? readingOf(kase)(run) : undefined;
  }
}
