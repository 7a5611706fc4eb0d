import fc from "fast-check";
import type { Suite } from "../model/assignment.js";
import { type Case, type NamedCase, sizeOf } from "../model/case.js";
import { hashOf } from "../model/hash.js";

const classSizes = [10, 7, 5];
const smallSizes = [1, 2, 3, 4, 6];
const defaultCount = 10;
/** Draws from here on are never among the class's own cases. */
const freshStart = 1000;

function sampleOf(arbitrary: fc.Arbitrary<Case>, name: string): Case[] {
  return fc.sample(arbitrary, { seed: Number.parseInt(hashOf([name]).slice(0, 7), 16), numRuns: 1, unbiased: true });
}

/** The cases of one suite at one seed. Each is made once, so that a whole class shares it and its expected answers. */
export class Cases {
  private readonly drawn = new Map<string, NamedCase>();
  private readonly arbitraries = new Map<string, fc.Arbitrary<Case>[]>();

  constructor(
    private readonly suite: Suite,
    private readonly seed: number,
  ) {}

  /** What every program is run on. */
  forClass(group: string): NamedCase[] {
    const fixed = this.suite.fixedCases.filter((kase) => kase.group === group);
    const random = this.draw(group, 0, this.countOf(group), (index) => classSizes[index % classSizes.length] ?? 10);
    return [...fixed, ...random];
  }

  /** Cases that no program has been run on yet; each round has others. */
  fresh(group: string, round: number): NamedCase[] {
    const count = Math.max(24, 2 * this.countOf(group));
    return this.draw(group, freshStart * (round + 1), count, (index) => 4 + (index % 7));
  }

  /** Small cases, the smallest first. Sampling sizes upward gets further than shrinking a large failure. */
  small(group: string): NamedCase[] {
    const count = Math.max(8, 2 * this.countOf(group));
    const cases = smallSizes.flatMap((size) => this.draw(group, 0, count, () => size));
    const distinct = new Map(cases.map((kase) => [JSON.stringify([kase.files, kase.input]), kase]));
    return [...distinct.values()].sort((a, b) => sizeOf(a) - sizeOf(b));
  }

  /** What the assignment can cut a case down to. Each id says which cut it was. */
  shrunk(kase: NamedCase): NamedCase[] {
    const smaller = kase.hidden ? [] : (this.suite.assignment.shrink?.(kase) ?? []);
    return smaller.map((each, at) => ({ ...each, id: `${kase.id}+${at}`, group: kase.group, hidden: false }));
  }

  /** The case behind an id that a report printed. A random case's id holds its own seed. */
  byId(id: string): NamedCase | undefined {
    const [, group = "", seed, size, index] = /^(.+)\.(\d+)\.(\d+)\.(\d+)$/.exec(id) ?? [];
    const fixed = this.suite.fixedCases.find((kase) => kase.id === id);
    const [, whole, cut] = /^(.+)\+(\d+)$/.exec(id) ?? [];
    const parent = whole === undefined || fixed ? undefined : this.byId(whole);
    if (parent) return this.shrunk(parent)[Number(cut)];
    if (fixed || Number(size) < 1 || Number(size) > 10) return fixed;
    return new Cases(this.suite, Number(seed)).draw(group, Number(index), 1, () => Number(size))[0];
  }

  private countOf(group: string): number {
    const kinds = this.kinds(group, 10).length;
    return this.suite.assignment.groups[group]?.count ?? (kinds > 1 ? kinds : defaultCount);
  }

  private kinds(group: string, size: number): fc.Arbitrary<Case>[] {
    const key = `${group}.${size}`;
    const kinds = this.arbitraries.get(key) ?? [this.suite.assignment.groups[group]?.random?.(size) ?? []].flat();
    this.arbitraries.set(key, kinds);
    return kinds;
  }

  private draw(group: string, start: number, count: number, sizeAt: (index: number) => number): NamedCase[] {
    if (!this.suite.assignment.groups[group]?.random) return [];
    return Array.from({ length: count }, (_, offset) => this.one(group, sizeAt(start + offset), start + offset)).flat();
  }

  private one(group: string, size: number, index: number): NamedCase[] {
    const id = `${group}.${this.seed}.${size}.${index}`;
    const known = this.drawn.get(id);
    if (known) return [known];
    const kinds = this.kinds(group, size);
    const kind = kinds[index % kinds.length];
    const { vary } = this.suite.assignment;
    const drawn = kind ? sampleOf(kind, vary ? `${group}.1.${size}.${index}` : id) : [];
    const cases = vary ? drawn.flatMap((kase) => sampleOf(vary(kase), id)) : drawn;
    return cases.map((kase) => {
      const named = { ...kase, id, group, hidden: false };
      this.drawn.set(id, named);
      return named;
    });
  }
}
