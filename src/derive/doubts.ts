// Where the structure of the inputs is not understood, it is left as it is.
import { groupBy } from "../model/group-by.js";
import { type Count, isCount, lineCount } from "./counts.js";
import { type Input, isAlike, signatureOf } from "./input.js";
import type { Place, Roles } from "./roles.js";

const [menuShare, leastTestsForMenu] = [0.6, 4];

const isCounted = (counts: Count[], what: RegExp): boolean => counts.some(({ size }) => what.test(size.name));

/** Whether a number further down may count what follows it, as in an input of several blocks. */
function mayCount(input: Input, row: number, column: number): boolean {
  const line = input[row] ?? [];
  const value = Number(line[column]?.text);
  const later = input.slice(row + 1);
  const block = later.findIndex((other) => other.length === line.length && signatureOf(other) === signatureOf(line));
  const sizes = column === 0 && line.length > 1 ? [line.length - 1] : [];
  const isApart = later[0] !== undefined && block !== 0;
  return [...sizes, ...(isApart ? [later[0]?.length, block < 0 ? later.length : block] : [])].includes(value);
}

/** The roles that may count something, in a way that was not found out. */
export function doubtfulRoles(inputs: Input[], roles: Roles, counts: Count[]): Set<string> {
  const places = inputs.flatMap((input) => roles.placesIn(input).map((place) => ({ ...place, input })));
  const hasUncounted =
    (!isAlike(inputs.map(lineCount.of)) && !isCounted(counts, /lines/)) ||
    (places.some(({ isInList }) => isInList) && !isCounted(counts, /tokens|characters/));
  const isSmallAndAlone = (place: Place & { input: Input }): boolean =>
    !place.isInBody &&
    !place.isInList &&
    !isCount(place, counts) &&
    /^\d+$/.test(place.text) &&
    Number(place.text) <= place.input.flat().length;
  const doubtful = [...groupBy(places, ({ role }) => role)].filter(([, alike]) => {
    const counting = alike.filter(({ input, row, column, isInBody }) => isInBody && mayCount(input, row, column));
    const varies = !isAlike(alike.map(({ text }) => text));
    return 2 * counting.length > alike.length || (hasUncounted && varies && alike.every(isSmallAndAlone));
  });
  return new Set(doubtful.map(([role]) => role));
}

/** A single character that most tests type on a line of its own is taken for a choice from a menu. */
export function hasMenu(inputs: Input[], roles: Roles, counts: Count[]): boolean {
  if (inputs.length < leastTestsForMenu || isCounted(counts, /lines/)) return false;
  const choicesIn = (input: Input): string[] =>
    input.flatMap(([first, second], row) =>
      first?.text.length === 1 && !second && roles.isInBody(input, row) ? first.text : [],
    );
  const choices = inputs.flatMap((input) => [...new Set(choicesIn(input))]);
  return [...groupBy(choices, (text) => text).values()].some(({ length }) => length >= menuShare * inputs.length);
}

/** Whether the lines that vary in number are all of one kind or all commands, so that none needs the one after it. */
export function linesStandAlone(inputs: Input[], roles: Roles): boolean {
  const body = inputs.flatMap((input) =>
    input.flatMap((line, row) => (roles.isInBody(input, row) ? { line, role: roles.ofLine(input, row) } : [])),
  );
  return isAlike(body.map(({ role }) => role)) || body.every(({ line }) => roles.isCommand(line[0]?.text));
}
