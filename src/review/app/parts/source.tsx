import type { ComponentChildren, VNode } from "preact";
import { marginOf } from "../../../model/cells.js";
import type { FileView } from "../../api.js";

interface Props {
  file: FileView;
  classOf(line: number): string;
  below?(line: number): ComponentChildren;
  onLine?(line: number): void;
}

const mostLines = 5000;

export const shownLinesOf = ({ lines }: FileView): number => Math.min(lines.length, mostLines);

export function Source({ file, classOf, below, onLine }: Props): VNode {
  const margins = file.lines.map((_, at) => marginOf(file.cells, at + 1));
  return (
    <div class="code">
      <h3>{file.title}</h3>
      {file.lines.slice(0, mostLines).map((tokens, at) => [
        margins[at]?.heading && (
          <h4 key={`cell ${at}`} class="soft">
            {margins[at].heading}
          </h4>
        ),
        <div key={at} class={`line ${classOf(at + 1)}`}>
          <button
            type="button"
            tabIndex={-1}
            disabled={!onLine}
            title={onLine && "Comment on this line"}
            onClick={() => onLine?.(at + 1)}
          >
            {margins[at]?.number}
          </button>
          <code>
            {tokens.map(([text, kind], index) =>
              kind ? (
                <span key={index} class={`is-${kind}`}>
                  {text}
                </span>
              ) : (
                text
              ),
            )}
          </code>
        </div>,
        below?.(at + 1),
      ])}
      {file.lines.length > mostLines && (
        <p class="soft">The student's page has the other {file.lines.length - mostLines} lines.</p>
      )}
    </div>
  );
}
