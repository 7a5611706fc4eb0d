import type { VNode } from "preact";
import { markSigns, type RubricLine } from "../rubric-line.js";

const colours: Record<RubricLine["mark"], string> = { full: "good", short: "bad", open: "soft" };

export function Rubric({ lines }: { lines: RubricLine[] }): VNode {
  return (
    <section>
      <h2>Rubric</h2>
      <table>
        <tbody>
          {lines.map(({ title, points, mark, notes }) => (
            <tr key={title}>
              <th scope="row">
                <span class={colours[mark]}>{markSigns[mark]}</span> {title}
                {notes.map((note) => (
                  <p key={note} class="soft words">
                    {note}
                  </p>
                ))}
              </th>
              <td class="number">{points}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
