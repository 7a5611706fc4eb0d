import { isNumber } from "../compare/tokens.js";
import { groupBy } from "../model/group-by.js";
import { type Count, countsIn, holds, isCount, lineCount, recounted } from "./counts.js";
import { doubtfulRoles, hasMenu, linesStandAlone } from "./doubts.js";
import { admits, type Field, fieldOf, type Reach, rangeOf } from "./fields.js";
import type { Input } from "./input.js";
import { type Placed, type Property, sharedProperties } from "./properties.js";
import { type Place, Roles } from "./roles.js";

/** What all the inputs of one program share. */
export class Shape {
  readonly roles: Roles;
  /** Whether lines may be added and removed. */
  readonly hasLikeLines: boolean;
  /** Whether values may be added to and removed from a line. */
  readonly hasLists: boolean;
  private readonly counts: Count[];
  private readonly fields = new Map<string, Field>();
  private readonly doubtful: Set<string>;
  private readonly hasMenu: boolean;
  private readonly properties: Property[];

  constructor(
    readonly inputs: Input[],
    keywords: ReadonlySet<string>,
  ) {
    this.counts = countsIn(inputs);
    this.roles = new Roles(inputs, this.counts);
    const places = inputs.flatMap((input) => this.roles.placesIn(input));
    for (const [role, alike] of groupBy(places, ({ role }) => role))
      this.fields.set(
        role,
        fieldOf(
          alike.map(({ text }) => text),
          keywords,
        ),
      );
    this.doubtful = doubtfulRoles(inputs, this.roles, this.counts);
    this.hasMenu = hasMenu(inputs, this.roles, this.counts);
    this.hasLists = this.doubtful.size === 0;
    this.hasLikeLines = this.hasLists && !this.hasMenu && linesStandAlone(inputs, this.roles);

    const countRoles = new Set(places.flatMap((place) => (isCount(place, this.counts) ? place.role : [])));
    const stopWords = places.flatMap(({ role, text }) => (role.includes("last") ? text : []));
    this.properties = sharedProperties(
      inputs.map((input) => this.placed(input)),
      countRoles,
      stopWords,
    );
  }

  /** The tokens that may be given other values. */
  freePlacesIn(input: Input): (Place & { field: Field })[] {
    return this.roles.placesIn(input).flatMap((place) => {
      const field = this.fields.get(place.role);
      const isKept =
        isCount(place, this.counts) ||
        this.doubtful.has(place.role) ||
        (this.hasMenu && input[place.row]?.length === 1 && place.text.length === 1);
      return field && field.kind !== "fixed" && !isKept ? { ...place, field } : [];
    });
  }

  /** The input with its counts put right, if it then has all that the instructor's share. */
  completed(draft: Input, reach: Reach): Input | undefined {
    const input = recounted(draft, this.counts);
    const placed = this.placed(input);
    // A longer list may not fit into the arrays that the handout allows.
    const forSizes = reach === "above" ? "within" : reach;
    const fits = (place: Place): boolean => {
      const field = this.fields.get(place.role);
      return field !== undefined && admits(field, place.text, isCount(place, this.counts) ? forSizes : reach);
    };
    const isOfUsualSize = (size: (input: Input) => number): boolean => {
      const sizes = this.inputs.map(size);
      const [least, greatest] = rangeOf({ least: Math.min(...sizes), greatest: Math.max(...sizes) }, forSizes);
      return size(input) >= least && size(input) <= greatest;
    };
    const isSound =
      [...placed.byRole.values()].flat().every(fits) &&
      [lineCount.of, (each: Input) => each.flat().length, lettersIn].every(isOfUsualSize) &&
      this.counts.every((count) => holds(count, input)) &&
      this.properties.every((property) => property(placed));
    return isSound ? input : undefined;
  }

  private placed(input: Input): Placed {
    return { input, byRole: groupBy(this.roles.placesIn(input), ({ role }) => role) };
  }
}

function lettersIn(input: Input): number {
  return input.flat().reduce((sum, { text }) => sum + (isNumber(text) ? 1 : text.length), 0);
}
