// The pictures of the term page. Each has its numbers in text too.
import type { VNode } from "preact";
import { Histogram } from "../../7-publish/formats/html/histogram.js";
import { counted } from "../../model/words.js";
import type { Term, TermStudent } from "../term.js";
import { meanOf, type Recurring } from "../trends.js";
import { scoreWords } from "./words.js";

export const pictureStyles = `
.spreads { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 17.5rem), 1fr)); gap: .5rem 2rem; }
.spreads figure { margin: 0 0 .75rem; } .spreads .histogram { height: 8rem; gap: 2px; font-size: .7rem; }
.spreads .histogram .bar { flex: none; max-height: 5.5rem; }
.wide { overflow-x: auto; } .wide table { overflow-wrap: normal; }
.heat td.number { text-align: center; } .heat tbody th { min-width: 12rem; }
.heat thead th.number { text-align: center; white-space: normal; }
.heat td.number { background: color-mix(in srgb, var(--accent) var(--share), transparent); print-color-adjust: exact; }
.heat details { margin: 0; font-size: .85rem; }
.trend { display: block; overflow: visible; }
.trend line { stroke: var(--line); } .trend polyline { fill: none; stroke: var(--accent); stroke-width: 1.5; }
.trend circle { fill: var(--accent); } .trend circle.bad { fill: var(--bad); }
#students { table-layout: auto; overflow-wrap: normal; } #students th:nth-child(2) { width: auto; }
#students tbody th { position: sticky; left: 0; min-width: 9rem; background: var(--card); } #students thead th { z-index: 1; }
`;

export function Spread({ term, at }: { term: Term; at: number }): VNode {
  const scores = term.students.flatMap((student) => student.scores[at] ?? []);
  const percents = scores.flatMap(({ state, percent }) => (state === "scored" ? (percent ?? []) : []));
  const others = ["missing", "open", "excused"].flatMap((wanted) => {
    const count = scores.filter(({ state }) => state === wanted).length;
    return count > 0 ? `${count} ${wanted}` : [];
  });
  const mean = percents.length > 0 ? [`mean ${Math.round(10 * meanOf(percents)) / 10}`] : [];
  return (
    <>
      <div class="soft">{[`${percents.length} scored`, ...mean, ...others].join(" · ")}</div>
      <Histogram percents={percents} />
    </>
  );
}

/** A student's scores from the first assignment to the last. */
export function Trend({ student: { scores } }: { student: TermStudent }): VNode {
  const [width, height] = [110, 30];
  const points = scores.flatMap(({ percent, state }, at) =>
    percent === null
      ? []
      : {
          state,
          x: Math.round((width * (at + 0.5)) / scores.length),
          y: Math.round(height * (1 - Math.min(100, percent) / 100)),
        },
  );
  return (
    <svg class="trend" width={width} height={height} role="img">
      <title>{scores.map(scoreWords).join(", ")}</title>
      {[0, height].map((y) => (
        <line key={y} x1={0} x2={width} y1={y} y2={y} />
      ))}
      <polyline points={points.map(({ x, y }) => `${x},${y}`).join(" ")} />
      {points.map(({ x, y, state }) => (
        <circle key={x} cx={x} cy={y} r={2.5} class={state === "missing" ? "bad" : undefined} />
      ))}
    </svg>
  );
}

interface HeatProps {
  term: Term;
  rows: Recurring[];
  linksTo(students: TermStudent[]): VNode;
}

export function Heat({ term, rows, linksTo }: HeatProps): VNode {
  const most = Math.max(1, ...rows.flatMap(({ counts }) => counts));
  return (
    <div class="wide">
      <table class="heat">
        <thead>
          <tr>
            <th scope="col">Students who have it</th>
            {term.assignments.map(({ name }) => (
              <th key={name} scope="col" class="number">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ title, counts, repeaters }) => (
            <tr key={title}>
              <th scope="row">
                {title}
                {repeaters.length > 0 && (
                  <details>
                    <summary class="soft">{counted(repeaters.length, "student")} had it more than once</summary>
                    {linksTo(repeaters)}
                  </details>
                )}
              </th>
              {counts.map((count, at) => (
                <td key={at} class="number" style={{ "--share": `${Math.round((45 * count) / most)}%` }}>
                  {count || ""}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
