import type { ComponentChildren, VNode } from "preact";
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
  return (
    <div class="code">
      <h3>{file.title}</h3>
      {file.lines.slice(0, mostLines).map((tokens, at) => [
        <div key={at} class={`line ${classOf(at + 1)}`}>
          <button
            type="button"
            tabIndex={-1}
            disabled={!onLine}
            title={onLine && "Comment on this line"}
            onClick={() => onLine?.(at + 1)}
          >
            {at + 1}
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
