import type { VNode } from "preact";
import { counted } from "../../../model/words.js";
import type { MarkerLine } from "../markers.js";

export function MarkerMeans({ lines }: { lines: MarkerLine[] }): VNode | null {
  if (lines.length === 0) return null;
  return (
    <section aria-label="Markers">
      <h2>Each marker's mean</h2>
      <p class="soft">Each is over the students whom that marker had, so a gap is a reason to look, and no proof.</p>
      {lines.map(({ title, maxScore, means }) => [
        <h3 key={title}>{title}</h3>,
        <table key={`${title} means`} class="rates">
          <tbody>
            {means.map(({ marker, mean, students }) => (
              <tr key={marker}>
                <th scope="row">
                  {marker} <span class="soft">{counted(students, "student")}</span>
                </th>
                <td class="track">
                  <span class="bar" style={{ width: `${Math.min(100, (100 * mean) / (maxScore || 1))}%` }} />
                </td>
                <td class="number" style={{ width: "4rem" }}>
                  {mean}
                </td>
              </tr>
            ))}
          </tbody>
        </table>,
      ])}
    </section>
  );
}
