import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Cache } from "../../src/7-publish/cache.js";
import { writeFiles } from "../../src/files/write.js";
import { template } from "../support/assignments.js";
import { edited, folder } from "../support/files.js";
import { gradeInProcess } from "../support/in-process.js";

const rowsOf = async (io) => {
  const rows = [];
  for (let left = Number((await io.readLine()).split(" ")[0]); left > 0; left--)
    rows.push((await io.readLine()).split(" ").map(Number));
  return rows;
};
const sum = (row) => row.reduce((a, b) => a + b, 0);
const printing = (lines) => async (io) => io.print(lines(await rowsOf(io)).join("\n"));
const doubled = (rows) => rows.map((row) => row.map((cell) => 2 * cell).join(" "));

/** Each kind has settings with their choices, the files that those make, and a class. */
const kinds = {
  "assignment.ts": {
    choices: {
      cost: [20, 5, 90],
      rival: [10, 30],
      start: [0, 1],
      override: [undefined, 3],
      count: [2, 3],
      seed: [1, 2],
    },
    files: ({ cost, rival, start, override, count }) => ({
      "rules.ts": `export const start = ${start};\n`,
      "week/assignment.yaml": override ? `costs: { skips-last-column: ${override} }` : "format: 1",
      "week/assignment.ts": `import { start } from "../rules.js";\n${[
        ["cell, 0)", "cell, start)"],
        ["cost: 20", `cost: ${cost}`],
        ["1) },", `1), count: ${count} },`],
        [
          "mistakes: [",
          `mistakes: [{ id: "short", item: "sums", cost: ${rival}, message: "?", variants: [{ steps: (steps) => ({ sum: (row) => steps.sum(row.slice(0, -1)) }) }] },`,
        ],
      ].reduce((text, [part, other]) => edited(text, part, other), template)}`,
    }),
    programs: {
      right: printing((rows) => rows.map(sum)),
      short: printing((rows) => rows.map((row) => sum(row.slice(0, -1)))),
    },
  },
  "assignment.yaml": {
    choices: {
      points: [50, 0, 90],
      costs: ["{}", "{ orientation: 10 }", "{ extra-output: 5, spacing: 2 }"],
      factor: [2, 1],
      cell: [4, 7],
      seed: [1, 2],
    },
    files: ({ points, costs, factor, cell }) => {
      const grids = [
        [
          [1, 2],
          [3, cell],
        ],
        [
          [5, 6, 1],
          [2, 9, 8],
        ],
        [
          [3, 3],
          [8, 1],
          [6, 2],
        ],
      ];
      const text = (rows) => rows.map((row) => `${row.join(" ")}\n`).join("");
      const cases = grids.flatMap((grid, at) => [
        [`week/cases/t${at}/stdin.txt`, `${grid.length}\n${text(grid)}`],
        [`week/cases/t${at}/stdout.txt`, text(grid.map((row) => row.map((each) => factor * each)))],
      ]);
      const rubric = `[{ id: a, points: ${points}, cases: [t0] }, { id: b, points: ${100 - points}, cases: ["*"] }]`;
      return { ...Object.fromEntries(cases), "week/assignment.yaml": `costs: ${costs}\nrubric: ${rubric}` };
    },
    programs: {
      right: printing(doubled),
      flipped: printing((rows) => doubled(rows).reverse()),
      once: printing((rows) => (rows[0][0] === 1 ? doubled(rows).reverse() : doubled(rows))),
      chatty: printing((rows) => ["Here it is:", ...doubled(rows)]),
      spaced: printing((rows) => [doubled(rows).join("\n\n")]),
    },
  },
};

test.each(Object.keys(kinds))("whatever changes in an %s, a cached regrade equals a fresh one", async (kind) => {
  const { choices, files, programs } = kinds[kind];
  const change = fc.oneof(
    ...Object.entries(choices).map(([key, values]) => fc.constantFrom(...values).map((value) => ({ [key]: value }))),
  );
  const submissions = folder(Object.fromEntries(Object.keys(programs).map((id) => [`${id}.js`, `// ${id}`])));
  let spared = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(change, { minLength: 6, maxLength: 6 }), async (changes) => {
      const [root, cache] = [folder(), new Cache(folder())];
      let settings = Object.fromEntries(Object.entries(choices).map(([key, [first]]) => [key, first]));
      for (const each of [{}, ...changes]) {
        settings = { ...settings, ...each };
        writeFiles(root, files(settings));
        const grade = (options) =>
          gradeInProcess(join(root, "week"), submissions, programs, { seed: settings.seed, ...options });
        const [cached, fresh] = [await grade({ cache }), await grade({})];
        expect(JSON.parse(JSON.stringify(cached.results))).toEqual(JSON.parse(JSON.stringify(fresh.results)));
        spared += fresh.runs - cached.runs;
      }
    }),
    { seed: 1, numRuns: 5, endOnFailure: true },
  );
  expect(spared).toBeGreaterThan(0);
});
