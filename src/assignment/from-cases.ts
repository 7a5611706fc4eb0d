import { upsideDown } from "../compare/orientation.js";
import { areListsOfWords, isListOfNumbers, withDrawingUpsideDown, withGridChanged } from "../compare/text-grid.js";
import type { Grid } from "../model/answers.js";
import { firstItemThatShowsIt, type Item, type Specification } from "../model/assignment.js";
import type { Case, Setup } from "../model/case.js";
import { orientationMistakes } from "./api.js";
import { callResults, gridMakersIn, turnedResults } from "./call-answers.js";
import { answersOf, checkOf, readsTurns, storedCases } from "./case-checks.js";
import type { StoredCase } from "./case-files.js";
import { matchesPattern } from "./case-settings.js";
import type { SettingsFile } from "./settings.js";
import { sourceChecksOf } from "./source-checks.js";
import { whitespaceRemarks } from "./whitespace-remarks.js";

/** It is true of a grid that is returned, as of one that is printed. */
const turnAdvice =
  "Your grid has the right cells in the wrong places. Check which of your two indexes picks the row and which the column, and in which direction each runs.";

const allOrNothingWords = " (all or nothing)";

function rubricOf({ settings, errorAt }: SettingsFile, cases: StoredCase[]): Item<object>[] {
  const left = new Set(cases);
  const unscored = cases.filter(({ weight }) => weight === 0);
  const items = settings.rubric ?? [{ id: "tests", title: "Tests", points: 100, cases: ["*"] }];
  const rubric = items.flatMap((item, index): Item<object> | [] => {
    if (items.findIndex((other) => other.id === item.id) < index)
      throw errorAt(["rubric", index, "id"], "another item has this id");
    if (item.manual) return [];
    // Keeping the rules earns nothing until the program does something.
    const rules = sourceChecksOf(item).map((check) => ({ ...check, needsAny: cases.map(({ id }) => id) }));
    if (!item.cases?.length && rules.length === 0)
      throw errorAt(["rubric", index], "expected cases, requires, forbids, style or bannedImports, or manual: true");
    const checks = (item.cases ?? []).flatMap((pattern, position) => {
      const taken = [...left].filter(({ id }) => matchesPattern(id, pattern));
      if (taken.length === 0) {
        throw errorAt(
          ["rubric", index, "cases", position],
          `expected a case that no earlier entry took, but ${pattern} matches none`,
        );
      }
      for (const kase of taken) left.delete(kase);
      return taken.filter((kase) => item.points === 0 || !unscored.includes(kase)).map(checkOf);
    });
    if (checks.length + rules.length === 0)
      throw errorAt(["rubric", index], "expected a test that has points of its own");
    const { id, title = id, points, allOrNothing } = item;
    // A report must say why one test can cost so much.
    const isSaid = !allOrNothing || title.endsWith(allOrNothingWords);
    return {
      id,
      title: isSaid ? title : title + allOrNothingWords,
      points,
      ...(allOrNothing && { allOrNothing }),
      checks: [...checks, ...rules],
    };
  });
  const apart = unscored.filter(({ id }) => !rubric.some(({ checks }) => checks.some((check) => check.id === id)));
  if (apart.length > 0)
    rubric.push({ id: "no-points", title: "Tests without points", points: 0, checks: apart.map(checkOf) });
  const unused = [...left].slice(0, 5).map(({ id }) => id);
  if (unused.length > 0)
    throw errorAt(["rubric"], `expected every case in some item, but none has ${unused.join(", ")}`);
  rubric[0]?.checks.push(...whitespaceRemarks(cases, settings.costs?.spacing !== undefined));
  return rubric;
}

/** The specification of an assignment without code: one check for each case, against what is stored with that case. */
export function specificationOfCases(id: string, file: SettingsFile, cases: StoredCase[]): Specification {
  const printed = cases.flatMap(({ expected = "", steps }) => (steps ? [] : expected));
  const [listsNumbers, listsWords] = [printed.some(isListOfNumbers), areListsOfWords(printed)];
  const gridMakers = gridMakersIn(cases);
  const turned = (text: string, turn: (grid: Grid) => Grid): string => {
    // Numbers or words in the wrong order are a wrong answer, even where they happen to be equally long.
    if (listsWords || (listsNumbers && /^[-\d.\n]*$/.test(text))) return text;
    // A mirrored drawing has mostly lost its padding, and a transposed one is another drawing.
    return (turn === upsideDown && withDrawingUpsideDown(text)) || withGridChanged(text, turn);
  };
  const flips = orientationMistakes<object>({
    item: firstItemThatShowsIt,
    variants: (turn) => [
      {
        answers: (expected, kase: Case & Setup) =>
          kase.steps
            ? { ...expected, [callResults]: turnedResults(kase, gridMakers, turn) }
            : { ...expected, output: turned(String(expected.output), turn) },
      },
    ],
  });
  const starts = [...new Map(cases.map(({ start }) => [start?.id, start])).values()];
  return {
    id,
    title: id,
    groups: { [storedCases]: {} },
    read: answersOf,
    readsTurns,
    rubric: rubricOf(file, cases),
    mistakes: flips.map((mistake) => ({
      ...mistake,
      sometimes: true,
      ...(gridMakers.size > 0 && { message: turnAdvice }),
    })),
    starts: starts.some(Boolean) ? starts : undefined,
  };
}
