import type { VNode } from "preact";

interface Props {
  headings: { title: string; isNumber?: boolean }[];
  rows: VNode[];
  placeholder: string;
  isWide?: boolean;
}

/** The table of students that `tableScript` sorts and searches, by the ids that are given here. */
export function SearchableTable({ headings, rows, placeholder, isWide }: Props): VNode {
  return (
    <section>
      <div class="heading">
        <h2>
          Students (<span id="shown">{rows.length}</span>)
        </h2>
        <input id="search" type="search" autocomplete="off" placeholder={placeholder} aria-label="Search students" />
      </div>
      <div class={isWide ? "scrolls wide" : "scrolls"}>
        <table id="students">
          <thead>
            <tr>
              {headings.map(({ title, isNumber }, at) => (
                <th key={at} scope="col" class={isNumber ? "number" : undefined}>
                  <button type="button">{title}</button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>{rows}</tbody>
        </table>
      </div>
    </section>
  );
}
