import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { asStudent, inProcess } from "../src/3-observe/in-process.js";
import { scoreEvaluation } from "../src/5-score/rubric.js";
import { loadAssignment } from "../src/assignment/load.js";
import { programWith, specimensOf } from "../src/authoring/verify-mistakes.js";
import { orientations } from "../src/compare/orientation.js";
import { unpredictable } from "../src/model/answers.js";
import { Examiner } from "../src/pipeline/examine.js";
import { assignmentOf } from "./support.js";

async function bench(name, seed = 1) {
  const loaded = await loadAssignment(name);
  // The built one holds the bundle's copy of the API, and the engine here is the source's.
  if (loaded.builtIn) loaded.assignment = (await import(`../reference/${name}/assignment.ts`)).default;
  const examiner = await Examiner.create(loaded, seed);
  const specimens = Object.fromEntries(specimensOf(loaded.assignment).map(({ id, changes }) => [id, changes[0]]));
  const score = async (cold) => scoreEvaluation(loaded.rubric, await examiner.examine({ cold }));
  return { loaded, specimens, score, having: (...changes) => score(programWith(loaded.assignment, changes)) };
}

const namesOf = ({ findings }) =>
  findings
    .filter(({ cost }) => cost > 0)
    .map(({ id }) => id)
    .sort();
const [scan, exam, daisies] = await Promise.all(["grid-scan", "grid-exam", "daisies"].map((name) => bench(name)));

describe.each([
  ["grid-scan", scan, ["y-from-top", "flipped-horizontally", "error-wording", "edge-off-by-one"]],
  ["grid-exam", exam, ["query-swapped", "rotated-180", "drops-last-value", "stores-long-value", "quit-fails"]],
  ["daisies", daisies, ["max-swapped", "message-boundary", "bounds-no-loop", "message-wording"]],
])("%s", (_, { specimens, having }, independent) => {
  test("an independent mistake is named, never raises the score, and the items add up", async () => {
    const property = fc.asyncProperty(fc.shuffledSubarray(independent, { minLength: 1, maxLength: 3 }), async (ids) => {
      const [fewer, more] = await Promise.all(
        [ids.slice(1), ids].map((each) => having(...each.map((id) => specimens[id]))),
      );
      expect(more.score).toBeLessThan(fewer.score);
      expect(namesOf(more)).toEqual(ids.toSorted());
      expect(more.items.reduce((sum, { score }) => sum + score, 0)).toBeCloseTo(more.score, 9);
    });
    await fc.assert(property, { seed: 3, numRuns: 6 });
  });
});

test("a harmless rewording never changes a score", async () => {
  const rewordings = fc.record({
    value: fc.constantFrom("$1 is at spot $2 $3", "At X=$2, Y=$3 I see '$1'.", "$1", "Row $3, column $2:\n  [$1]"),
    count: fc.constantFrom("We found $1 of $2", "$2 fills $1 of the 400 spots", "Option 4 says: $1", "$1"),
    heading: fc.constantFrom("", "-----------------", "*** A 2D GRID ***", "Here it is:"),
    lineEnd: fc.constantFrom("\n", " \n", "\n\n"),
    gap: fc.constantFrom(" ", "", "\t"),
  });
  const property = fc.asyncProperty(
    rewordings,
    fc.boolean(),
    async ({ value, count, heading, lineEnd, gap }, isTransposed) => {
      const { steps, reference } = exam.loaded.assignment;
      const reword = (line) =>
        line
          .replace(/^(\S) is at spot (\d+) (\d+)$/, value)
          .replace(/^We found (\d+) of (\S)$/, count)
          .replace("Initial Print:", heading)
          .replace(/^\S( \S)+$/gm, (row) => row.replaceAll(" ", gap))
          .replaceAll("\n", lineEnd);
      const changed = { ...steps, ...(isTransposed && exam.specimens.transposed(steps)) };
      const program = asStudent((io) =>
        reference({ ...io, print: (line = "") => io.write(reword(line) + lineEnd) }, changed),
      );
      expect((await exam.score(program)).score).toBe(isTransposed ? 95 : 100);
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 20 });
});

test("a flip is never named for a grid that cannot show it", async () => {
  const row = fc.array(fc.constantFrom("a", "b"), { minLength: 2, maxLength: 2 });
  const grids = fc.array(row, { minLength: 2, maxLength: 3 });
  const textOf = (grid) => grid.map((cells) => `${cells.join(" ")}\n`).join("");
  let named = 0;
  const property = fc.asyncProperty(grids, fc.constantFrom(...orientations), async (grid, flip) => {
    const printed = textOf(flip.apply(grid));
    const { score } = await bench(assignmentOf({ only: ["", textOf(grid)] }));
    const { findings } = await score(inProcess(async (io) => io.write(printed)));
    const fitting = orientations.filter(({ apply }) => textOf(apply(grid)) === printed);
    const canShowIt = printed !== textOf(grid) && fitting.length === 1;
    expect(findings.map(({ id }) => id)).toEqual(canShowIt ? [flip.id] : []);
    named += Number(canShowIt);
  });
  await fc.assert(property, { seed: 7, numRuns: 40 });
  expect(named).toBeGreaterThan(0);
});

test.each(["y-from-top", "xy-swapped", "count-off-by-one", "square-only", "negative-wrap", "edge-off-by-one"])(
  "%s is shown on a grid of at most 6 cells",
  async (id) => {
    for (const seed of [1, 2, 3]) {
      const { having, specimens } = await bench("grid-scan", seed);
      const [finding] = (await having(specimens[id])).findings;
      expect(finding.id).toBe(id);
      expect(Object.values(finding.example.files).join("").replace(/\s/g, "").length).toBeLessThanOrEqual(6);
    }
  },
);

test("a named mistake is found beside a bug that has no name, and the bug costs its own item", async () => {
  const brokenSouthWest = (steps) => ({
    spotsOf: (walk) => steps.spotsOf({ ...walk, direction: walk.direction.replace("SW", "E") }),
  });
  const result = await scan.having(brokenSouthWest, scan.specimens.transposed);
  expect([result.score, namesOf(result)]).toEqual([80, ["transposed"]]);
});

test("mistakes that cancel are judged by what the program does", async () => {
  expect(namesOf(await exam.having(exam.specimens["file-swapped"], exam.specimens.transposed))).toEqual([
    "input-swapped",
  ]);
});

test("a broken print costs the prints, and the rest is judged through option 1", async () => {
  const { items } = await exam.having(() => ({ showAgain: () => "later" }));
  expect(items.filter(({ score, maxScore }) => score < maxScore).map(({ id }) => id)).toEqual(["print"]);
});

test("a threshold that is far out is not called off by one", async () => {
  const result = await daisies.having((steps) => ({
    gatheringMessage: (total) => steps.gatheringMessage(total >= 1000 && total < 1100 ? 999 : total),
  }));
  expect([result.score, namesOf(result)]).toEqual([94.5, []]);
});

test("luck does not decide whether a skipped last spot is found", async () => {
  const skipsLast = specimensOf(daisies.loaded.assignment).find(({ id }) => id === "max-skips-spots").changes[1];
  for (let grading = 0; grading < 20; grading++) expect((await daisies.having(skipsLast)).score).toBe(95);
});

test("a seed always gives the same cases, and a case's id gives the case", async () => {
  const [first, again, other] = await Promise.all([1, 1, 2].map((seed) => Examiner.create(scan.loaded, seed)));
  const cases = first.cases.forClass("east-inside");
  expect(again.cases.forClass("east-inside")).toEqual(cases);
  expect(other.cases.forClass("east-inside").at(-1).files).not.toEqual(cases.at(-1).files);
  expect(other.cases.byId(cases.at(-1).id)).toEqual(cases.at(-1));
});

test.each(orientations)("$id is shown on a grid that tells it from the other flips", async ({ id }) => {
  const { expected, actual } = (await exam.having(exam.specimens[id])).findings[0].example.difference;
  expect(
    orientations.filter(({ apply }) => apply(expected).join("|") === actual.join("|")).map((flip) => flip.id),
  ).toEqual([id]);
});

test("a crash in place of the last message costs that check, and nothing else", async () => {
  const crashesWhenHigh = (steps) => ({
    gatheringMessage: (total) => (total >= 2000 ? unpredictable() : steps.gatheringMessage(total)),
  });
  const { checks } = await daisies.having(crashesWhenHigh);
  expect(checks.filter(({ cost }) => cost > 0)).toMatchObject([{ id: "message-at-2000", verdict: "crashed" }]);
});
