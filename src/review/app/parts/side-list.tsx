import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export interface Line {
  label: string;
  aside: string | number;
  state?: "held" | "open" | "done" | "plain";
  note?: string;
  /** It is shown above the first of the lines that have it. */
  heading?: string;
}

interface Props<T> {
  name: string;
  things: T[];
  at: number;
  lineOf(thing: T): Line;
  onPick(thing: T): void;
}

const pageLength = 100;
const signs = { held: ["●", "No score yet"], open: ["○", "Open"], done: ["✓", "Done"], plain: ["", ""] };

/** Only the page that holds the current line is drawn, which keeps a large class quick. */
export function SideList<T>({ name, things, at, lineOf, onPick }: Props<T>): VNode {
  const list = useRef<HTMLUListElement>(null);
  const start = Math.max(0, at - (at % pageLength));
  const page = things.slice(start, start + pageLength).map((thing) => ({ thing, ...lineOf(thing) }));
  useLayoutEffect(
    () => void list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }),
    [at, things.length],
  );
  const turnTo = (thing: T | undefined, words: string): VNode | false =>
    thing !== undefined && (
      <li>
        <button type="button" class="soft" onClick={() => onPick(thing)}>
          {words}
        </button>
      </li>
    );
  return (
    <ul class="side-list" aria-label={name} ref={list}>
      {turnTo(things[start - 1], `${start} before`)}
      {page.map(({ thing, label, aside, state = "plain", note, heading }, index) => (
        <li key={index}>
          {heading !== page[index - 1]?.heading && <h3>{heading}</h3>}
          <button
            type="button"
            tabIndex={start + index === at ? 0 : -1}
            aria-current={start + index === at || undefined}
            onClick={() => onPick(thing)}
          >
            <span class={`sign ${state}`} title={signs[state][1]}>
              {signs[state][0]}
            </span>
            <span class="label">
              <span>{label}</span>
              {note && <small>{note}</small>}
            </span>
            <span class="number soft">{aside}</span>
          </button>
        </li>
      ))}
      {turnTo(things[start + pageLength], `${things.length - start - pageLength} more`)}
    </ul>
  );
}
