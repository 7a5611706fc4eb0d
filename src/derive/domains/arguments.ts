// The values that one function, or one program, is given together.
import { isCollection, numberIn, whole } from "../../calls/values.js";
import type { Value } from "../../model/calls.js";
import { between, oneOf } from "../values.js";
import type { Clues, Place, Reach } from "./clues.js";
import { type Domain, domainOf, lengthOf } from "./domain.js";
import { type Drawing, drawValue } from "./draw.js";
import { smallerValues } from "./shrink.js";

/** What holds between two arguments in all the given calls. One that is not `isKept` is only drawn more often. */
interface Relation {
  kind: "same-length" | "is-length" | "index" | "count" | "at-most";
  own: number;
  other: number;
  isKept: boolean;
}

export interface Setting extends Pick<Place, "isInner" | "isChecked"> {
  names: string[];
  clues: Clues;
}

const indexNames = /^([ijk]|idx|index|pos(ition)?|start|end|size|width|window|days|row|col(umn)?)$/i;
const [lowNames, highNames] = [
  /^(lo|low(er)?|start|first|from|begin|left)\b|^min/i,
  /^(hi|high(er)?|upper|end|stop|last|to|right)\b|^max/i,
];
/** By so many calls, it is no chance that a relation holds in all. */
const callsForRelation = 4;

const hasLength = (value: Value): boolean => isCollection(value) || value.kind === "text";

function holds({ kind, own, other }: Omit<Relation, "isKept">, args: (Value | undefined)[]): boolean {
  const [a, b] = [args[own], args[other]];
  if (!a || !b) return false;
  const number = numberIn(a) ?? Number.NaN;
  if (kind === "at-most") return number <= (numberIn(b) ?? Number.NaN);
  if (!hasLength(b)) return false;
  if (kind === "same-length") return hasLength(a) && a.kind === b.kind && lengthOf(a) === lengthOf(b);
  if (a.kind !== "whole") return false;
  return kind === "is-length"
    ? number === lengthOf(b)
    : kind === "index"
      ? number >= 0 && number < lengthOf(b)
      : number >= 1 && number <= lengthOf(b);
}

function relationsOf(samples: (Value | undefined)[][], { names, clues: { source } }: Setting): Relation[] {
  const places = [...(samples[0] ?? []).keys()];
  return places.flatMap((own) =>
    places.flatMap((other): Relation | [] => {
      const [name = "", otherName = ""] = [names[own], names[other]];
      const isIndex = name !== "" && new RegExp(`\\[${name}\\]|(charAt|get)\\(${name}\\)`).test(source);
      const reasons: Record<Relation["kind"], boolean> = {
        "same-length":
          /\bzip\(|same length/.test(source) ||
          new RegExp(`\\b${name}\\[(\\w+)\\][^]*\\b${otherName}\\[\\1\\]`).test(source),
        "is-length": /^(n|len(gth)?|size|count)$/.test(name) && !/\blen\(|\.(length|size)\b/.test(source),
        index: isIndex,
        count: indexNames.test(name),
        "at-most": lowNames.test(name) && highNames.test(otherName),
      };
      const kinds = (Object.keys(reasons) as Relation["kind"][]).filter(
        (kind) =>
          own !== other &&
          (kind !== "same-length" || own > other) &&
          samples.every((args) => holds({ kind, own, other }, args)),
      );
      const isShared = samples.length >= callsForRelation;
      const kind =
        kinds.find((each) => reasons[each]) ?? (isShared ? kinds[0] : kinds.findLast((each) => each !== "is-length"));
      return kind ? { kind, own, other, isKept: reasons[kind] || isShared } : [];
    }),
  );
}

export class Arguments {
  private readonly relations: Relation[];
  private readonly domains = new Map<Reach, (Domain | undefined)[]>();

  /** An argument that is no literal, such as an object, is `undefined`. */
  constructor(
    private readonly samples: (Value | undefined)[][],
    readonly setting: Setting,
  ) {
    this.relations = relationsOf(samples, setting);
  }

  draw(drawing: Drawing, reach: Reach): (Value | undefined)[] {
    const { draw } = drawing;
    const relations = this.relations.filter(
      ({ isKept, kind }) => (isKept && (reach !== "bold" || kind === "is-length")) || between(draw, 0, 2) === 0,
    );
    // With every argument at its farthest, few draws would pass the solution's assertions.
    const isCalm = (): boolean => reach !== "within" && between(draw, 0, 4) === 0;
    const domains = this.domainsAt(reach).map((domain, at) =>
      isCalm() && (reach === "bold" || domain?.kind === "number")
        ? this.domainsAt(reach === "bold" ? "likely" : "within")[at]
        : domain,
    );
    const args: (Value | undefined)[] = domains.map(() => undefined);
    // A plain value comes last, so that it can be one of a list's.
    for (const isPlain of [false, true]) {
      for (const [at, domain] of domains.entries()) {
        if (!domain || (domain.kind === "number") !== isPlain) continue;
        const twin = args[relations.find(({ kind, own }) => kind === "same-length" && own === at)?.other ?? -1];
        args[at] = drawValue(drawing, domain, twin && lengthOf(twin));
      }
    }
    for (const { kind, own, other } of relations) {
      const [a, b] = [args[own], args[other]];
      if (!a || !b || kind === "same-length") continue;
      if (kind === "at-most") {
        if (!holds({ kind, own, other }, args) && a.kind === b.kind) [args[own], args[other]] = [b, a];
        continue;
      }
      const [first, most] =
        kind === "is-length" ? [lengthOf(b), lengthOf(b)] : kind === "index" ? [0, lengthOf(b) - 1] : [1, lengthOf(b)];
      const domain = domains[own];
      const hasFloor = kind !== "is-length" && reach !== "within" && domain?.kind === "number";
      const least = hasFloor ? Math.max(first, Math.ceil(domain.least)) : first;
      if (least <= most)
        args[own] = whole(
          oneOf(draw, [
            least,
            most,
            between(draw, least, most),
            between(draw, least, Math.min(most, least + 2)),
            Math.min(most, least + 1),
          ]),
        );
    }
    return args;
  }

  /** Whether some arguments have what the given ones are taken to need. */
  areRelated(args: (Value | undefined)[]): boolean {
    return this.relations.every((relation) => !relation.isKept || holds(relation, args));
  }

  /** The same arguments with one of them smaller. */
  *smaller(args: (Value | undefined)[]): Iterable<(Value | undefined)[]> {
    for (const [at, domain] of this.domainsAt("within").entries()) {
      const value = args[at];
      for (const smaller of domain && value ? smallerValues(domain, value) : []) {
        const length = this.relations.find(({ kind, other, isKept }) => kind === "is-length" && other === at && isKept);
        const changed = length
          ? args.with(at, smaller).with(length.own, whole(lengthOf(smaller)))
          : args.with(at, smaller);
        if (this.areRelated(changed)) yield changed;
      }
    }
  }

  private domainsAt(reach: Reach): (Domain | undefined)[] {
    const { names, ...rest } = this.setting;
    const domains =
      this.domains.get(reach) ??
      (this.samples[0] ?? []).map((_, at) => {
        const column = this.samples.flatMap((args) => args[at] ?? []);
        return column.length === this.samples.length
          ? domainOf(column, { ...rest, name: names[at] ?? "", reach, isAlone: this.samples[0]?.length === 1 })
          : undefined;
      });
    this.domains.set(reach, domains);
    return domains;
  }
}
