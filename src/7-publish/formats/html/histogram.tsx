import type { VNode } from "preact";

/** Scores in tenths of the maximum. Extra credit stands with full marks. */
export function Histogram({ percents }: { percents: number[] }): VNode {
  const tenths = percents.map((percent) => Math.min(10, Math.floor(percent / 10)));
  const counts = Array.from({ length: 11 }, (_, tenth) => tenths.filter((each) => each === tenth).length);
  return (
    <ol class="histogram">
      {counts.map((count, tenth) => (
        <li key={tenth}>
          {count || ""}
          <span class="bar" style={{ height: `${(75 * count) / Math.max(1, ...counts)}%` }} />
          <span class="soft">{tenth < 10 ? `${10 * tenth}+` : 100}</span>
        </li>
      ))}
    </ol>
  );
}
