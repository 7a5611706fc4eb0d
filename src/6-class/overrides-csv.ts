import { columnOf, numberIn, readTable } from "../files/csv.js";
import { textOfFile } from "../files/text.js";
import { type Decision, mostPointsFor, type TestDecision, totalItem } from "../model/decision.js";
import { UsageError } from "../model/errors.js";
import { sumOfPoints } from "../model/points.js";
import type { ItemResult } from "../model/results.js";

export const overridesHeader = "student,item,points,comment,adjust\n";

export interface OverrideRow extends Decision {
  /** A student's id, a finding's, a group's, or `*`. */
  student: string;
  /** The file and line, for messages. */
  place: string;
  /** Its points were written with a plus sign. */
  isSigned: boolean;
}

export interface RulingRow extends TestDecision {
  place: string;
}

type Target = Pick<ItemResult, "id" | "maxScore">;
type Cells = Record<(typeof columns)[number], string>;
type Fault = (message: string) => UsageError;

const columns = ["student", "item", "points", "comment", "adjust", "line", "lateness"] as const;
const testPrefix = /^test:\s*/i;
const attemptPrefix = /^attempt:\s*/i;

function rulingIn({ student, item, points, adjust, comment }: Cells, fault: Fault): TestDecision {
  const action = points.toLowerCase();
  if (student !== "*") throw fault("a test is dropped or credited for the whole class, so the student should be *");
  if ((action !== "drop" && action !== "credit" && action !== "keep") || adjust !== "")
    throw fault("for a test, the points should be the word drop, credit or keep, with nothing under adjust");
  return { check: item.replace(testPrefix, ""), action, comment };
}

function whomOf(student: string): Pick<OverrideRow, "student" | "scope"> {
  const [, kind, id = ""] = /^(finding|group):\s*(.*)$/i.exec(student) ?? [];
  if (kind) return { student: id, scope: kind.toLowerCase() === "group" ? "group" : "finding" };
  return { student, scope: student === "*" ? "class" : "student" };
}

function scoreIn(cells: Cells, { id, maxScore }: Target, fault: Fault): Pick<Decision, "points" | "adjust" | "stands"> {
  if (cells.points !== "" && cells.adjust !== "")
    throw fault("give either points or adjust, and leave the other empty");
  if (cells.adjust !== "") {
    const adjust = numberIn(cells.adjust.replace(/^[−–]/, "-"));
    if (adjust !== undefined && Math.abs(adjust) <= maxScore) return { adjust: sumOfPoints([adjust]) };
    throw fault(`adjust for ${id} should be a number from -${maxScore} to ${maxScore}, not "${cells.adjust}"`);
  }
  if (cells.points.toLowerCase() === "stands") return { stands: true };
  if (cells.points === "" && cells.comment !== "") return {};
  const points = numberIn(cells.points);
  const most = mostPointsFor({ id, maxScore });
  if (points !== undefined && points >= 0 && points <= most) return { points: sumOfPoints([points]) };
  const advice = points !== undefined && points < 0 ? "; to take points off, put it in a column called adjust" : "";
  throw fault(`the points for ${id} should be a number from 0 to ${most}, not "${cells.points}"${advice}`);
}

function placeIn({ line, points, comment }: Cells, fault: Fault): Decision["onCode"] {
  const [, file, number] = /^(?:(.+):)?\s*([1-9]\d*)$/.exec(line) ?? [];
  if (!number) throw fault(`the line should be written as 12 or as main.c:12, not "${line}"`);
  if (points !== "" || comment === "")
    throw fault("a row with a line needs a comment, and may have adjust but not points");
  return { file, line: Number(number) };
}

function latenessIn({ lateness, item, points }: Cells, fault: Fault): boolean {
  if (!/^(before|after)$/i.test(lateness)) throw fault(`lateness should be before or after, not "${lateness}"`);
  if (item.toLowerCase() !== totalItem || numberIn(points) === undefined)
    throw fault("lateness goes only with points for the total");
  return lateness.toLowerCase() === "after";
}

function attemptIn({ student, item, points, adjust, comment }: Cells, fault: Fault): Omit<OverrideRow, "place"> {
  const [whom, number] = [whomOf(student), item.replace(attemptPrefix, "")];
  if (whom.scope !== "student" || !/^[1-9]\d*$/.test(number) || points + adjust !== "")
    throw fault("an attempt is chosen for one student, by its number as in attempt:1, and with no points");
  return { ...whom, item: totalItem, attempt: Number(number), comment, isSigned: false };
}

function decisionIn(cells: Cells, targets: Target[], fault: Fault): Omit<OverrideRow, "place"> {
  if (attemptPrefix.test(cells.item)) return attemptIn(cells, fault);
  const name = cells.item || (cells.points === "" ? totalItem : "");
  const target = targets.find(({ id }) => id.toLowerCase() === name.toLowerCase());
  if (!target) throw fault(`the item should be one of ${targets.map(({ id }) => id).join(", ")}, not "${name}"`);
  return {
    ...whomOf(cells.student),
    item: target.id,
    ...(cells.line !== "" && { onCode: placeIn(cells, fault) }),
    ...scoreIn(cells, target, fault),
    ...(cells.lateness !== "" && { afterLateness: latenessIn(cells, fault) }),
    comment: cells.comment,
    isSigned: cells.points.startsWith("+"),
  };
}

/** What two rows may not both decide. Comments decide nothing, so there may be any number of them. */
function subjectOf(row: OverrideRow | RulingRow): string | undefined {
  if ("check" in row) return `the test ${row.check}`;
  if (row.attempt) return `the attempt for ${row.student}`;
  if (row.onCode || (row.points ?? row.adjust) === undefined) return undefined;
  return `${row.item} for ${["group", "finding"].includes(row.scope) ? `${row.scope}:` : ""}${row.student}`;
}

/** Reads and checks the instructor's overrides. A file that is absent or empty holds none. */
export function parseOverrides(
  bytes: Buffer | undefined,
  file: string,
  items: Target[],
  maxScore?: number,
): (OverrideRow | RulingRow)[] {
  if (!bytes || textOfFile(bytes).trim() === "") return [];
  const isHeader = (headings: string[]): boolean => columns.slice(0, 3).every((name) => headings.includes(name));
  const table = readTable(bytes, file, isHeader, "student, item and points");
  const at = Object.fromEntries(columns.map((name) => [name, columnOf(table, name)]));
  const targets = [...items, { id: totalItem, maxScore: maxScore ?? sumOfPoints(items.map((item) => item.maxScore)) }];
  const commentFollowsPoints = table.delimiter === "," && columnOf(table, "comment") === columnOf(table, "points") + 1;
  const seen = new Map<string, number>();

  return table.rows.map(({ cells: all, line }) => {
    const place = `${file}:${line}`;
    const fault: Fault = (message) => new UsageError(`${place}: ${message}.`);
    const cellAt = (name: string): string => (all[at[name] ?? -1] ?? "").replaceAll("\r\n", "\n");
    const cells = Object.fromEntries(columns.map((name) => [name, cellAt(name)])) as Cells;
    const beyond = all.slice(table.header.cells.length).filter(Boolean);
    if (cells.points === "" && at.adjust === -1 && numberIn(beyond[0]) !== undefined)
      throw fault("there is a number past the last column; add adjust to the header row");
    if (beyond.length > 0 || (commentFollowsPoints && /^\d{1,2}$/.test(cells.comment))) {
      throw fault(
        "a comma has split a cell; write 7.5 for a decimal, and put a comment with commas in quotation marks",
      );
    }
    if (table.delimiter === "," && cells.comment !== "" && /^\p{L}/u.test(cells.adjust))
      throw fault(
        `adjust should be a number, not "${cells.adjust}"; if a comma has split a cell, put the comment in quotation marks`,
      );
    if (cells.student === "") throw fault("the student is missing");
    const row = {
      ...(testPrefix.test(cells.item) ? rulingIn(cells, fault) : decisionIn(cells, targets, fault)),
      place,
    };
    const subject = subjectOf(row);
    const earlier = subject && seen.get(subject.toLowerCase());
    if (earlier) throw fault(`line ${earlier} already sets ${subject}`);
    if (subject) seen.set(subject.toLowerCase(), line);
    return row;
  });
}
