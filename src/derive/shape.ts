import { isNumber } from "../compare/tokens.js";
import { groupBy } from "../model/group-by.js";
import { type Count, countsIn, holds, lineCount, mayCount, recounted } from "./counts.js";
import { admits, type Field, fieldOf, type Reach, rangeOf } from "./fields.js";
import { type Input, isAlike } from "./input.js";
import { type Placed, type Property, sharedProperties } from "./properties.js";
import { type Place, Roles } from "./roles.js";

/** A single character that most tests type in a line of its own is taken for a choice from a menu. */
const [menuShare, leastTestsForMenu] = [0.6, 4];

/** What all the inputs of one program share. */
export class Shape {
  readonly roles: Roles;
  /** Whether lines may be added and removed. */
  readonly hasLikeLines: boolean;
  /** Whether values may be added to and removed from a line. */
  readonly hasLists: boolean;
  private readonly counts: Count[];
  private readonly fields = new Map<string, Field>();
  /** The roles that may count something, in a way that was not found out. Their tokens are left as they are. */
  private readonly doubtful = new Set<string>();
  private readonly hasMenu: boolean;
  private readonly properties: Property[];

  constructor(
    readonly inputs: Input[],
    keywords: ReadonlySet<string>,
  ) {
    this.counts = countsIn(inputs);
    this.roles = new Roles(inputs, this.counts);
    const all = inputs.map((input) => this.placed(input));
    const places = inputs.flatMap((input) => this.roles.placesIn(input).map((place) => ({ ...place, input })));
    const isCounted = (start: string): boolean => this.counts.some(({ size }) => size.name.startsWith(start));
    const hasUncounted =
      (!isAlike(inputs.map(lineCount.of)) && !isCounted("lines")) ||
      (places.some(({ isInList }) => isInList) && !isCounted("tokens") && !isCounted("characters"));
    for (const [role, alike] of groupBy(places, ({ role }) => role)) {
      const texts = alike.map(({ text }) => text);
      this.fields.set(role, fieldOf(texts, keywords));
      const counting = alike.filter(({ input, row, column, isInBody }) => isInBody && mayCount(input, row, column));
      const isLoneCount = (place: (typeof alike)[number]): boolean =>
        !place.isInBody &&
        !place.isInList &&
        !this.isCount(place) &&
        /^\d+$/.test(place.text) &&
        Number(place.text) <= place.input.flat().length;
      if (2 * counting.length > alike.length || (hasUncounted && !isAlike(texts) && alike.every(isLoneCount)))
        this.doubtful.add(role);
    }

    const alone = inputs.flatMap((input) => [
      ...new Set(
        input.flatMap((line, row) =>
          line.length === 1 && this.roles.isInBody(input, row) ? (line[0]?.text ?? []) : [],
        ),
      ),
    ]);
    const isCommon = (times: number): boolean =>
      inputs.length >= leastTestsForMenu && times >= menuShare * inputs.length;
    this.hasMenu =
      !isCounted("lines") &&
      [...groupBy(alone, (text) => text)].some(([text, { length }]) => text.length === 1 && isCommon(length));

    const body = inputs.flatMap((input) =>
      input.flatMap((line, row) =>
        this.roles.isInBody(input, row) ? { line, role: this.roles.ofLine(input, row) } : [],
      ),
    );
    const areLike =
      isAlike(body.map(({ role }) => role)) || body.every(({ line }) => this.roles.isCommand(line[0]?.text));
    this.hasLists = this.doubtful.size === 0;
    this.hasLikeLines = this.hasLists && areLike && !this.hasMenu;

    const countRoles = new Set(places.flatMap((place) => (this.isCount(place) ? place.role : [])));
    const stopWords = places.flatMap(({ role, text }) => (role.includes("last") ? text : []));
    this.properties = sharedProperties(all, countRoles, stopWords);
  }

  /** The tokens that may be given other values. */
  freePlacesIn(input: Input): (Place & { field: Field })[] {
    return this.roles.placesIn(input).flatMap((place) => {
      const field = this.fields.get(place.role);
      const isKept =
        this.isCount(place) ||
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
      return field !== undefined && admits(field, place.text, this.isCount(place) ? forSizes : reach);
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

  private isCount({ row, column }: Place): boolean {
    return this.counts.some((count) => count.row === row && count.column === column);
  }

  private placed(input: Input): Placed {
    return { input, byRole: groupBy(this.roles.placesIn(input), ({ role }) => role) };
  }
}

function lettersIn(input: Input): number {
  return input.flat().reduce((sum, { text }) => sum + (isNumber(text) ? 1 : text.length), 0);
}
