import { testFrameworks } from "../../languages/test-frameworks.js";
import { groupBy } from "../../model/group-by.js";
import { counted, listed } from "../../model/words.js";
import type { Listed } from "./list.js";

/** Accounts for every test that a framework found. */
export function accountOf({ listing, found, unasked }: Listed): string[] {
  const tests = listing.files.flatMap((file) => file.tests);
  const skipped = found.filter((test) => test.skipped !== undefined);
  const reasons = [...groupBy(skipped, (test) => test.skipped)].map(
    ([why, alike]) => alike.map(({ title }) => title).join(", ") + (why ? ` (${why})` : ""),
  );
  const whole = found.filter(({ isWhole }) => isWhole).map(({ title }) => title);
  const total = tests.reduce((sum, { points = 0 }) => sum + points, 0);
  const unmarked = found.filter(({ id, points }) => id && points === undefined).map(({ id = "" }) => id);
  const usual = tests.find(({ id }) => id === unmarked[0])?.points;
  const counts = [...groupBy(found, ({ framework }) => framework)].map(([framework, own]) => {
    const { name } = testFrameworks[framework];
    const where = framework === "command" ? "" : ` in ${counted(new Set(own.map(({ path }) => path)).size, "file")}`;
    const kept = own.filter(({ id }) => id).length;
    const outcome = kept === own.length ? "All are" : `${kept} ${kept === 1 ? "is" : "are"}`;
    return `${framework === "command" ? "The command" : name} found ${counted(own.length, "test")}${where}. ${outcome} imported.`;
  });
  return [
    ...counts,
    ...(skipped.length > 0
      ? [
          `The suite itself skips ${skipped.length}, which ${skipped.length === 1 ? "does" : "do"} not count: ${reasons.join("; ")}.`,
        ]
      : []),
    ...unasked.map(({ path, reason }) => `No test of ${path} counts: ${reason}.`),
    ...(whole.length > 0
      ? [
          `The parameters of these could not be listed without a working solution, so each is one test: ${listed(whole, 20)}.`,
        ]
      : []),
    ...(total > 0
      ? [`The suite gives its tests ${counted(Number(total.toFixed(2)), "point")}, and each keeps its share.`]
      : []),
    ...(total > 0 && unmarked.length > 0
      ? [`These have no points of their own, and get ${usual}: ${listed(unmarked, 20)}.`]
      : []),
  ];
}
